import { type Box, boxOf, grow, intersect } from '../../base/geometry.ts';
import { createImage, crop, type Image, pixelWords } from '../../core/image/image.ts';
import { resize } from '../../core/image/resize.ts';
import type { Label } from '../../core/writing/labels.ts';
import { contrast } from '../../core/writing/marks.ts';
import { spacingsOf } from './spaces.ts';

const LETTER_HEIGHT_PX = 26;
const MARGIN_PX = 20;
// Tesseract refuses an image with a side over 32,767.
const MAX_STRIP_WIDTH_PX = 30_000;
const SHEET_HEIGHT_PX = 3000;

/** A label redrawn the way tesseract likes text: black on white, at the size of print. */
export interface Strip {
  /** Where it came from, in the image. */
  source: Box;
  /** Where it lies on its sheet. */
  place: Box;
  /** The source, black on white. */
  ink: Image;
  /** The source's columns, in the order in which they are drawn. */
  columns: number[];
}

/** Strips one under another, as a grey PGM file. */
export interface Sheet {
  strips: Strip[];
  file: Buffer;
}

/** Made one at a time, so that a screen full of text is never held enlarged all at once. */
export function planSheets(image: Image, labels: Label[]): (() => Promise<Sheet>)[] {
  const sheets: Strip[][] = [];
  let y = Infinity;
  for (const { box, letterHeight } of labels) {
    const source = intersect(grow(box, 1), boxOf(image))!;
    const ink = blackOnWhite(crop(image, source));
    if (y > SHEET_HEIGHT_PX) {
      sheets.push([]);
      y = MARGIN_PX;
    }
    for (const columns of spacingsOf(ink, letterHeight)) {
      const zoom = Math.min(LETTER_HEIGHT_PX / letterHeight, MAX_STRIP_WIDTH_PX / columns.length);
      const place = { x: MARGIN_PX, y, width: Math.ceil(columns.length * zoom), height: Math.ceil(ink.height * zoom) };
      sheets.at(-1)!.push({ source, place, ink, columns });
      y += place.height + MARGIN_PX;
    }
  }
  return sheets.map((strips) => () => drawSheet(strips));
}

async function drawSheet(strips: Strip[]): Promise<Sheet> {
  const width = Math.max(...strips.map(({ place }) => place.x + place.width)) + MARGIN_PX;
  const height = Math.max(...strips.map(({ place }) => place.y + place.height)) + MARGIN_PX;
  const grey = Buffer.alloc(width * height, 255);
  for (const { place, ink, columns } of strips) {
    const spaced = createImage({ width: columns.length, height: ink.height });
    const [words, inkWords] = [pixelWords(spaced), pixelWords(ink)];
    for (let y = 0; y < ink.height; y++)
      for (const [x, column] of columns.entries()) words[y * columns.length + x] = inkWords[y * ink.width + column]!;
    const { data } = await resize(spaced, place);
    for (let y = 0, from = 0; y < place.height; y++) {
      const row = (place.y + y) * width + place.x;
      for (let x = 0; x < place.width; x++, from += 4) grey[row + x] = data[from]!;
    }
  }
  return { strips, file: Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), grey]) };
}

/** Ink is whatever differs from the commonest colour, so dark themes, selections and dimmed text come out alike. */
function blackOnWhite(label: Image): Image {
  const words = pixelWords(label);
  const counts = new Map<number, number>();
  let paper = 0;
  for (let index = 0; index < words.length; index++) {
    const x = index % label.width;
    const y = Math.floor(index / label.width);
    if (x > 0 && y > 0 && x < label.width - 1 && y < label.height - 1) continue;
    counts.set(words[index]!, (counts.get(words[index]!) ?? 0) + 1);
    if (counts.get(words[index]!)! > counts.get(words[paper]!)!) paper = index;
  }
  const ink = new Uint8Array(words.length);
  for (let index = 0; index < ink.length; index++) ink[index] = contrast(label.data, index * 4, paper * 4);
  const darkest = Math.max(1, ink.toSorted()[Math.floor(ink.length * 0.98)]!);
  const result = createImage(label);
  const shades = pixelWords(result);
  for (let index = 0; index < ink.length; index++)
    shades[index] = 0xff000000 + 0x010101 * Math.round(255 * Math.max(0, 1 - ink[index]! / darkest));
  return result;
}
