import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { type Chart, chartOf, type Outcome } from '../../helpers/core/explore/chart.ts';
import { type Move, ODDS } from '../../helpers/core/explore/moves.ts';
import { namePart } from '../../helpers/core/explore/names.ts';
import { nextAttempt } from '../../helpers/core/explore/next.ts';
import { asPhrase, keyOf, menuStep } from '../../helpers/core/explore/route.ts';
import { shrink } from '../../helpers/core/explore/shrink.ts';
import type { Sight } from '../../helpers/core/explore/sight.ts';
import { menuPath } from '../../helpers/core/steps/phrase.ts';
import { readSteps } from '../../helpers/operations/steps/step-fields.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const DEEP = 100;

/** For each window its buttons, each with the window that it leads to. */
type App = (Partial<Move> & { label: string; to: number | 'crashed' | 'quits' })[][];

const apps: fc.Arbitrary<App> = fc.integer({ min: 1, max: 9 }).chain((count) => {
  const button = fc.record({
    // Few names, so that they clash.
    label: fc.constantFrom('Add', 'add…', 'More', 'Тема', '+'),
    to: fc.oneof({ arbitrary: fc.nat(count - 1), weight: 6 }, fc.constantFrom('crashed' as const, 'quits' as const)),
    odds: fc.constantFrom(...Object.values(ODDS)),
  });
  return fc.array(fc.array(button, { maxLength: 4 }), { minLength: count, maxLength: count });
});

function sightIn(app: App, window: number): Sight {
  const letter = String.fromCharCode(97 + window);
  const moves = app[window]!.map(
    ({ to: _, ...move }, index): Move => ({
      ...{ id: `button ${index}`, kind: 'button', odds: ODDS.possible, step: { click: String(index) }, line: [] },
      ...move,
    }),
  );
  return {
    ...{ kind: window === 0 ? 'window' : 'dialog', title: letter, skeleton: letter, texts: [], pages: [], lines: {} },
    controls: [`AXButton:${letter}`],
    moves,
  };
}

function outcomeIn(app: App, steps): Outcome {
  const to = steps.reduce((window, { click }) => app[window]![click]!.to, 0);
  return { start: 'fresh', ...(typeof to === 'string' ? { end: to } : { sight: sightIn(app, to), isPictured: true }) };
}

function crawl(app: App, { maxSteps = DEEP, pick = (_count: number): number => 0, presses = 1000 } = {}): Chart {
  const outcomes = new Map<string, Outcome>();
  for (;;) {
    const chart = chartOf(sightIn(app, 0), outcomes, maxSteps);
    if (chart.open.length === 0 || outcomes.size === presses) return chart;
    const { steps } = chart.open[pick(chart.open.length)]!;
    outcomes.set(keyOf(steps), outcomeIn(app, steps));
  }
}

/** The fewest steps to each window that can be reached. */
function distancesIn(app: App): Map<number, number> {
  const distances = new Map([[0, 0]]);
  for (const [window, distance] of distances)
    for (const { to } of app[window]!)
      if (typeof to === 'number' && !distances.has(to)) distances.set(to, distance + 1);
  return distances;
}

const routes = ({ screens }: Chart) => screens.map(({ name, steps }) => [name, keyOf(steps)]);
const names = ({ screens }: Chart) => screens.map(({ name }) => name);

test('every window within the depth is found once, by its shortest way, under a name of its own', () => {
  fc.assert(
    fc.property(apps, fc.constantFrom(1, 2, DEEP), (app, maxSteps) => {
      const chart = crawl(app, { maxSteps });
      const found = chart.screens.map(({ sight, steps }) => [sight.title.charCodeAt(0) - 97, steps.length]);
      assert.deepEqual(found.sort(), [...distancesIn(app)].filter(([, steps]) => steps <= maxSteps).sort());
      assert.equal(new Set(names(chart)).size, found.length);
      assert.deepEqual([chart.open, chart.waiting], [[], []]);
    }),
    SEEDED,
  );
});

test('the screens, their steps and their names do not depend on the order in which presses finish', () => {
  fc.assert(
    fc.property(apps, fc.infiniteStream(fc.nat()), (app, turns) => {
      const shuffled = crawl(app, { pick: (count) => turns.next().value % count });
      assert.deepEqual(routes(shuffled), routes(crawl(app)));
    }),
    SEEDED,
  );
});

test('what the depth keeps it from is told', () => {
  const chart = crawl([[{ label: 'One', to: 1 }], [{ label: 'Two', to: 2 }], []], { maxSteps: 1 });
  assert.deepEqual(
    chart.leftOut.map(({ move, reason }) => [move.label, reason]),
    [['Two', 'depth']],
  );
});

test('of two hundred rows that show nothing new, three are pressed', () => {
  const rows = Array.from({ length: 200 }, (_, row) => ({ label: `Row ${row}`, to: 0, alike: 'rows' }));
  const chart = crawl([rows]);
  assert.deepEqual(names(chart), ['main']);
  assert.equal(chart.leftOut.filter(({ reason }) => reason === 'alike').length, 197);
});

test('rows that each lead somewhere are all pressed', () => {
  const rows = [1, 2, 3, 4, 5, 6].map((to) => ({ label: `Page ${to}`, to, alike: 'rows' }));
  assert.equal(crawl([rows, [], [], [], [], [], []]).screens.length, 7);
});

