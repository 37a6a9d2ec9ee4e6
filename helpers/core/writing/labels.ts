import { type Box, containsBox, union } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import { findMarks, isWalled, type Mark } from './marks.ts';

const MIN_LETTER_HEIGHT_PX = 6;
/** The widest space inside a label, in letter heights. A terminal's is nearly one. */
const WORD_GAP = 1.1;
/** No line of text is this much taller than its tallest letter. */
const TANGLE_SHARE = 1.6;

/** Marks that stand in a row, close enough to be read together. */
export interface Label {
  box: Box;
  /** The usual height of its taller letters. */
  letterHeight: number;
  /** Letters that touch count as one. */
  letters: number;
}

interface Row {
  box: Box;
  /** The marks tall enough to be letters, from the left. */
  letters: Mark[];
}

export function findLabels(image: Image): Label[] {
  const sorted = findMarks(image).sort((a, b) => a.x - b.x || b.width - a.width);
  const rows = formRows(image, sorted);
  const [strays, giants] = [new Set(rows.flatMap(findStrays)), new Set(rows.flatMap(findGiants))];
  return [sorted.filter((mark) => !giants.has(mark)), sorted.filter((mark) => giants.has(mark))]
    .flatMap((marks) =>
      formRows(
        image,
        marks.filter((mark) => !strays.has(mark)),
      ),
    )
    .map(({ box, letters }) => ({ box, letterHeight: heightAt(0.7, letters), letters: letters.length }));
}

function heightAt(share: number, letters: Mark[]): number {
  return letters.map(({ height }) => height).sort((a, b) => a - b)[Math.floor(letters.length * share)]!;
}

/** Tall icons can tie the lines above and below them into one row. They then get rows of their own. */
function findGiants({ box, letters }: Row): Mark[] {
  const usual = heightAt(0.5, letters);
  const isTangle = box.height > TANGLE_SHARE * Math.max(...letters.map(({ height }) => height));
  return isTangle ? letters.filter(({ height }) => height > 2 * usual) : [];
}

function formRows(image: Image, marks: Mark[]): Row[] {
  const rows: Row[] = [];
  let open: Row[] = [];
  for (const mark of marks) {
    open = open.filter(({ box }) => mark.x - right(box) <= 3 * box.height + MIN_LETTER_HEIGHT_PX);
    const letters = mark.height >= MIN_LETTER_HEIGHT_PX ? [mark] : [];
    const [row, ...others] = open
      .filter(({ box }) => belongTogether(box, mark) && !isWalled(image, gapBetween(box, mark)))
      .sort((a, b) => overlap(b.box, mark) - overlap(a.box, mark));
    if (!row) {
      rows.push({ box: mark, letters });
      open.push(rows.at(-1)!);
      continue;
    }
    row.box = union(row.box, mark);
    row.letters.push(...letters);
    // A dot or a quotation mark may have opened a row of its own before its letter came.
    for (const other of others.filter((candidate) => letters.length > 0 && candidate.letters.length === 0)) {
      row.box = union(row.box, other.box);
      open.splice(open.indexOf(other), 1);
    }
  }
  return rows.filter(({ letters }) => letters.length > 0);
}

/** The icons, check boxes, carets and dividers in a row, with what they hold. They stick out from its letters. */
function findStrays({ letters }: Row): Mark[] {
  const whole: Mark[] = [];
  for (const mark of letters) if (whole.length === 0 || !containsBox(whole.at(-1)!, mark)) whole.push(mark);
  const standsAlone = (index: number): boolean => {
    const [before, mark, after] = [whole[index - 1], whole[index]!, whole[index + 1]];
    return (
      Math.min(before ? mark.x - right(before) : Infinity, after ? after.x - right(mark) : Infinity) >=
      mark.height * 0.2
    );
  };
  const isThin = ({ width, height }: Box): boolean => width <= height / 4;
  const suspects = whole.filter(
    (mark, index) => isThin(mark) || (Math.abs(mark.width / mark.height - 1) <= 0.25 && standsAlone(index)),
  );
  const text = whole.filter((mark) => !suspects.includes(mark));
  if (text.length === 0) return [];
  const tallest = Math.max(...text.map(({ height }) => height));
  const baseline = Math.min(...text.filter(({ height }) => height > tallest / 2).map(bottom));
  const ascent = baseline - Math.min(...text.map(({ y }) => y));
  const hangsBelow = (mark: Mark): boolean =>
    mark.height >= tallest * (isThin(mark) ? 1.45 : 1.1) && bottom(mark) - baseline >= mark.height * 0.07;
  const isCheckBox = (mark: Mark): boolean => mark.isBoxy && !isThin(mark) && mark.height >= ascent * 1.1;
  const strays = suspects.filter((mark) => hangsBelow(mark) || isCheckBox(mark));
  return letters.filter((mark) => strays.some((stray) => containsBox(stray, mark)));
}

function belongTogether(row: Box, mark: Box): boolean {
  const [low, tall] = [Math.min(row.height, mark.height), Math.max(row.height, mark.height)];
  const gap = mark.x - right(row);
  const isAccent =
    low <= tall * 0.45 && gap <= 1 && overlap(row, mark) >= -tall * 0.2 && Math.min(row.width, mark.width) <= tall;
  if (isAccent) return true;
  // A letter beside something much taller is a label beside an icon.
  if (low >= MIN_LETTER_HEIGHT_PX && tall > low * 2.2 && gap > low * 0.5 && mark.height === tall) return false;
  return overlap(row, mark) >= low * 0.5 && gap <= tall * WORD_GAP;
}

function gapBetween(row: Box, mark: Box): Box {
  return { ...row, x: right(row), width: mark.x - right(row) };
}

/** Of their heights; negative for the distance between them. */
function overlap(a: Box, b: Box): number {
  return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y);
}

function right(box: Box): number {
  return box.x + box.width;
}

function bottom(box: Box): number {
  return box.y + box.height;
}
