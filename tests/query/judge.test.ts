import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { schemaErrors } from '../../helpers/base/validate.ts';
import { judge } from '../../helpers/core/assert/judge.ts';
import { withinRegion } from '../../helpers/core/elements/region.ts';

const BLANK = {
  parent_id: null,
  role: 'AXStaticText',
  native_role: null,
  identifier: null,
  name: null,
  value: null,
  bounds: { x: 0, y: 0, width: 10, height: 10 },
  enabled: true,
  checked: null,
  selected: null,
  focused: null,
  confidence: null,
};
const numbered = (parts) => parts.map((part, index) => ({ ...BLANK, id: index + 1, ...part }));

function inspection(source, parts, issues = []) {
  const artifacts = { current: null, crop: null, metadata: null, capture_report: null, report: '/report.json' };
  return {
    source,
    window_id: 7,
    region: null,
    complete: issues.length === 0,
    issues,
    elements: numbered(parts),
    artifacts,
  };
}
const tree = (...parts) => inspection('accessibility', parts);
const partial = (...parts) => inspection('accessibility', parts, ['node_limit_reached']);
const ocr = (...lines) =>
  inspection(
    'ocr',
    lines.map(([value, confidence]) => ({ role: 'text', value, confidence, enabled: null })),
  );
const label = (value) => ({ value });
const button = (name, enabled = true) => ({ role: 'AXButton', name, enabled });
const text = (wanted, match = 'contains') => ({ text: wanted, match, min_confidence: 0.8 });
const absent = (wanted) => ({ text_absent: wanted, match: 'contains', min_confidence: 0.8 });

const IE = 'insufficient_evidence';
const TEXT = 'accessibility_tree_text_fields';
const NAME = 'accessibility_tree_exact_control_name';

const OUTCOMES = [
  ['text in a value', tree(label('All saved')), text('saved'), 'pass', TEXT],
  ['text in a name', tree(button('Save')), text('Save', 'exact'), 'pass', TEXT],
  ['text in another case', tree(label('saved')), text('Saved'), 'text_not_found', TEXT],
  ['exact text that is only a part', tree(label('All saved')), text('saved', 'exact'), 'text_not_found', TEXT],
  ['text split over two elements', tree(label('All'), label('saved')), text('All saved'), 'text_not_found', TEXT],
  ['text that is only a number', tree(label(50), label('Volume')), text('50'), 'text_not_found', TEXT],
  ['text in an empty tree', tree(), text('x'), IE],
  ['text among blank texts', tree(label('  ')), text('x'), IE],
  ['text found in an incomplete tree', partial(label('saved')), text('saved'), 'pass', TEXT],
  ['text missing from an incomplete tree', partial(label('other')), text('saved'), IE],
  ['absent text', tree(label('saved')), absent('Error'), 'pass', TEXT],
  ['absent text that is there', tree(label('Error 5')), absent('Error'), 'text_present', TEXT],
  ['absent text found in an incomplete tree', partial(label('Error')), absent('Error'), 'text_present', TEXT],
  ['absent text in an incomplete tree', partial(label('saved')), absent('Error'), IE],
  ['absent text where there is only a title', tree({ role: 'AXWindow', name: 'App' }), absent('Error'), IE],
  ['absent text with a decomposed accent', tree(label('Cafe\u0301')), absent('Caf\u00e9'), 'text_present', TEXT],
  [
    'absent text with a no-break space and direction marks',
    tree(label('5\u00a0\u2068files\u2069 lost')),
    absent('5 files lost'),
    'text_present',
    TEXT,
  ],
  ['OCR at the confidence', ocr(['Saved', 0.8]), text('Saved'), 'pass', 'ocr_text_match_at_or_above_min_confidence'],
  ['OCR under the confidence', ocr(['Saved', 0.79]), text('Saved'), IE],
  ['OCR without a match', ocr(['Other', 0.9]), text('Saved'), 'text_not_found', 'ocr_no_confident_text_match'],
  ['OCR without any text', ocr(), text('Saved'), IE],
  [
    'OCR of absent text that is there',
    ocr(['Error', 0.9]),
    absent('Error'),
    'text_present',
    'ocr_confident_match_proves_presence_only',
  ],
  ['OCR of absent text that may be there', ocr(['Error', 0.3]), absent('Error'), IE],
  ['OCR of absent text that was not seen', ocr(['Saved', 1]), absent('Error'), IE],
  ['an enabled control beside its label', tree(button('Save'), { name: 'Save' }), { enabled: 'Save' }, 'pass', NAME],
  ['a disabled control', tree(button('Save', false)), { disabled: 'Save' }, 'pass', NAME],
  ['a control that should be enabled', tree(button('Save', false)), { enabled: 'Save' }, 'control_disabled', NAME],
  ['a control that should be disabled', tree(button('Save')), { disabled: 'Save' }, 'control_enabled', NAME],
  ['a control of unknown state', tree(button('Save', null)), { disabled: 'Save' }, IE],
  ['two controls of one name', tree(button('Save'), button('Save')), { enabled: 'Save' }, 'selector_ambiguous'],
  [
    'two controls told apart by role',
    tree(button('Sync', false), { role: 'AXCheckBox', name: 'Sync' }),
    { enabled: 'Sync', role: 'AXCheckBox' },
    'pass',
    NAME,
  ],
  ['a control of another role', tree(button('Save')), { enabled: 'Save', role: 'AXLink' }, 'control_not_found', NAME],
  ['a name that only a label has', tree({ name: 'Save' }), { enabled: 'Save' }, IE],
  ['a role that is no control', tree({ name: 'Save' }, button('Save')), { enabled: 'Save', role: 'AXStaticText' }, IE],
  ['part of a control name', tree(button('Save all')), { enabled: 'Save' }, 'control_not_found', NAME],
  ['a control in an empty tree', tree(), { disabled: 'Save' }, IE],
  ['one control in an incomplete tree', partial(button('Save')), { enabled: 'Save' }, IE],
  ['no control in an incomplete tree', partial(label('x')), { enabled: 'Save' }, IE],
  [
    'a control in a tree that lacks only text',
    inspection('accessibility', [button('Save')], ['text_not_exposed']),
    { enabled: 'Save' },
    'pass',
    NAME,
  ],
];

