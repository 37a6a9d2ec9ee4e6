import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { drawnElements } from '../../helpers/core/explore/drawn.ts';
import { ODDS } from '../../helpers/core/explore/moves.ts';
import { isSameScreen } from '../../helpers/core/explore/novelty.ts';
import { partsNamed } from '../../helpers/core/view/only-element.ts';
import { CORPUS } from '../corpus/store.ts';
import { recorded, sightAt } from './support.ts';

const movesIn = (name: string, conduct = {}) => sightAt(recorded(name), conduct).moves;
const labelsOf = (moves) => moves.map(({ label }) => label);
const restrained = (name: string, reason: string, conduct = {}) =>
  labelsOf(movesIn(name, conduct).filter(({ restraint }) => restraint === reason));
const areOne = (pair: string) => {
  const [a, b] = pair.split(' ').map((name) => sightAt(recorded(name)));
  return isSameScreen(a!, b!);
};

test('other rows, values, choices, colours and sizes make no other screen', () => {
  const pairs = [
    'thunar-many thunar-many-end',
    'thunar-many thunar-many-sorted',
    'list-gtk3 list-gtk3-scrolled',
    'accounts-gtk3 accounts-gtk3-new-row',
    'accounts-qt accounts-qt-selection',
    'accounts-qt accounts-qt-choice',
    'kcalc kcalc-seven',
    'gnumeric gnumeric-typed',
    'form-gtk4 form-gtk4-typed',
    'adwaita adwaita-dark',
    'editor editor-zoomed',
  ];
  assert.deepEqual(
    pairs.filter((pair) => !areOne(pair)),
    [],
  );
});

test('a tab, a page, a drawer, a menu and a popover are each another screen', () => {
  const pairs = [
    'accounts-gtk3 accounts-gtk3-tab',
    'accounts-qt accounts-qt-tab',
    'adwaita adwaita-lists',
    'gallery gallery-page',
    'gallery gallery-drawer',
    'kcalc kcalc-menu',
    'meld meld-popover',
    'kwrite kwrite-settings',
  ];
  assert.deepEqual(pairs.filter(areOne), []);
});

test('only what takes input is offered, and what promises a screen is the likeliest', () => {
  const moves = movesIn('meld-popover');
  assert.deepEqual(labelsOf(moves.filter(({ odds }) => odds === ODDS.likely)), [
    ...['Save As…', 'Revert files…', 'Find…', 'Replace…'],
    ...['Preferences', 'Keyboard Shortcuts', 'About Meld'],
  ]);
  assert.equal(movesIn('kcalc-menu').length, 9, 'the items, and no key behind them');
});

test('what quits, sizes the window or leads out of the app is left alone', () => {
  assert.deepEqual(restrained('editor', 'quits'), ['Close']);
  assert.deepEqual(restrained('editor', 'window'), ['Minimize', 'Maximize']);
  assert.deepEqual(restrained('meld-popover', 'external'), ['Open Externally', 'Help']);
  assert.deepEqual(restrained('meld-context-menu', 'external'), ['Open Containing Folder']);
});

test('rows, column headings and the keys of a keypad are many of a kind', () => {
  const kinds = (name: string, pattern: RegExp) =>
    new Set(movesIn(name).flatMap(({ label, alike }) => (pattern.test(label) ? [alike] : [])));
  for (const [name, pattern] of [
    ['thunar-many', /^report-/],
    ['thunar-many', /^(Name|Size|Type)$/],
    ['galculator', /^\d$/],
  ] as const) {
    assert.equal(kinds(name, pattern).size, 1, `${name} ${pattern}`);
    assert.ok(!kinds(name, pattern).has(undefined), `${name} ${pattern}`);
  }
});

test('what is to be avoided is, by name, wildcard or role', () => {
  assert.deepEqual(restrained('meld-popover', 'avoided', { avoid: ['Save*', 'button:Preferences'] }), [
    'Save As…',
    'Save All',
    'Preferences',
  ]);
});

test('with no sandbox, no view of the corpus offers a press that could act', () => {
  const names = readdirSync(join(CORPUS, 'views')).flatMap((file) => /^([^-]+(-[^-]+)?)\.jsonl$/.exec(file)?.[1] ?? []);
  const offered = names.flatMap((name) => movesIn(name, { isCautious: true }).filter(({ restraint }) => !restraint));
  assert.ok(offered.length > 100);
  const opens = ({ kind, label }) =>
    ['menu', 'page', 'row', 'scroll'].includes(kind) || /(…|\.\.\.|menu)$/i.test(label);
  assert.deepEqual(labelsOf(offered.filter((move) => !opens(move))), []);
  assert.ok(restrained('meld-popover', 'unsafe', { isCautious: true }).includes('Refresh Comparison'));
});

test("a menu bar outside the window is tried by whole paths, but for the system's items", () => {
  const paths = [
    'Notes > Settings…',
    'Notes > Services',
    'Notes > Hide Notes',
    'Notes > Quit Notes',
    'View > Hide Sidebar',
  ];
  const menuBar = paths.map((path) => ({ path: path.split(' > '), enabled: true }));
  const moves = movesIn('zenity', { menuBar }).slice(0, paths.length);
  assert.deepEqual(
    moves.map(({ step, restraint }) => [step.menu, restraint]),
    paths.map((path, index) => [path, [undefined, 'external', 'external', 'quits', undefined][index]]),
  );
});

test('among the lines that OCR read, only menus and tabs are tried', () => {
  const frame = { x: 0, y: 0, width: 400, height: 300 };
  const line = (text: string, x: number, y: number) => ({
    text,
    confidence: 0.95,
    bounds: { x, y, width: 7 * text.length, height: 12 },
  });
  const lines = [
    line('File Edit', 8, 8),
    ...[line('General', 8, 40), line('Network', 80, 40)],
    ...[line('Delete all', 8, 200), line('Send', 100, 200)],
  ];
  const elements = drawnElements(lines, frame, false, 1);
  const { moves } = sightAt({ elements, layers: [{ kind: 'window', title: 'Plain', bounds: frame }], front: 0 });
  assert.deepEqual(
    moves.map(({ step }) => step.click),
    ['ocr:File', 'ocr:Edit', 'ocr:Network'],
  );
});

test('a dialog with no title of its own can be compared alone, by its element', () => {
  const { elements } = recorded('options-gtk3');
  assert.deepEqual(
    partsNamed('window:Options', elements).map(({ role, layer }) => [role, layer]),
    [['AXWindow', 1]],
  );
  assert.ok(partsNamed('Options', elements).every(({ role }) => role !== 'AXWindow'));
});
