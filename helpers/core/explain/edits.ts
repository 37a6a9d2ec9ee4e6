import type { Box } from '../../base/geometry.ts';
import { containsBox, grow, intersect, sameBox, sameSize } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { byPlace, contentOf, labelOf, type Pair, sharesRow } from '../elements/nodes.ts';
import { hasRole, hasTrait, isControl, isTextInput } from '../elements/roles.ts';
import type { Image } from '../image/image.ts';
import { groupOf, KIN_LEVELS, type State, thingOf } from './cause.ts';
import { type Draft, RANK } from './draft.ts';
import { hasOtherFace, inkBox, isIcon, looksAlike } from './looks.ts';

const MIN_PANEL = 3;
const FRAME_PX = 5;
const MAX_BARE_CHARACTERS = 24;

export const STATES: State[] = ['enabled', 'checked', 'selected', 'focused'];

/** Null if it reads the same, or if the new text is not what changed the picture. */
export function textEdit(pair: Pair, oldImage: Image, newImage: Image, items: Pair[]): Draft | null {
  const [old, now] = [contentOf(pair.before), contentOf(pair.after)];
  // A field is named after a label beside it, which reports its own change.
  const isField = isTextInput(pair.before) || pair.before.role === 'AXSlider';
  // A disabled drop-down may hide its choice, which is not the same as showing none.
  const isHidden =
    pair.before.role === 'AXPopUpButton' &&
    !pair.before.descendants.some(isTextInput) &&
    (pair.before.value === null || pair.after.value === null) &&
    (old.value === '' || now.value === '');
  const field = old.value !== now.value && !isHidden ? 'value' : old.name !== now.name && !isField ? 'name' : null;
  if (!field) return null;
  const [before, after] = [old[field], now[field]];
  const [from, to] = [pair.before.box, pair.after.box];
  if (sameSize(from, to) && looksAlike(oldImage, newImage, from, to.x - from.x, to.y - from.y)) return null;
  // A name is not always drawn: an icon has one, and a control that lost its own may show the words still.
  const isUndrawn = field === 'name' && (isIcon(pair.before) || isIcon(pair.after)) && sameSize(from, to);
  const isFramed = isControl(pair.after) && Math.min(to.width, to.height) > 2 * FRAME_PX;
  if (field === 'name' && after === '' && (isUndrawn || inkBox(newImage, isFramed ? grow(to, -FRAME_PX) : to)))
    return null;
  if (isUndrawn && before === '') return null;
  const thing = thingOf(pair.before);
  const caption =
    isBare(before) && isBare(after) && hasTrait(pair.before, 'showsText') ? captionOfValue(pair, items) : undefined;
  return { cause: { type: 'text', thing, before, after, isUndrawn, caption }, rank: RANK.text, areas: areasOf(pair) };
}

/** A figure with no word to say what it counts. */
function isBare(text: string): boolean {
  return /\d/.test(text) && !/\p{L}{4}/u.test(text) && text.length <= MAX_BARE_CHARACTERS;
}

/** The label that stands right before a value in its row, or else just above it, and says the same in both views. */
function captionOfValue({ before: value }: Pair, items: Pair[]): string | undefined {
  const { x, y, width, height } = value.box;
  const others = items.filter(
    ({ before }) => before !== value && before.layer === value.layer && labelOf(before) !== null,
  );
  const [beside] = others
    .filter(
      ({ before: { box } }) =>
        sharesRow(box, { x, y: y + height / 2, width, height: 1 }) && box.x + box.width <= x + FRAME_PX,
    )
    .sort((a, b) => b.before.box.x - a.before.box.x);
  const above = others.filter(
    ({ before: { box } }) => intersect(box, { x, y: y - height, width, height }) && box.y < y,
  );
  const label = beside ?? (above.length === 1 ? above[0] : undefined);
  // One that lies in another part of the window only happens to be level with it.
  const isKin = label?.before.ancestors
    .slice(0, KIN_LEVELS)
    .some((outer) => value.ancestors.slice(0, KIN_LEVELS).includes(outer));
  const text = label && isKin && hasTrait(label.before, 'showsText') ? labelOf(label.before)! : '';
  return /\p{L}/u.test(text) && !isBare(text) && text === labelOf(label!.after)
    ? text.replace(/\s*:\s*$/, '')
    : undefined;
}

/** A slider's or progress bar's position. */
export function valueEdit(pair: Pair): Draft | null {
  const [before, after] = [pair.before.value, pair.after.value];
  if (typeof before !== 'number' || typeof after !== 'number' || before === after) return null;
  if (pair.before.checked !== pair.after.checked || pair.before.selected !== pair.after.selected) return null;
  const thing = thingOf(pair.before);
  return { cause: { type: 'value', thing, before, after }, rank: RANK.state, areas: areasOf(pair) };
}

