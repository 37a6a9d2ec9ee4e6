import { type Box, centre } from '../../base/geometry.ts';
import { labelOf, type Pair } from '../elements/nodes.ts';
import { thingOf } from './cause.ts';
import { type Draft, RANK } from './draft.ts';
import { areasOf } from './edits.ts';

const LINES = [
  { along: 'x', across: 'y', breadth: 'height' },
  { along: 'y', across: 'x', breadth: 'width' },
] as const;

/** Named items that have passed each other in a row or a column, such as two buttons. Each set of them is one change. */
export function swapsAmong(moved: Pair[]): Draft[] {
  const labels = moved.map(({ after }) => labelOf(after));
  // Namesakes may have been paired the wrong way round.
  const named = moved.filter(
    (_, index) => labels[index] && labels.indexOf(labels[index]) === labels.lastIndexOf(labels[index]),
  );
  let sets: { first: Pair; second: Pair; members: Set<Pair> }[] = [];
  for (const second of named)
    for (const first of named.filter((other) => hasOvertaken(other, second))) {
      const joined = sets.filter(({ members }) => members.has(first) || members.has(second));
      const members = new Set([first, second, ...joined.flatMap((set) => [...set.members])]);
      sets = [...sets.filter((set) => !joined.includes(set)), { first, second, ...joined[0], members }];
    }
  return sets.map(({ first, second, members }) => ({
    cause: { type: 'swapped', thing: thingOf(first.before), second: labelOf(second.after)! },
    rank: RANK.swapped,
    areas: [...members].flatMap(areasOf),
  }));
}

function hasOvertaken(one: Pair, other: Pair): boolean {
  return (
    one.after.layer === other.after.layer &&
    LINES.some(({ along, across, breadth }) => {
      const isInLine = (a: Box, b: Box): boolean =>
        a[across] < b[across] + b[breadth] && b[across] < a[across] + a[breadth];
      const leads = (a: Box, b: Box): boolean => isInLine(a, b) && centre(a)[along] < centre(b)[along];
      return leads(other.before.extent, one.before.extent) && leads(one.after.extent, other.after.extent);
    })
  );
}
