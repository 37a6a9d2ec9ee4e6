import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, grow, sameBox, union } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { isControl, scrolls } from '../elements/roles.ts';
import type { Image } from '../image/image.ts';
import { glyphBoxes, inkedShare, inkIn } from '../writing/ink.ts';
import type { Label } from '../writing/labels.ts';
import type { Evidence, Flaw, Rule, Shown } from './evidence.ts';
import { isInList, isMadeOfCaps, isReadable, lettersOf, nameOf, readIn } from './evidence.ts';

/** An average letter's width, in heights of a tall one. Narrow fonts have less, so OCR has the last word. */
const LETTER_WIDTH = 0.72;
const MAX_READ = 16;
const MIN_LOST_LETTERS = 2;
const EDGE_POINTS = { label: 3, control: 7 };
const MAX_PADDING_POINTS = 18;
const MIN_LINE_POINTS = 10;
const BORDER_POINTS = 2;
/** A full stop in the largest usual font. */
const DOT_POINTS = 4;
/** No usual font fits a letter in less. */
const LETTER_POINTS = 5.5;

type Sign = 'ellipsis' | 'dots' | 'short' | 'squashed';

export const textClipped: Rule = {
  needsTree: true,
  wantsRead: (evidence) =>
    suspects(evidence).map(({ shown: { node, box } }) =>
      isControl(node) ? grow(box, -Math.round(BORDER_POINTS * evidence.scale)) : box,
    ),
  find: (evidence) =>
    suspects(evidence).flatMap(({ shown, sign }): Flaw[] => {
      const { item, text, box } = shown;
      const part = readPart(evidence, shown);
      const isWhole = isReadable(text) && readIn(evidence, box).includes(lettersOf(text));
      // A control's name may say more than it draws, so there the cut must run through a word.
      const isBriefer = isControl(shown.node) ? part?.endsWord || standsFree(evidence, box) : hasRoomFor(shown);
      if (isWhole || (sign === 'short' && (!part || isBriefer || drawsTheRest(evidence, shown)))) return [];
      const where =
        sign === 'squashed'
          ? ' at the top or bottom'
          : sign === 'dots'
            ? ', showing only "…"'
            : part?.isStart
              ? ` after ${quoted(part.text)}`
              : part
                ? `, showing only ${quoted(part.text)}`
                : '';
      // Tabs, titles and paths are shortened by design.
      const isByDesign =
        item.role === 'AXTab' ||
        evidence.layers.some(({ title }) => title.includes(text)) ||
        /[/\\]\S*[/\\]/.test(text) ||
        shown.node.ancestors.some(({ role, native_role }) => role === 'AXPopUpButton' || native_role === 'status bar');
      return [
        {
          severity: isByDesign ? 'warning' : 'error',
          summary: `${nameOf(item, text)} is cut off${where}`,
          element: item,
          box,
        },
      ];
    }),
};

function suspects({ image, scale, texts }: Evidence): { shown: Shown; sign: Sign }[] {
  const found = texts.flatMap((shown) => {
    const { node, text, box, rows } = shown;
    const isScrolledOut = !sameBox(box, node.extent) && node.ancestors.some(scrolls);
    // A paragraph's runs are examined one by one, as some may be for screen readers alone.
    const hasRuns = node.role === 'AXGroup' && texts.some((other) => other.node.parent === node);
    if (isInList(node) || isScrolledOut || hasRuns || isMadeOfCaps(node) || lettersOf(text).length < 3) return [];
    const sign = (name: Sign, fill: number) => [{ shown, sign: name, fill }];
    if (isSquashed(image, shown, scale)) return sign('squashed', 0);
    // Letters that run into a button's border are not found as a row.
    const isCrowded =
      isControl(node) &&
      isReadable(text) &&
      box.width > 2 * box.height &&
      box.height > 4 * BORDER_POINTS * scale &&
      box.width < LETTER_POINTS * scale * text.length;
    if (isOnlyDots(image, shown, scale)) return sign('dots', 0);
    if (rows.length === 0) return isCrowded ? sign('short', 1) : [];
    if (rows.reduce((count, row) => count + countEllipses(image, row), 0) > (text.match(/…|\.\.\./g)?.length ?? 0))
      return sign('ellipsis', 0);
    const fill =
      rows.reduce((letters, row) => letters + row.box.width / row.letterHeight, 0) / (LETTER_WIDTH * text.length);
    const ink = rows.map((row) => row.box).reduce(union);
    const reachesEdge =
      Math.min(box.x + box.width - ink.x - ink.width, isControl(node) ? ink.x - box.x : Infinity) <=
      EDGE_POINTS[isControl(node) ? 'control' : 'label'] * scale;
    return (isReadable(text) && (reachesEdge ? fill < 1 : fill < 0.7 && !isControl(node))) || isCrowded
      ? sign('short', fill)
      : [];
  });
  return found.sort((a, b) => a.fill - b.fill).slice(0, MAX_READ);
}

