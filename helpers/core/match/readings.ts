import { type Box, union } from '../../base/geometry.ts';
import { textsOf } from '../elements/text.ts';
import { gapBetween, type Part, type Side, shareInside } from './part.ts';
import { isBlank } from './presence.ts';
import { keyOf, readAlike, wordsOf } from './texts.ts';

/** OCR may lose the end of a text that touches a border, or take in an icon beside it. Neither is another wording. */
export function completeReadings(own: Part, mock: Side, app: Side): void {
  const twin = own.twin!;
  if (!own.writing || (twin.writing && readAlike(own.writing, twin.writing))) return;
  const said = twin.node ? [...textsOf(twin.node), twin.node.placeholder ?? ''] : [];
  const told = said.find((text) => keyOf(text) === keyOf(own.writing!.text));
  if (!twin.writing) {
    // Something of that size is drawn there, and the tree says what.
    if (told)
      Object.assign(twin, { kind: 'text', writing: { ...own.writing, told, isJoined: true }, colour: own.colour });
    return;
  }
  const [short, long] = [own, twin].sort((a, b) => keyOf(wordsOf(a)).length - keyOf(wordsOf(b)).length) as [Part, Part];
  const [part, whole] = [keyOf(wordsOf(short)), keyOf(wordsOf(long))];
  if (!whole.startsWith(part) && !whole.endsWith(part)) return;
  const side = short === own ? mock : app;
  const { image, parts } = side;
  const width = Math.max(short.box.height, (short.box.width * (whole.length - part.length)) / part.length);
  const rest: Box = {
    ...short.box,
    width,
    x: whole.startsWith(part) ? short.box.x + short.box.width + 1 : short.box.x - width - 1,
  };
  const far = { ...rest, width: width / 2, x: rest.x + (whole.startsWith(part) ? width / 2 : 0) };
  const isOther = parts.some(
    (other) => other !== short && other.twin && other.kind === 'text' && shareInside(far, other.box) > 0,
  );
  if (isOther || isBlank(image, far)) return;
  const isLost = (other: Part): boolean =>
    !other.twin &&
    gapBetween(other.box, rest) === 0 &&
    (other.writing ? whole.includes(keyOf(wordsOf(other))) : other.kind === 'mark');
  side.parts = parts.filter((other) => !isLost(other));
  short.box = union(short.box, rest);
  Object.assign(short.writing!, short === twin && told ? { told, isJoined: true } : { isSure: false });
  if (short === twin && told) short.isSample = false;
}
