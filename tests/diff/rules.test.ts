import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { schemaErrors } from '../../helpers/base/validate.ts';
import { crop, paste } from '../../helpers/core/image/image.ts';
import { readView } from '../corpus/store.ts';
import { tempDir } from '../support/cli.ts';
import { readPng } from '../support/images.ts';
import { replayDiff, seen } from './replay.ts';

const [order, digit, disabled, red, dark, serif] = await Promise.all(
  ['', '-digit', '-disabled', '-red', '-dark', '-serif'].map((ending) => seen(`order-gtk3${ending}`)),
);
const TOTAL = '"Total 12.50" now reads "Total 12.80"';
const SEND = 'button "Send" became disabled';
const CRASH = { miss: 'crash', code: 'app_exited', reason: 'it exited', printed: ['KeyError: 7'], steps: [] };
const LOST = { miss: 'unreached', reason: 'Step 1 found no "Export".' };
const statuses = ({ screens }) => screens.map(({ status }) => status);
const pale = (name) => ({
  ...{ rule: 'low_contrast', severity: 'error', summary: `"${name}" is pale` },
  ...{ element: { role: 'AXStaticText', name }, bounds: { x: 0, y: 0, width: 9, height: 9 } },
});

/** A view with its Send button as another has it. */
function withSendOf(other) {
  const from = readView(other);
  const send = from.elements.find(({ name }) => name === 'Send');
  return ({ image, elements }) => {
    paste(image, crop(from.image, send.bounds), send.bounds);
    elements.find(({ name }) => name === 'Send').enabled = send.enabled;
  };
}

test('the same screens cost one start a side, and the next call starts only the working tree', async () => {
  const cache = tempDir();
  const first = await replayDiff({ a: [order, order] }, cache);
  assert.deepEqual([first.result.status, first.starts], ['pass', ['base a', 'head a']]);
  assert.equal(first.result.summary, 'No change on 1 screen, against main.');
  assert.deepEqual((await replayDiff({ a: [order, order] }, cache)).starts, ['head a']);
});

test('a cause on 20 screens is one line with a picture, and is repeated on one of them', async () => {
  const many = Array.from({ length: 20 }, (_, index) => [`s${index}`, [order, digit]]);
  const { result, starts } = await replayDiff({ ...Object.fromEntries(many), same: [red, red] });
  assert.equal(result.summary, '1 change on 20 of 21 screens, against main.');
  const [{ summary, screens, crop: picture }] = result.groups;
  assert.deepEqual([result.status, summary, screens.length, starts.length], ['fail', TOTAL, 20, 2 * 21 + 2]);
  assert.ok(readPng(picture).width > 20);
  assert.deepEqual(schemaErrors('diff', JSON.parse(JSON.stringify(result))), []);
});

test('a taller dialog is told by what was added, and hides no other change', async () => {
  const { lines, result } = await replayDiff({ a: [await seen('options-gtk3'), await seen('options-gtk3-longer')] });
  assert.deepEqual(lines, [
    'checkbox "Show the numbers of lines" was added [a]',
    'label "Saved" changed from #2e3436 to #cc0000 [a]',
  ]);
  assert.deepEqual(result.groups[0].effects, ['the window "Options" is 104 px wider and 30 px taller']);
});

test('a new title is a change, though no pixel shows it', async () => {
  const titled = await seen('order-gtk3', {}, ({ layers }) => Object.assign(layers[0], { title: 'Basket' }));
  assert.deepEqual((await replayDiff({ a: [order, titled] })).lines, ['the title now reads "Basket" [a]']);
});

test('a difference that does not repeat is set apart', async () => {
  const { result } = await replayDiff({ a: [order, [digit, order]] });
  assert.deepEqual([result.status, result.screens[0].unstable], ['pass', [TOTAL]]);
});

test('what varies in the base is masked by its element, and hides nothing beside it', async () => {
  const changed = await seen('order-gtk3-digit', {}, withSendOf('order-gtk3-disabled'));
  const { lines, result } = await replayDiff({ a: [[order, digit], changed] });
  assert.deepEqual(lines, [`${SEND} [a]`]);
  assert.match(String(result.screens[0].unstable), /Total \*/);
});

test('what varies only in the working tree is its change', async () => {
  const faded = await seen('order-gtk3-faded');
  const { result } = await replayDiff({ a: [order, [digit, red, faded]] });
  assert.deepEqual([result.status, result.groups.length], ['fail', 1]);
  assert.match(result.groups[0].summary, /Total 12\.50/);
});

