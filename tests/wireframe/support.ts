import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boundsOf } from '../../helpers/operations/wireframe/element.ts';
import { KIT_FILE, readLibrary } from '../../helpers/operations/wireframe/library.ts';
import { readPrompt } from '../../helpers/operations/wireframe/prompt.ts';
import { buildScene } from '../../helpers/operations/wireframe/scene.ts';
import { sceneProblems } from '../../helpers/operations/wireframe/scene-problems.ts';
import { expectExit, ROOT, tempDir } from '../support/cli.ts';
import { seerInProcess } from '../support/in-process.ts';

export const KIT_TEXT = readFileSync(join(ROOT, KIT_FILE), 'utf8');
export const KIT = readLibrary(JSON.parse(KIT_TEXT), 'the kit');

/** Every type of component, and both states of each switch. */
export const EVERYTHING = `
screen: Trip
header: Weekend in Lisbon, with a title too long to fit
input: Search places
tabs: Map | Stops | Notes
image: Route map
chips: Food, Museums, Viewpoints, Trams, Fado, Beaches
card: Belém Tower
footer: Home | Trips | Saved | Other
screen: Form
section: Traveller
input: Full name
dropdown: Country
textarea: Notes
checkbox: Insurance (on)
checkbox: Newsletter
radio: Window (on)
radio: Aisle
button: Book
screen: Rest
toggle: Alerts (on)
toggle: Offline
divider
text: Prices include taxes. You can cancel for free until two days before you arrive.
list: Alfama, "Lunch, then tram 28", Привет
lib: icon/star | Favourite
`;

/** Each is a description and, on the next line, the phrases that it should be read as. */
export const READINGS = readFileSync(join(ROOT, 'tests/wireframe/descriptions.txt'), 'utf8')
  .trim()
  .split('\n\n')
  .map((pair) => pair.split('\n'));
export const DESCRIPTIONS = READINGS.map(([description]) => description);

export function wireframe(args, options = {}) {
  return seerInProcess(['excalidraw-from-text', ...args], options);
}

/** Runs the command and reads back what it wrote. */
export async function made(args, options = {}) {
  const result = await wireframe([...args, '--json'], options);
  const json = expectExit(result, 0);
  const text = readFileSync(json.output_path, 'utf8');
  return { json, text, scene: JSON.parse(text), stderr: result.stderr };
}

/** Draws in this process, which is quick enough for hundreds of cases. Every scene must be sound. */
export function draw(prompt, options = {}) {
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const settings = { size: { width: 390, height: 844 }, theme: 'classic', fidelity: 'medium', seed: 1, library: KIT };
  const { elements } = buildScene(readPrompt(prompt, warn).screens, { ...settings, ...options }, warn);
  assert.deepEqual(sceneProblems(elements), []);
  const of = (type) => elements.filter((element) => element.customData.seerLabel === type);
  return { elements, warnings, of, box: (type) => boundsOf(of(type)), texts: textsOf(elements) };
}

export function textsOf(elements) {
  return elements.filter(({ type }) => type === 'text').map(({ text }) => text);
}