/** A click gives a button the focus, which must not pass for the cause of its new icon. */
export function faceEdit({ before, after }: Pair, oldImage: Image, newImage: Image): Draft | null {
  const isOnlyFocus =
    before.focused !== after.focused && before.checked === after.checked && before.enabled === after.enabled;
  if (!isOnlyFocus || !sameBox(before.box, after.box) || !hasOtherFace(oldImage, newImage, after.role, after.box))
    return null;
  return { cause: { type: 'look', thing: thingOf(after), part: 'whole' }, rank: RANK.appearance, areas: [after.box] };
}

export function stateEdits(pairs: Pair[]): Draft[] {
  return STATES.flatMap((state) => {
    const groups = groupFlips(
      pairs.filter((pair) => flips(pair, state)),
      state,
    );
    const [turnedOn, turnedOff] = [true, false].map((value) =>
      groups.filter(([pair]) => Boolean(pair!.after[state]) === value),
    ) as [Pair[][], Pair[][]];
    // Choosing one radio button, tab or row lets go of another: one cause.
    const isExclusive = (group: Pair[]): boolean =>
      state === 'selected' || state === 'focused' || (state === 'checked' && group[0]!.before.role === 'AXRadioButton');
    const chosen = turnedOn.find(isExclusive);
    const released = chosen ? turnedOff.filter(isExclusive) : [];
    return groups
      .filter((group) => !released.includes(group))
      .map((group) => stateDraft(group, state, group === chosen ? released.flat() : []));
  });
}

function flips({ before, after }: Pair, state: State): boolean {
  return (
    // An icon or a caption may be paired by its place alone, which another row or button has taken.
    (before.isItem || (before.parent?.twin ?? null) === after.parent) &&
    before[state] !== after[state] &&
    (state === 'enabled' ? before.enabled !== null && after.enabled !== null : Boolean(before[state] || after[state]))
  );
}

/** A disabled panel disables all within it, and a selected row all its cells. Each group lists its items first. */
function groupFlips(flipped: Pair[], state: State): Pair[][] {
  const nodes = new Set(flipped.map((pair) => pair.before));
  const families = groupBy(flipped, ({ before }) => before.parent).filter(
    (family) =>
      state === 'enabled' &&
      family.length >= MIN_PANEL &&
      family.every(({ after }) => after.enabled === family[0]!.after.enabled),
  );
  // Some toolkits do not mark the panel itself.
  const panels = new Set(families.map(([pair]) => pair!.before.parent));
  const groups = groupBy(flipped, ({ before, after }) => {
    const outermost =
      before.ancestors.findLast((outer) => nodes.has(outer) && outer[state] === before[state]) ?? before;
    if (panels.has(outermost.parent)) return outermost.parent;
    return state === 'selected' && outermost.role === 'AXCell' ? `${outermost.box.y} ${after.selected}` : outermost;
  });
  const telling = ({ before }: Pair): number =>
    Number(before.isItem) + Number(before.isItem && labelOf(before) !== null);
  return groups.map((group) => group.sort((a, b) => telling(b) - telling(a) || byPlace(a.before, b.before)));
}

function stateDraft(group: Pair[], state: State, released: Pair[]): Draft {
  const { before, after } = group[0]!;
  const isOn = Boolean(after[state]);
  const items = group.map((pair) => pair.before).filter((node) => node.isItem);
  const subject = groupOf(state === 'enabled' && items.length > 1 ? items : [before]);
  const isChoice = state === 'checked' || (state === 'selected' && hasRole(before, 'AXTab', 'AXRadioButton'));
  // A focused list or page changes little more than its outline, so it must not take the pixels inside it.
  // Nor must a page that passes for a tab.
  const isLarge = ({ before: outer }: Pair): boolean =>
    outer.descendants.some(
      (inner) =>
        inner.isItem &&
        (state === 'focused' || (state === 'selected' && outer.role === 'AXTab' && containsBox(outer.box, inner.box))),
    );
  return {
    cause: { type: 'state', ...subject, state, isOn, insteadOf: released[0] && thingOf(released[0].before) },
    rank: state === 'focused' ? RANK.focus : isChoice ? RANK.choice : RANK.state,
    // Ticking one box may have cleared another.
    weight: Number(isChoice && isOn),
    areas: [...group, ...released].filter((pair) => !isLarge(pair)).flatMap(areasOf),
  };
}

export function areasOf({ before, after }: Pair): Box[] {
  return [before.box, after.box];
}