test('a screen that never looks the same twice is not compared', async () => {
  const { result } = await replayDiff({ a: [[order, dark, serif], red] });
  assert.deepEqual([result.status, statuses(result), result.groups], ['error', ['not_compared'], []]);
  assert.match(result.error.message, /in the base, it looks different at every start/);
});

test('a remembered base that the machine has outgrown is no change, and no mask', async () => {
  const cache = tempDir();
  await replayDiff({ a: [order, order] }, cache);
  const { result } = await replayDiff({ a: [digit, digit] }, cache);
  assert.deepEqual([result.status, result.screens[0].unstable], ['pass', []]);
  assert.equal((await replayDiff({ a: [digit, order] }, cache)).result.status, 'fail');
});

test('faults that the branch brought come first, and inherited ones are counted', async () => {
  const old = { ...order, findings: [pale('Total 12.50')], logged: ['CRITICAL at 0x1f'] };
  const now = { ...digit, findings: [pale('Total 12.80'), pale('Name')], logged: ['CRITICAL at 0x2e'] };
  const { lines, result } = await replayDiff({
    a: [old, now],
    b: [order, CRASH],
    c: [order, { ...order, failedAssertions: [{ condition: { text: 'Paid' }, summary: '"Paid" is not shown' }] }],
  });
  assert.deepEqual(lines, [
    'the app ends as it starts; its log ends with "KeyError: 7" [b]',
    'an assertion no longer holds: "Paid" is not shown [c]',
    'audit error (low_contrast): "Name" is pale [a]',
    `${TOTAL} [a]`,
  ]);
  assert.equal(result.summary, '3 new faults and 1 change on 3 of 3 screens, against main.');
  assert.deepEqual(result.inherited, { crashes: 1, findings: 1 });
});

test('a crash is not blamed on a line that the base logs too', async () => {
  const { lines } = await replayDiff({ a: [{ ...order, printed: ['KeyError: 3', 'ready'] }, CRASH] });
  assert.deepEqual(lines, ['the app ends as it starts [a]']);
});

test('a screen that one side lacks came or went, and one that neither shows is not compared', async () => {
  const { result, lines } = await replayDiff({
    came: [LOST, order],
    went: [order, LOST],
    slow: [order, [LOST, order]],
    neither: [LOST, LOST],
    broken: [CRASH, CRASH],
    mended: [CRASH, order],
  });
  assert.deepEqual(statuses(result), ['added', 'removed', 'same', 'not_compared', 'not_compared', 'not_compared']);
  assert.deepEqual(lines, ['a screen can no longer be reached: went [went]', 'a new screen: came [came]']);
  assert.deepEqual(
    [result.status, result.summary, result.screens[3].reason],
    ['error', '2 changes on 2 of 6 screens, against main; 3 not compared.', 'on both sides, step 1 found no "Export".'],
  );
});

test('a screen that came or went is blamed for its own faults, and not for those that the base has elsewhere', async () => {
  const old = { ...order, findings: [pale('Name')], logged: ['CRITICAL: no sound'] };
  const { lines } = await replayDiff({
    main: [old, old],
    came: [LOST, { ...old, findings: [pale('Name'), pale('Hint')] }],
    went: [old, { ...LOST, logged: ['CRITICAL: no sound', 'NameError: x'] }],
  });
  assert.deepEqual(lines.slice(0, -2), ['NameError: x [went]', 'audit error (low_contrast): "Hint" is pale [came]']);
});

test('a screen that was slow once is still compared in full', async () => {
  const { lines } = await replayDiff({ a: [[LOST, order], digit], b: [order, [LOST, disabled]] });
  assert.deepEqual(lines, [`${TOTAL} [a]`, `${SEND} [b]`]);
});

test('however the total varies or a start fails, a steady change never passes and a steady button is never blamed', async () => {
  const noisy = [order, digit, red];
  const views = ['order-gtk3', 'order-gtk3-digit', 'order-gtk3-red'];
  const edited = await Promise.all(views.map((name) => seen(name, {}, withSendOf('order-gtk3-disabled'))));
  const starts = fc.array(fc.nat(3), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(starts, starts, fc.boolean(), async (base, head, isEdited) => {
    const shots = (indices, among) => indices.map((index) => among[index] ?? CRASH);
    const { result, lines } = await replayDiff({ a: [shots(base, noisy), shots(head, isEdited ? edited : noisy)] });
    if (isEdited) assert.notEqual(result.status, 'pass');
    const isCompared = result.screens[0].reason === undefined;
    assert.equal(lines.includes(`${SEND} [a]`), isEdited && isCompared);
  });
  await fc.assert(property, { seed: 25, numRuns: 16 });
});