test('a menu is opened again where a new mode may have enabled a dialog in it, and not for ever', () => {
  const move = (kind, label: string, more = {}): Move => ({
    ...{ id: label, kind, label, odds: ODDS.likely, step: { click: label }, line: [] },
    ...more,
  });
  const modes = [...'abcdefgh'];
  const sight = (kind, controls: string[], moves: Move[]): Sight => ({
    ...{ kind, controls, moves, title: '', skeleton: controls.join(), texts: [], pages: [], lines: {} },
  });
  const window = (...controls: string[]) =>
    sight('window', controls, [
      move('menu', 'Tools'),
      ...modes.map((mode) => move('button', mode, { odds: ODDS.possible })),
    ]);
  const crawlWith = (enabling: string) => {
    const outcomes = new Map<string, Outcome>();
    const sightAfter = (clicks: string[]): Sight => {
      const restraint = clicks[0] === enabling ? undefined : 'disabled';
      if (clicks.at(-1) === 'Tools') return sight('menu', ['Units'], [move('item', 'Units…', { restraint })]);
      return clicks.at(-1) === 'Units…' ? sight('dialog', ['Metres'], []) : window(`${clicks}1`, `${clicks}2`);
    };
    for (;;) {
      const chart = chartOf(window(), outcomes, DEEP);
      const steps = chart.open[0]?.steps;
      if (!steps) return { chart, opened: [...outcomes.keys()].filter((key) => key.endsWith('"Tools"}]')).length };
      outcomes.set(keyOf(steps), {
        start: 'fresh',
        isPictured: true,
        sight: sightAfter(steps.map(({ click }) => click!)),
      });
    }
  };
  assert.ok(names(crawlWith('b').chart).includes('b/tools/units'));
  const { chart, opened } = crawlWith('none');
  assert.deepEqual([opened, chart.leftOut.map(({ reason }) => reason)], [5, ['disabled']]);
});

test("an assistant's Next is pressed on each of its pages", () => {
  const next: Move = {
    id: 'next',
    kind: 'button',
    label: 'Next',
    odds: ODDS.possible,
    step: { click: 'Next' },
    line: [],
  };
  const page = (number: number): Sight => ({
    ...{ kind: 'window', title: '', skeleton: '', texts: [], pages: [], moves: [next] },
    lines: Object.fromEntries(['one', 'two', 'three'].map((word) => [`${word} ${number}`, []])),
    controls: [`one ${number}`, `two ${number}`],
  });
  const outcomes = new Map(
    [1, 2, 3].map((presses): [string, Outcome] => [
      keyOf(Array(presses).fill(next.step)),
      { start: 'fresh', isPictured: true, sight: page(Math.min(presses, 2)) },
    ]),
  );
  const chart = chartOf(page(0), outcomes, DEEP);
  assert.deepEqual([names(chart), chart.open], [['main', 'next', 'next/next'], []]);
});

test('the likeliest opener is tried first, wherever it stands', () => {
  const app = [
    [
      { label: 'Paste', to: 0, odds: ODDS.unlikely },
      { label: 'Tidy', to: 0 },
      { label: 'Settings…', to: 1, odds: ODDS.likely },
    ],
    [],
  ];
  const { open } = crawl(app, { presses: 0 });
  assert.equal(nextAttempt(open, { steps: [], start: 'fresh' })!.move.label, 'Settings…');
});

test('a screen or a crash that a used app showed counts only once an unused one shows it', () => {
  const app: App = [[{ label: 'Go', to: 1 }], []];
  const after = (outcome) => chartOf(sightIn(app, 0), new Map([[keyOf([{ click: '0' }]), outcome]]), DEEP);
  const seen = after({ start: 'touched', sight: sightIn(app, 1), isPictured: true });
  assert.deepEqual([names(seen), seen.open[0]!.needs], [['main'], 'restored']);
  assert.equal(after({ start: 'restored', end: 'crashed' }).open[0]!.needs, 'fresh');
  assert.deepEqual(after({ start: 'fresh', end: 'crashed' }).open, []);
});

test("a name keeps a label's words in any script, and never holds a path or a control character", () => {
  assert.deepEqual(['Save As…', "What's New", 'Open (Ctrl+O)', 'Настройки', '設定', '../..'].map(namePart), [
    ...['save-as', 'whats-new', 'open', 'настройки', '設定', ''],
  ]);
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 80 }), (label) =>
      /^[\p{L}\p{M}\p{N}-]{0,40}$/u.test(namePart(label)),
    ),
    SEEDED,
  );
});

test('a step that is written to a suite file reads back as itself, whatever its labels hold', () => {
  const label = fc
    .array(fc.constantFrom('Save', 'a', ' > ', '>', ' = ', ' to ', ' in ', '"', "'", '#2', '…', '\\'), { minLength: 1 })
    .map((parts) => `x${parts.join('')}x`);
  fc.assert(
    fc.property(fc.array(label, { minLength: 1, maxLength: 3 }), (path) => {
      const [menu, click] = readSteps([menuStep(path), { click: path[0]! }].map(asPhrase));
      assert.deepEqual([menuPath(menu!.menu!), click], [path, { click: path[0] }]);
    }),
    SEEDED,
  );
});

test('the steps to a crash shrink to those that it needs, within the tests allowed', async () => {
  const all = Array.from({ length: 12 }, (_, step) => step);
  await fc.assert(
    fc.asyncProperty(fc.subarray(all, { minLength: 1 }), fc.constantFrom(3, DEEP), async (needed, maxTests) => {
      let tests = 0;
      const holds = (part: number[]) => needed.every((step) => part.includes(step));
      const kept = await shrink(all, async (part) => ++tests > 0 && holds(part), maxTests);
      assert.ok(tests <= maxTests && holds(kept));
      if (maxTests === DEEP) assert.deepEqual(kept, needed);
    }),
    SEEDED,
  );
});
