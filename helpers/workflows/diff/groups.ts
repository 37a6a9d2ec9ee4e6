import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DiffGroup } from '../../base/contracts/diff.ts';
import { writeAtomic } from '../../base/files.ts';
import { quoted } from '../../base/words.ts';
import { groupByCause } from '../../core/explain/groups.ts';
import type { Told } from './evidence.ts';

const MAX_WAY_CHARACTERS = 100;
const FAULTS: DiffGroup['kind'][] = ['crash', 'assertion', 'finding'];
const ORDER: DiffGroup['kind'][] = [...FAULTS, 'screen_removed', 'screen_added', 'change'];

export interface Grouped {
  group: DiffGroup;
  /** How it is told on each of its screens. */
  sightings: [screen: string, summary: string][];
}

export function isFault({ kind }: DiffGroup): boolean {
  return FAULTS.includes(kind);
}

/** One group for each cause, faults first, with its picture saved in the folder under its number. */
export function groupsOf(told: Told[], folder: string): Grouped[] {
  const screens = told.map((each) => ({
    name: each.screen.name,
    changes: each.differences.map((difference) => ({ ...difference, follows: difference.change?.follows, each })),
  }));
  const weightOf = ({ kind, finding }: Told['differences'][number]): number =>
    ORDER.indexOf(kind) + (finding?.severity === 'warning' ? 0.5 : 0);
  return groupByCause(screens)
    .sort((a, b) => weightOf(a.sightings[0]!.change) - weightOf(b.sightings[0]!.change))
    .map(({ summary, screens: names, sightings }, index) => {
      const { kind, change, crop: source, each } = sightings[0]!.change;
      const crop = source ? join(folder, `change-${index + 1}.png`) : null;
      if (crop) writeAtomic(crop, readFileSync(source!));
      const effects = each.screen.changes.flatMap(({ follows, summary: effect }) =>
        change && follows === change.id ? effect : [],
      );
      return {
        group: { kind, summary, screens: names, effects, crop },
        sightings: sightings.map(({ screen, change: one }) => [screen, one.finding?.summary ?? one.summary]),
      };
    });
}

/** A renamed way to a screen is a change, unless a screen on that way has shown the renaming. */
export function withRenamedWays(told: Told[]): Told[] {
  const texts = told.flatMap(({ screen }) =>
    screen.changes.flatMap(({ kind, after }) => (kind === 'text' && after ? String(after) : [])),
  );
  return told.map((each) => {
    const { steps, base_steps = steps, status, summary: own } = each.screen;
    const at = [...steps, ''].findIndex((step, index) => step !== (base_steps[index] ?? ''));
    const isTold = texts.some((text) => steps[at]?.includes(text.replace(/\s*(…|\.{3})$/, '')));
    if (!each.trial.isRenamed || at < 0 || isTold) return each;
    const [before, after] = [base_steps, steps].map((way) =>
      quoted(way.slice(at, steps.length === base_steps.length ? at + 1 : undefined).join(', '), MAX_WAY_CHARACTERS),
    );
    const summary = `the way there, ${before}, is now ${after}`;
    return {
      ...each,
      screen: { ...each.screen, status: 'changed', summary: status === 'same' ? summary : own },
      differences: [...each.differences, { kind: 'change', summary, signature: summary, crop: each.wayCrop }],
    };
  });
}
