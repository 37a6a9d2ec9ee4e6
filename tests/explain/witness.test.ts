import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { witness, witnessClosing } from '../../helpers/core/explain/witness.ts';
import { pictureOf, stillOf } from '../../helpers/core/image/picture.ts';
import { decide } from '../../helpers/core/view/decide.ts';
import { paint, WHITE } from '../support/images.ts';

/** A window with one button, `left` pixels into its picture. */
const moment = (left) => ({
  title: 'Main',
  image: paint(left + 100, 60, WHITE),
  scale: 1,
  elements: [{ role: 'AXButton', box: { x: left + 10, y: 10, width: 40, height: 20 } }],
  frames: [{ box: { x: left, y: 0, width: 100, height: 60 }, corner: { x: 500, y: 300 } }],
});

test('a button that lights up is left out only under the pointer, wherever a popup puts the window in the picture', () => {
  const bounds = { x: 90, y: 10, width: 40, height: 20 };
  const thing = { role: 'AXButton', name: 'Save', box: bounds };
  const causes = [{ cause: { type: 'look', thing, part: 'whole' }, bounds, pixels: 800 }];
  const alignment = { baseline: { x: 80, y: 0 }, current: { x: 0, y: 0 } };
  const said = (pointer) => witness({ causes, omitted: 0, alignment }, moment(0), moment(80), [pointer]).summary;
  assert.equal(
    said({ x: 520, y: 320 }),
    'Nothing changed, apart from the pointer and the focus (button "Save" looks different).',
  );
  assert.equal(said({ x: 590, y: 350 }), 'button "Save" looks different.');
});

test('a window that gives way to another closed, and the other opened', () => {
  assert.equal(witnessClosing('Log in').summary, 'the window "Log in" closed.');
  assert.deepEqual(
    witnessClosing('Log in', '').changes.map(({ id, kind, summary }) => [id, kind, summary]),
    [
      [1, 'removed', 'the window "Log in" closed'],
      [2, 'added', 'the window with no title opened'],
    ],
  );
});

test('specks that no eye can see are no answer to a step, and a faint tint is one', async () => {
  const settings = compareSettings({});
  const said = async (level) => {
    const images = [paint(100, 60, WHITE), paint(100, 60, WHITE, [60, 40, 20, 9, [level, level, level, 255]])];
    const [before, after] = images.map((image) => ({
      picture: stillOf(pictureOf(image)),
      scale: 1,
      tree: null,
      layers: null,
    }));
    const decision = await decide(before, after, { settings, masks: [], skipDiff: true });
    return witness(decision, ...images.map((image) => ({ ...moment(0), image })), []).changes.length;
  };
  assert.deepEqual([await said(254), await said(250)], [0, 1]);
});