/** Whether the box would hold the whole text on one line in any font, so that OCR has only missed a word. */
function hasRoomFor({ text, box, rows }: Shown): boolean {
  return !text.includes('\n') && rows.some(({ letterHeight }) => 2 * letterHeight * text.length < box.width);
}

/** Whether enough is written beside what OCR read to be the letters that it lacks. It often drops a short last word. */
function drawsTheRest(evidence: Evidence, { node, text, box }: Shown): boolean {
  const read = readBoxIn(evidence, box);
  // A control's border or icon would pass for letters.
  if (!read || isControl(node)) return false;
  const lost = lettersOf(text).length - readIn(evidence, box).length;
  const rest = glyphBoxes(inkIn(evidence.image, box), 0.4).filter(({ x }) => box.x + x >= read.x + read.width);
  return rest.length >= Math.max(1, lost) && rest.reduce(union).width >= lost * LETTER_WIDTH * read.height;
}

function readBoxIn({ lines }: Evidence, box: Box): Box | undefined {
  const read = lines?.flatMap(({ bounds }) => (containsPoint(box, centre(bounds)) ? bounds : [])) ?? [];
  return read.length > 0 ? read.reduce(union) : undefined;
}

/** Whether what was read in a control leaves more room at both its ends than any theme pads it by. */
function standsFree(evidence: Evidence, box: Box): boolean {
  const ink = readBoxIn(evidence, box) ?? box;
  return Math.min(ink.x - box.x, box.x + box.width - ink.x - ink.width) > MAX_PADDING_POINTS * evidence.scale;
}

/** A box too low for a line of text, with letters running into its edge. */
function isSquashed(image: Image, { node, box }: Shown, scale: number): boolean {
  if (
    node.role !== 'AXStaticText' ||
    box.height >= MIN_LINE_POINTS * scale ||
    box.height < 4 * scale ||
    box.width < 3 * box.height
  )
    return false;
  const ink = inkIn(image, box);
  return (
    glyphBoxes(ink, 0.4).length >= 3 &&
    [0, ink.height - 1].some((y) => inkedShare(ink, { x: 0, y, width: ink.width, height: 1 }, 0.4) > 0.05)
  );
}

/** A label with no room for a single letter. A button may draw dots as its icon. */
function isOnlyDots(image: Image, { node, box, rows }: Shown, scale: number): boolean {
  if (node.role !== 'AXStaticText' || rows.some((row) => row.box.width > 6 * DOT_POINTS * scale)) return false;
  const glyphs = glyphBoxes(inkIn(image, box), 0.4);
  return (
    glyphs.length === 3 &&
    glyphs.every(({ y, width, height }) => Math.max(width, height) <= DOT_POINTS * scale && y === glyphs[0]!.y)
  );
}

/** Three dots in a row on the baseline. */
function countEllipses(image: Image, { box, letterHeight }: Label): number {
  const ink = inkIn(image, { ...box, width: box.width + letterHeight });
  const isDot = ({ y, width, height }: Box): boolean =>
    Math.max(width, height) <= Math.max(2, 0.3 * letterHeight) + 1 && y > ink.height * 0.4;
  const glyphs = glyphBoxes(ink, 0.4);
  return (
    glyphs
      .map((glyph) => (isDot(glyph) ? '.' : 'x'))
      .join('')
      .match(/\.{3,}/g)?.length ?? 0
  );
}

/** The part of the text that OCR read, if it is a run of it with some letters lost. A letter at the cut may be misread. */
function readPart(
  evidence: Evidence,
  { text, box }: Shown,
): { text: string; isStart: boolean; endsWord: boolean } | null {
  const [whole, read] = [lettersOf(text), readIn(evidence, box)];
  if (read.length < 3 || whole.length - read.length < MIN_LOST_LETTERS) return null;
  const run = [read, read.slice(0, -1), read.slice(1), read.slice(1, -1), read.slice(0, -2)].find(
    (part) => part.length >= 3 && whole.includes(part),
  );
  if (!run) return null;
  const characters = [...text];
  const indexAfter = (letters: number): number =>
    characters.findIndex((_, index) => lettersOf(characters.slice(0, index + 1).join('')).length >= letters) + 1;
  const first = whole.indexOf(run);
  const [start, end] = [first === 0 ? 0 : indexAfter(first), indexAfter(first + run.length)];
  const isBreak = (at: number): boolean => !/^[\p{L}\p{N}]{2}$/u.test(characters.slice(at - 1, at + 1).join(''));
  return {
    text: characters.slice(start, end).join('').trim(),
    isStart: first === 0,
    endsWord: isBreak(end) && (start === 0 || isBreak(start)),
  };
}
