import { type Box, boxOf, grow, intersect, roundOutward, union } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { hasRole } from '../elements/roles.ts';
import type { Image } from '../image/image.ts';
import { colourAt, distance, type Rgb, rimColour } from './colours.ts';
import { holds, isText, overlapOf, type Part, type Side, shareInside } from './part.ts';
import { MARK_CONTRAST } from './shapes.ts';
import { ICON_LETTERS, keyOf, wordsOf } from './texts.ts';

// What an icon or a logo shows is not compared. The app's tree says where they are.

/** Anything smaller is found as one mark anyway. */
const MIN_PICTURE_POINTS = 48;
/** The flat patches of a drawing end at most this far inside its outline. */
const OUTLINE_POINTS = 10;

/** Flags the app's icons. A large picture falls into boxes and marks, which become one part on each side. */
export function gatherArtwork(mock: Side, app: Side, nodes: Node[]): void {
  for (const node of nodes.filter((one) => hasRole(one, 'AXImage'))) {
    const place = grow(node.box, 2);
    const isBackdrop = nodes.some((other) => other !== node && other.isItem && holds(node.box, other.box));
    const pieces = app.parts.filter((part) => shareInside(part.box, place) > 0.9 && isDrawing(part, app));
    if (isBackdrop || pieces.length === 0) continue;
    for (const piece of pieces) piece.isArtwork = true;
    const drawn = pieces.map(({ box }) => box).reduce(union);
    if (Math.min(drawn.width, drawn.height) < MIN_PICTURE_POINTS) continue;
    const whole = Object.assign(gathered(app, pieces), { node });
    const theirs = mock.parts.filter(
      (part) =>
        shareInside(part.box, grow(whole.box, OUTLINE_POINTS)) > 0.5 &&
        isDrawing(part, mock) &&
        // The card that the picture stands on.
        !app.parts.some(
          (other) =>
            other !== whole &&
            overlapOf(other.box, part.box) > overlapOf(whole.box, part.box) + 0.1 &&
            holds(other.box, whole.box),
        ),
    );
    if (theirs.length > 0) gathered(mock, theirs);
  }
}

function isDrawing(part: Part, { parts }: Side): boolean {
  const isLabel = (one: Part): boolean => isText(one) && keyOf(wordsOf(one)).length > ICON_LETTERS;
  return !isLabel(part) && !parts.some((other) => isLabel(other) && holds(part.box, other.box));
}

/** Puts one mark in the pieces' place. */
function gathered(side: Side, pieces: Part[]): Part {
  const inner = roundOutward(pieces.map(({ box }) => box).reduce(union));
  const ground = rimColour(side.image, grow(inner, OUTLINE_POINTS));
  const box = outlineOf(side.image, inner, ground);
  const whole: Part = { kind: 'mark', box, colour: pieces[0]!.colour, ground, isArtwork: true };
  side.parts = [...side.parts.filter((part) => !pieces.includes(part)), whole];
  return whole;
}

/** Each side goes out as far as the first line with nothing on it. */
function outlineOf(image: Image, inner: Box, ground: Rgb): Box {
  const { x, y, width, height } = inner;
  const isDrawn = (line: Box): boolean =>
    Array.from({ length: Math.max(line.width, line.height) }, (_, at) =>
      line.width > 1 ? colourAt(image, line.x + at, line.y) : colourAt(image, line.x, line.y + at),
    ).some((colour) => distance(colour, ground) >= MARK_CONTRAST);
  const lines = [
    (out: number): Box => ({ x: x - out, y, width: 1, height }),
    (out: number): Box => ({ x: x + width - 1 + out, y, width: 1, height }),
    (out: number): Box => ({ x, y: y - out, width, height: 1 }),
    (out: number): Box => ({ x, y: y + height - 1 + out, width, height: 1 }),
  ].map((lineAt) => {
    let out = 0;
    while (out < OUTLINE_POINTS && isDrawn(lineAt(out + 1))) out++;
    return lineAt(out);
  });
  return intersect(lines.reduce(union), boxOf(image)) ?? inner;
}
