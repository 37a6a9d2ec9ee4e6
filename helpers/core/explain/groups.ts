import { groupBy } from '../../base/lists.ts';
import { sharedSentence } from './sentences.ts';

/** A change, as far as grouping needs it. A run from before signatures has only its sentence to go by. */
export interface Signed {
  summary: string;
  signature?: string;
  follows?: number;
}

export interface Sighted<C> {
  screen: string;
  change: C;
}

/** One cause, on all the screens that show it. */
export interface CauseGroup<C> {
  summary: string;
  screens: string[];
  sightings: Sighted<C>[];
}

/** The causes of what changed on some screens, the most widespread first. Their effects are not counted. */
export function groupByCause<C extends Signed>(screens: { name: string; changes?: C[] }[]): CauseGroup<C>[] {
  const sightings = screens.flatMap(({ name, changes = [] }) =>
    changes.flatMap((change) => (change.follows ? [] : { screen: name, change })),
  );
  return groupBy(sightings, ({ change }) => change.signature ?? change.summary)
    .map((group) => ({
      summary: sharedSentence(group.map(({ change }) => change.summary)),
      screens: [...new Set(group.map(({ screen }) => screen))],
      sightings: group,
    }))
    .sort((a, b) => b.screens.length - a.screens.length);
}
