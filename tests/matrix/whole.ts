import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { startDesktop } from '../support/desktop.ts';
import { MODES, tryControls } from './contract.ts';
import { CONTROLS, GROUPS } from './controls.ts';
import { limitOf, RELEASE } from './limits.ts';
import { TOOLKITS } from './toolkits.ts';

// Runs the matrix, and fails on a departure that is no listed limit. Each of the lists narrows it: --toolkits 'GTK 4,Swing'.
// --record keeps the outcome of the cells tried, from which "make generate" writes the manual's table.

const list = { type: 'string' };
const { values } = parseArgs({
  options: {
    toolkits: list,
    modes: list,
    controls: list,
    jobs: { ...list, default: '3' },
    record: { type: 'boolean' },
  },
});
if (values.record && values.modes) throw new Error('--record needs every mode');
const chosen = (all, asked) => all.filter((name) => asked?.split(',').includes(name) ?? true);

const windows = chosen(Object.keys(TOOLKITS), values.toolkits).flatMap((toolkit) =>
  chosen(MODES, values.modes).flatMap((mode) =>
    GROUPS.map((group) => ({ toolkit, mode, controls: chosen(Object.keys(group), values.controls) })),
  ),
);
const waiting = windows.filter(({ controls }) => controls.length > 0);
/** For each toolkit and control: null if there is none, and else where it falls short. */
const outcomes = {};
const faults = [];

async function work() {
  const desktop = await startDesktop();
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const { toolkit, mode, controls } = next;
    const { lacks, departures } = await tryControls(desktop, toolkit, mode, controls).catch((error) => ({
      lacks: [],
      departures: controls.map((control) => ({ control, aspect: mode, kind: 'broken', detail: error.message })),
    }));
    outcomes[toolkit] ??= {};
    for (const control of controls) outcomes[toolkit][control] ??= lacks.includes(control) ? null : [];
    for (const departure of departures) {
      const { control, aspect, kind, detail } = departure;
      const limit = limitOf(toolkit, departure);
      const note = limit?.reason ?? `Fails: ${aspect}.`;
      if (!outcomes[toolkit][control]?.includes(note)) outcomes[toolkit][control]?.push(note);
      if (limit) continue;
      console.error(`${toolkit}, ${control}, ${mode}: ${aspect} ${kind}: ${detail}`);
      faults.push({ toolkit, control, kind });
    }
  }
  await desktop.stop();
}

await Promise.all(Array.from({ length: Number(values.jobs) }, work));
console.log(JSON.stringify({ release: RELEASE, outcomes, faults }));
if (faults.length > 0) process.exitCode = 1;
if (values.record) {
  const file = new URL(`outcomes/${RELEASE}.json`, import.meta.url);
  const earlier = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const cellsOf = (toolkit) => {
    const cells = { ...earlier[toolkit], ...outcomes[toolkit] };
    return Object.fromEntries(Object.keys(CONTROLS).map((control) => [control, cells[control]]));
  };
  const all = Object.fromEntries(Object.keys(TOOLKITS).map((toolkit) => [toolkit, cellsOf(toolkit)]));
  writeFileSync(file, `${JSON.stringify(all, null, 2)}\n`);
}