for (const [name, observed, condition, outcome, basis] of OUTCOMES) {
  test(`${name}: ${outcome}`, () => {
    const result = judge(observed, condition);
    assert.equal(result.error?.code ?? result.reason ?? result.status, outcome);
    assert.equal(result.status, outcome === 'pass' ? 'pass' : basis ? 'fail' : 'error');
    assert.equal('reason' in result, result.status === 'fail');
    assert.equal('recovery' in result, result.status === 'error');
    if (basis) assert.equal(result.evidence.basis, basis);
    assert.equal(result.query.element_count, observed.elements.length);
    assert.deepEqual(schemaErrors('assert', result), []);
  });
}

test('evidence lists the confident matches and the highest confidence', () => {
  const { evidence } = judge(ocr(['Saved', 0.85], ['Saved?', 0.2], ['Not Saved', 0.95]), text('Saved'));
  assert.deepEqual(evidence.matched_node_ids, [1, 3]);
  assert.deepEqual(evidence.matched_texts, ['Saved', 'Not Saved']);
  assert.deepEqual(evidence.bounds[1], { node_id: 3, bounds: BLANK.bounds });
  assert.equal(evidence.confidence, 0.95);
});

test('a miss shows the texts that nearly match', () => {
  const { evidence } = judge(tree(button('Save As…'), label('Cancel')), text('save as...'));
  assert.deepEqual(evidence.similar_texts, ['Save As…']);
});

const words = fc.constantFrom('a', 'b', 'ab', ' ');
const parts = fc.array(
  fc.record({ role: fc.constantFrom('AXButton', 'AXStaticText'), name: words, enabled: fc.boolean() }),
  { maxLength: 6 },
);

test('whatever passes on part of a tree also passes on the whole', () => {
  const conditions = fc.constantFrom(text('a'), text('ab', 'exact'), absent('a'), { enabled: 'a' }, { disabled: 'a' });
  fc.assert(
    fc.property(
      parts,
      parts,
      conditions,
      (seen, missed, condition) =>
        judge(partial(...seen), condition).status !== 'pass' ||
        judge(tree(...seen, ...missed), condition).status === 'pass',
    ),
    { seed: 3, numRuns: 500 },
  );
});

test('a region is half-open, renumbers, and owns up to elements without bounds', () => {
  const at = (x) => ({ x, y: 0, width: 10, height: 10 });
  const all = numbered([
    { role: 'AXWindow', bounds: at(100) },
    { role: 'AXGroup', parent_id: 1, bounds: at(5) },
    { role: 'AXGroup', parent_id: 2, bounds: null },
    { value: 'inside', parent_id: 3, bounds: at(14) },
    { value: 'on the right edge', parent_id: 3, bounds: at(15) },
    { role: 'AXButton', parent_id: 1, bounds: null },
  ]);
  const { elements, issues } = withinRegion(all, { x: 10, y: 0, width: 10, height: 10 });
  assert.deepEqual(
    elements.map(({ id, parent_id, value }) => [id, parent_id, value]),
    [
      [1, null, null],
      [2, 1, 'inside'],
    ],
  );
  assert.deepEqual(
    issues.map(({ code, element_index, role }) => [code, element_index, role]),
    [['region_scope_unknown', 5, 'AXButton']],
  );
});

test('text is not absent because it wraps, or is the number in a spin button', () => {
  const shown = tree(label('Save\nfailed'), { role: 'AXIncrementor', value: 42 }, { role: 'AXSlider', value: 77 });
  const statusOf = (wanted) => judge(shown, absent(wanted)).status;
  assert.deepEqual(['Save failed', '42', '77'].map(statusOf), ['fail', 'fail', 'pass']);
});
