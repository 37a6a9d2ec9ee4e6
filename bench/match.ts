import { chromium } from 'playwright-core';
import { withTempDir } from '../helpers/base/files.ts';
import { type Box, grow, intersect } from '../helpers/base/geometry.ts';
import { openSession } from '../helpers/base/session.ts';
import { openImage } from '../helpers/core/image/decode.ts';
import { forVerdict } from '../helpers/operations/observe/patience.ts';
import type { LiveView } from '../helpers/operations/observe/watched.ts';
import { awaitScreen } from '../helpers/workflows/check/arrive.ts';
import { visit } from '../helpers/workflows/look/visit.ts';
import { type Comparison, compareWithPicture } from '../helpers/workflows/match/comparison.ts';
import { type Departure, departuresOf } from './match-departures.ts';
import { drawMockup, type Mockup, readMockups } from './match-mockups.ts';
import { type Figure, shareAtLeast } from './measure.ts';

// Needs chromium, zenity, galculator, mousepad, featherpad, speedcrunch, libadwaita-1-examples, python3-pyqt5,
// mate-calc, l3afpad, ktimer, engrampa, gnome-klotski, gnome-characters, fonts-inter and fonts-roboto-unhinted.
// Misses are listed on stderr.

export interface Tally {
  faithful: number;
  passed: number;
  planted: number;
  named: number;
  /** Departures with which the screen would have passed. */
  unseen: number;
  falsely: number;
}

export async function measure(): Promise<Figure[]> {
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args: ['--disable-gpu'] });
  const tallies = new Map<string, Tally>();
  for (const mockup of readMockups()) {
    const view = await viewOf(mockup);
    for (const departure of [undefined, ...departuresOf(mockup)]) {
      const bytes = await drawMockup(
        browser,
        { ...mockup, items: departure?.items ?? mockup.items },
        view.layers.at(-1)!.title,
      );
      const found = await compareWithPicture(openSession(), await openImage(bytes, mockup.name), view, {
        mockup: mockup.name,
      });
      tallies.set(mockup.set, scored(tallies.get(mockup.set), mockup.name, found, departure));
    }
  }
  await browser.close();
  return [...tallies].flatMap(([set, { faithful, passed, planted, named, unseen, falsely }]) => [
    shareAtLeast(`Faithful builds that pass (${set})`, passed, faithful, 100),
    shareAtLeast(`Departures named (${set})`, named, planted, 85),
    shareAtLeast(`Departures that do not pass (${set})`, planted - unseen, planted, null),
    { what: `False differences (${set})`, measured: String(falsely), target: 'none', met: falsely === 0 },
  ]);
}

export function viewOf({ command, steps }: Mockup): Promise<LiveView> {
  return withTempDir(openSession(), (cwd) =>
    visit(openSession({ cwd }), { command, steps, clean: true, headless: true }, (there) =>
      awaitScreen(there, {}, { patience: forVerdict(), elements: 'wanted', live: 'outside', isKept: true }),
    ),
  );
}

/** Every difference but the planted one is false. */
export function scored(
  before: Tally | undefined,
  name: string,
  { differences, lack }: Comparison,
  departure?: Departure,
): Tally {
  const tally = { faithful: 0, passed: 0, planted: 0, named: 0, unseen: 0, falsely: 0, ...before };
  const touches = (box: Box | null): boolean => Boolean(box && intersect(grow(box, 2), departure!.place));
  const right = differences.filter(
    ({ kind, mock, app }) => departure?.kinds.includes(kind) && (touches(mock) || touches(app)),
  );
  const passes = differences.length === 0 && !lack;
  const label = `${name}, ${departure?.label ?? 'faithful'}`;
  for (const { summary } of differences.filter((one) => !right.includes(one)))
    console.error(`false: ${label}: ${summary}`);
  if (departure ? right.length === 0 : lack)
    console.error(`miss: ${label}${passes ? ', which passes' : ''}${lack ? `: ${lack}` : ''}`);
  tally.falsely += differences.length - right.length;
  tally[departure ? 'planted' : 'faithful']++;
  if (passes) tally[departure ? 'unseen' : 'passed']++;
  if (right.length > 0) tally.named++;
  return tally;
}
