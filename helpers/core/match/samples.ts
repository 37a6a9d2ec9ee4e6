import type { Box } from '../../base/geometry.ts';
import { grow } from '../../base/geometry.ts';
import { type Node, sharesRow } from '../elements/nodes.ts';
import { hasRole, hasTrait, isControl, isField } from '../elements/roles.ts';
import { distance } from './colours.ts';
import { holds, isText, MAX_CONTROL_HEIGHT, medianOf, type Part, type Side, shareInside } from './part.ts';
import { keyOf, wordsOf } from './texts.ts';

// Which texts are data, and so may differ. Menus and forms are often lists too, and theirs may not.

/** A placeholder stands out less than this share of the usual text does. */
const PALE = 0.7;

/** Where the app shows rows of data. */
export function dataLists(nodes: Node[], mock: Side, app: Side): Box[] {
  const drawn = new Set(mock.parts.filter(isText).map((part) => keyOf(wordsOf(part))));
  return nodes.flatMap((list) => {
    if (!hasTrait(list, 'list') || list.ancestors.some(isControl)) return [];
    const headings = list.descendants.filter((node) => isHeading(node, list));
    const top = Math.max(list.box.y, ...headings.map(({ box }) => box.y + box.height));
    const body = { ...list.box, y: top, height: list.box.y + list.box.height - top };
    const texts = app.parts.filter((part) => isText(part) && holds(body, part.box));
    const known = texts.filter((part) => drawn.has(keyOf(wordsOf(part)))).length;
    const isForm = list.descendants.some(
      (node) => isField(node) || (isControl(node) && known > texts.length / 2 && !headings.includes(node)),
    );
    const rows = list.children.filter((row) => texts.some(({ box }) => holds(grow(row.box, 2), box)));
    const hasRecords = headings.length > 0 || (rows.length > 0 && texts.length >= 2 * rows.length);
    return !isForm && body.height > 0 && (hasRecords || known < texts.length / 2 || texts.length === 0) ? body : [];
  });
}

/** The first row of a table, where its cells are of another kind than the rest. */
function isHeading(node: Node, list: Node): boolean {
  const isAtTop = sharesRow(node.box, { ...list.box, height: 8 }) && node.box.height < list.box.height / 2;
  return (
    isAtTop &&
    hasRole(list, 'AXTable', 'AXOutline') &&
    (hasRole(node, 'AXButton') || /header/.test(node.native_role ?? ''))
  );
}

/** Marks the app's parts that are a list's rows or a field's value. */
export function markAppSamples({ parts }: Side, lists: Box[]): void {
  for (const part of parts) {
    const { node } = part;
    const isValue = isText(part) && node && isField(node) && !isCaption(part, node);
    part.isSample = Boolean(isValue) || lists.some((list) => isRowOf(list, part.box));
  }
}

/** Likewise for the mock-up, once its parts are paired. `placeOf` gives a box's place in the app. */
export function markMockSamples(mock: Side, app: Side, lists: Box[], nodes: Node[], placeOf: (box: Box) => Box): void {
  const contrastOf = ({ colour, ground }: Part): number => distance(colour, ground);
  const usual = medianOf(mock.parts.filter(isText).map(contrastOf)) ?? 0;
  const fields = nodes.filter(isField);
  const frames = mock.parts.filter(({ twin }) => twin && lists.some((list) => isSameFrame(list, twin.box)));
  for (const part of mock.parts) {
    const place = part.twin?.box ?? placeOf(part.box);
    const field = isText(part) ? fields.find(({ box }) => shareInside(place, box) > 0.7) : undefined;
    // The mock-up may fill in a field that the app leaves empty, but a placeholder is a label.
    const isValue =
      field && contrastOf(part) >= PALE * usual && (!part.twin?.writing || wordsOf(part.twin) === field.placeholder);
    const isListed =
      lists.some((list) => isRowOf(list, place)) ||
      frames.some(({ box, twin }) => isRowOf(box, part.box) && isInBody(part, box, twin!.box, lists));
    part.isSample = part.twin?.isSample || Boolean(isValue) || (!part.twin && isListed);
  }
  for (const list of lists.filter((one) => loneButtons(app, one).length === 0))
    for (const button of loneButtons(mock, list))
      for (const part of mock.parts) if (part === button || holds(button.box, part.box)) part.isSample = false;
}

/** A small box with a label, and with nothing else in its row, is neither a row of the list nor a badge in one. */
function loneButtons({ parts }: Side, list: Box): Part[] {
  const listed = parts.filter(({ box, isSample }) => isSample && holds(list, box));
  return listed.filter(({ kind, box }) => {
    if (kind !== 'box' || box.width > list.width / 2 || box.height > MAX_CONTROL_HEIGHT) return false;
    const row = listed.filter((other) => other.box !== box && sharesRow(other.box, box));
    return row.some(isText) && row.every((other) => holds(box, other.box));
  });
}

/** OCR may read two full cells as one text, which then begins or ends where neither of the other side's does. */
export function unpairRunOnCells(mock: Side, app: Side): void {
  const runsOn = (part: Part, { parts }: Side): boolean =>
    parts.some(
      (other) => isText(other) && other.isSample && !other.twin && shareInside(other.box, grow(part.box, 4)) > 0.5,
    );
  for (const part of mock.parts.filter((one) => isText(one) && one.isSample)) {
    const { twin } = part;
    if (twin && (runsOn(twin, mock) || runsOn(part, app))) part.twin = twin.twin = undefined;
  }
}

function isInBody({ box }: Part, frame: Box, theirs: Box, lists: Box[]): boolean {
  return box.y - frame.y >= lists.find((list) => isSameFrame(list, theirs))!.y - theirs.y - 2;
}

function isSameFrame(list: Box, box: Box): boolean {
  return shareInside(list, box) > 0.9 && shareInside(box, list) > 0.6;
}

function isRowOf(list: Box, box: Box): boolean {
  return shareInside(box, grow(list, 2)) > 0.8 && shareInside(list, box) < 0.8;
}

function isCaption(part: Part, { name, placeholder, value }: Node): boolean {
  const key = keyOf(wordsOf(part));
  const isValue = value !== null && keyOf(String(value)) === key;
  return !isValue && [name, placeholder].some((text) => text && keyOf(text) === key);
}