export function saved(name, content) {
  const path = join(tempDir(), name);
  writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

const shape = (id, type, x, y, width, height, more = {}) => ({
  id,
  type,
  x,
  y,
  width,
  height,
  strokeColor: '#000000',
  ...more,
});
const words = (id, text, x, y, width, fontSize, more = {}) =>
  shape(id, 'text', x, y, width, fontSize * 1.25, { text, fontSize, fontFamily: 1, ...more });
const stroke = (id, type, x, y, coordinates, more = {}) => {
  const points = coordinates.flatMap((value, at) => (at % 2 ? [] : [[value, coordinates[at + 1]]]));
  return shape(id, type, x, y, 1, 1, { points, ...more });
};

/** Has the habits of published libraries: miniature drawings, named colours, stale references, far-off origins. */
export const VERSION_2 = {
  type: 'excalidrawlib',
  version: 2,
  libraryItems: Object.entries({
    'Radio button (text+icon)': [shape('a', 'ellipse', 0, 0, 10, 10), words('b', 'Choice', 15, 0, 28, 8)],
    'Selected checkbox (text+icon)': [
      shape('a', 'rectangle', 900, 70, 11, 11, { backgroundColor: 'black' }),
      stroke('b', 'line', 901, 75, [0, 0, 3, 4, 9, -3], { strokeColor: 'white' }),
      words('c', 'Ticked', 916, 70, 28, 8),
    ],
    'Search field': [
      shape('a', 'rectangle', -500, 300, 140, 20, { boundElements: [{ id: 'gone', type: 'arrow' }] }),
      shape('b', 'ellipse', -494, 305, 8, 8),
      words('c', 'Search', -478, 305, 27, 8, { strokeColor: '#ced4da' }),
    ],
    'Big button': [
      shape('a', 'rectangle', 10, 10, 100, 40, { backgroundColor: '#1971c2', roundness: { type: 3 }, groupIds: ['g'] }),
      words('b', 'Press', 35, 17.5, 50, 20, { containerId: 'a', strokeColor: '#fff', textAlign: 'center' }),
    ],
    Tabs: [
      shape('a', 'rectangle', 0, 0, 300, 40),
      ...['Third', 'First', 'Second'].map((text, at) => words(text, text, 25 + ((at + 2) % 3) * 100, 10, 50, 16)),
    ],
    'Image placeholder': [shape('a', 'rectangle', 0, 0, 50, 50), stroke('b', 'line', 0, 0, [0, 0, 50, 50])],
    'Tall dropdown': [shape('a', 'rectangle', 0, 0, 200, 400), words('b', 'Pick', 10, 10, 40, 16)],
    Flow: [
      shape('a', 'diamond', 0, 0, 200, 200, { angle: 0.3, backgroundColor: '#fa5252', fillStyle: 'hachure' }),
      shape('b', 'image', 700, 0, 200, 200, { fileId: 'absent', frameId: 'gone', strokeColor: 'transparent' }),
      stroke('c', 'arrow', 210, 100, [0, 0, 480, 0], {
        startBinding: { elementId: 'a', focus: 0, gap: 10 },
        endBinding: { elementId: 'gone', focus: 0, gap: 10 },
      }),
      stroke('d', 'freedraw', 300, 150, [0, 0, 40, 20, 90, 0]),
      shape('e', 'rectangle', 5000, 0, 10, 10, { isDeleted: true }),
      words('f', '', 0, 0, 0, 20),
    ],
  }).map(([name, elements], index) => ({ id: `id${index}`, status: 'published', name, elements })),
};

export const VERSION_1 = {
  type: 'excalidrawlib',
  version: 1,
  library: [
    [
      shape('a', 'rectangle', 250, 15, 900, 200, { strokeSharpness: 'round', boundElementIds: null }),
      words('b', '!', 300, 40, 9, 40),
      words('c', 'Heads up', 360, 40, 170, 36, { baseline: 30 }),
      words('d', 'Small print', 360, 120, 150, 28),
    ],
    [stroke('a', 'draw', 30, 50, [0, -18, 7, -12, 26, -25], { strokeSharpness: 'round' })],
  ],
};

export const FOREIGN_PROMPT =
  'input: Search trips; button: Book this trip now; checkbox: Agree (on); radio: A much longer choice; ' +
  'tabs: Map | Stops; image: Hero; lib: flow | Steps';

/** Fields with a sample caption above the box as well as a sample value in it. */
export const CAPTIONED = {
  type: 'excalidrawlib',
  version: 2,
  libraryItems: [
    ['textfield', 'TextBox', 'Type here'],
    ['dropdown', 'Dropdown Label', 'Option'],
  ].map(([name, caption, value]) => ({
    name,
    elements: [
      words('a', caption, 0, 0, 110, 16),
      shape('b', 'rectangle', 0, 24, 300, 40),
      words('c', value, 10, 34, 70, 16),
    ],
  })),
};
