import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { judgeWireframe } from '../../helpers/core/match/wireframe.ts';
import { readSketch } from '../../helpers/operations/wireframe/promises.ts';
import { perform } from '../../helpers/workflows/operations.ts';
import { tempDir } from '../support/cli.ts';
import { button, draw, label, nodesOf } from './support.ts';

async function sceneOf(text) {
  const out = `${tempDir()}/scene.excalidraw`;
  await perform('excalidraw-from-text', openSession({ cwd: tempDir() }), { text, out });
  return JSON.parse(readFileSync(out, 'utf8'));
}

async function held(scene, items, { frame, tree = true } = {}) {
  const { image, texts } = await draw(items);
  const found = judgeWireframe(readSketch(scene, 'scene', frame).promised, {
    image,
    texts,
    title: 'Sign in',
    nodes: tree ? nodesOf(items) : [],
  });
  return { ...found, said: found.differences.map(({ summary }) => summary) };
}

const SIGN_IN = await sceneOf(
  'header: Sign in; input: Email; dropdown: Country; checkbox: Remember me; list: Ada, Alan; row; button: Cancel; button: Continue',
);
const field = (role, y) => ({ role, box: [120, y, 200, 26], fill: '#ffffff', border: '#888888' });
const BUILT = [
  label('Email:', 20, 33),
  field('AXTextField', 20),
  label('Country', 20, 73),
  field('AXPopUpButton', 60),
  { role: 'AXCheckBox', text: 'Remember me', at: [20, 120] },
  button('Cancel', 20, 200),
  button('Continue', 130, 200),
  { role: 'AXList', box: [340, 20, 120, 160], fill: '#ffffff' },
];

test('a build with the same elements passes, wherever they are and whatever its data', async () => {
  const { said, lack, notCompared } = await held(SIGN_IN, [...BUILT, label('Version 2', 300, 280)]);
  assert.deepEqual([said, lack], [[], undefined]);
  assert.deepEqual(notCompared, [
    'taken for sample data, in the wireframe: "Ada", "Alan"',
    'only in the app: "Version 2"',
  ]);
});

for (const [items, sentence] of [
  [BUILT.slice(0, -1), 'the list with "Ada" is missing'],
  [BUILT.toSpliced(4, 1), 'checkbox "Remember me" is missing'],
  [BUILT.with(6, button('Next', 130, 200)), 'button "Next" reads "Continue" in the wireframe'],
  [BUILT.toSpliced(1, 1), '"Email:" is only text; the wireframe has a field'],
  [BUILT.with(3, field('AXTextField', 60)), '"Country" is a text field; the wireframe has a drop-down'],
  [
    BUILT.with(5, button('Cancel', 240, 200)),
    '"Cancel" comes after "Continue"; the wireframe has them the other way round',
  ],
  [
    BUILT.with(4, { ...BUILT[4], at: [20, 270] }),
    '"Cancel" comes before "Remember me"; the wireframe has them the other way round',
  ],
  [[...BUILT, button('Delete', 240, 200)], 'button "Delete" is not in the wireframe'],
  [
    BUILT.with(5, { role: 'AXButton', name: 'Cancel', box: [20, 200, 90, 32], fill: 'none' }),
    'button "Cancel" is missing',
  ],
])
  test(sentence, async () => assert.deepEqual((await held(SIGN_IN, items)).said, [sentence]));

test('with no tree, the labels and their order are still compared', async () => {
  assert.deepEqual((await held(SIGN_IN, BUILT, { tree: false })).said, []);
  assert.deepEqual((await held(SIGN_IN, BUILT.slice(0, -2), { tree: false })).said, ['button "Continue" is missing']);
});

test('one of several screens has to be named', async () => {
  const scene = await sceneOf('screen: A; heading: Welcome; button: Cancel; screen: B; heading: Basket; button: Pay');
  assert.throws(() => readSketch(scene, 'scene', undefined), /screens: 1 \("Welcome"\), 2 \("Basket"\)/);
  for (const frame of ['2', 'basket'])
    assert.deepEqual(
      readSketch(scene, 'scene', frame).promised.map(({ text }) => text),
      ['Basket', 'Pay'],
    );
});

test('a scene from the editor: frames, wrapped labels, remarks and deleted elements', async () => {
  const text = (words, x, y, more = {}) => ({ type: 'text', text: words, x, y, width: 80, height: 20, ...more });
  const inside = [
    text('Remember\nme', 120, 150, { originalText: 'Remember me' }),
    text('Old idea', 120, 190, { isDeleted: true }),
    { type: 'rectangle', id: 'ok', x: 120, y: 240, width: 120, height: 40 },
    text('Continue', 140, 250, { containerId: 'ok' }),
    {
      type: 'arrow',
      id: 'hint',
      x: 260,
      y: 260,
      width: 300,
      height: 0,
      points: [
        [0, 0],
        [300, 0],
      ],
    },
    text('then home', 280, 250, { containerId: 'hint' }),
    text('Ask legal', 700, 100),
  ];
  for (const type of ['frame', 'rectangle']) {
    const scene = { type: 'excalidraw', elements: [{ type, x: 100, y: 100, width: 400, height: 300 }, ...inside] };
    const { promised, remarks } = readSketch(scene, 'scene', undefined);
    assert.deepEqual(
      [promised.map((one) => one.text), remarks],
      [
        ['Remember me', 'Continue'],
        ['then home', 'Ask legal'],
      ],
      type,
    );
    assert.deepEqual((await held(scene, BUILT.slice(4))).said, ['button "Cancel" is not in the wireframe']);
  }
});
