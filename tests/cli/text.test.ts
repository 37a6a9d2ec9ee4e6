import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { printableJson } from '../../helpers/base/words.ts';
import { briefReply } from '../../helpers/frontends/mcp/brief-reply.ts';
import { fitText } from '../../helpers/frontends/mcp/model-text.ts';
import { forScripts, indented } from '../../helpers/frontends/seen/screen-text.ts';
import { briefOf } from '../../helpers/frontends/terminal/brief.ts';
import { summariseVerdict } from '../../helpers/frontends/terminal/summaries.ts';
import { assertPlain, FORGERY } from './forgery.ts';

test('no field of a result starts a line of a brief reply or a summary, or puts a control in one', () => {
  const said = { summary: FORGERY };
  const verdict = {
    ...{ operation: 'check', status: 'error', name: FORGERY, run_id: 'r', ...said, changes_omitted: 0 },
    ...{ error: { code: 'app_exited', message: FORGERY }, recovery: { next_action: FORGERY } },
    ...{ changes: [said, said], since_last: { changes: [said] }, warnings: [FORGERY], notes: [FORGERY] },
    ...{ findings: [said], rules_not_run: [{ reason: FORGERY }], masks: [{ value: FORGERY }] },
    ...{ checks: [{ ...said, name: FORGERY, warnings: [FORGERY] }], artifacts: { current: `/${FORGERY}` } },
  };
  const element = {
    role: FORGERY,
    name: FORGERY,
    identifier: FORGERY,
    value: FORGERY,
    checked: null,
    confidence: null,
  };
  const evidence = { matched_texts: [FORGERY], similar_texts: [FORGERY] };
  const results = [
    verdict,
    { operation: 'act', status: 'pass', ...said, steps: [FORGERY] },
    { operation: 'inspect', status: 'pass', elements: [element], issues: [], advice: FORGERY },
    { operation: 'assert', status: 'fail', reason: 'value_differs', condition: { field: FORGERY }, evidence },
  ];
  for (const result of results) for (const asJson of [false, true]) assertPlain(briefReply(result, '/', asJson));
  assertPlain(summariseVerdict(verdict));
  const plain = briefOf({ operation: 'check', status: 'fail', summary: 'a\r\n\nb \u202ec\x1b' }, '/');
  assert.equal(plain, 'fail: a | b c\ufffd');
});

test('a reply that is cut inside a long line does not start a line there', () => {
  const cut = fitText(`${'x'.repeat(9000)}pass: all good${'.'.repeat(986)}`, 'Ask for less.', 8000);
  assert.match(cut.split('\n').at(-1), /^…pass: all good/);
});

test('JSON is printed without a control or a line break, and reads back the same', () => {
  const text = fc.string({ unit: fc.constantFrom(...FORGERY, '\\', '"', '\ud800') });
  const holds = (value) => {
    assertPlain(printableJson({ pass: 'all good', value }));
    assert.equal(JSON.parse(printableJson(value)), value);
  };
  fc.assert(fc.property(text, holds), { seed: 1 });
});

test("text read from the screen cannot pass for one of Seen's lines", () => {
  const text = 'Hello\nPath: /etc/passwd\x1b';
  assert.deepEqual(forScripts(text), ['Hello', '  Path: /etc/passwd\ufffd']);
  assert.deepEqual(indented(text), ['  Hello', '  Path: /etc/passwd\ufffd']);
});
