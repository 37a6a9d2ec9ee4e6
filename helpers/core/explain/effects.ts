import type { Box, Size } from '../../base/geometry.ts';
import { intersect } from '../../base/geometry.ts';
import { sharesRow } from '../elements/nodes.ts';
import { type Draft, RANK } from './draft.ts';

/** Spacing around a new element adds to the room that it takes. */
const SPACING_PX = 24;

export function canCause(cause: Size, effect: Size): boolean {
  const reach = (px: number): number => (px === 0 ? 0 : Math.abs(px) + SPACING_PX);
  return Math.abs(effect.width) <= reach(cause.width) && Math.abs(effect.height) <= reach(cause.height);
}

/** For each draft that is only an effect, the earlier one that it follows from. `drafts` are in order of importance. */
export function effectsAmong(drafts: Draft[], windows: Box[]): Map<Draft, Draft> {
  const effects = new Map<Draft, Draft>();
  const windowOf = ({ areas, claimed, strips = [] }: Draft): Box | undefined => {
    const [place] = [...strips, ...areas, ...(claimed ? [claimed] : [])];
    return place && windows.findLast((window) => intersect(window, place));
  };
  for (const [index, draft] of drafts.entries()) {
    const earlier = drafts.slice(0, index);
    const near = earlier.filter((other) => other.growth && windowOf(other) === windowOf(draft));
    const cause = isSideShow(draft, earlier) ? earlier[0] : pusherOf(draft, near);
    if (cause) effects.set(draft, effects.get(cause) ?? cause);
  }
  return effects;
}

/** The focus goes to a new first field, a dialog dims its window, and a new font or language changes sizes. */
function isSideShow({ rank, cause, strips }: Draft, [first]: Draft[]): boolean {
  return rank === RANK.focus || cause.type === 'dimmed' || (strips !== undefined && first?.rank === RANK.wholeWindow);
}

function pusherOf(draft: Draft, causes: Draft[]): Draft | undefined {
  const { cause, strips } = draft;
  const isMove = cause.type === 'moved' || cause.type === 'areaMoved';
  const amount = isMove ? { width: cause.offset.dx, height: cause.offset.dy } : strips && draft.growth;
  if (!amount) return undefined;
  const places = draft.claimed ? [...draft.areas, draft.claimed] : draft.areas;
  // Something is pushed sideways only by what shares its row, or by the window.
  const able = causes.filter(
    (other) =>
      !isMove ||
      amount.width === 0 ||
      other.strips ||
      other.areas.some((box) => places.some((place) => sharesRow(box, place))),
  );
  const total = (side: keyof Size): number => able.reduce((sum, { growth }) => sum + Math.abs(growth![side]), 0);
  const together = { width: total('width'), height: total('height') };
  return able.find(({ growth }) => canCause(growth!, amount)) ?? (canCause(together, amount) ? able[0] : undefined);
}
