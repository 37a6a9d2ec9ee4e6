import { createHash } from 'node:crypto';
import type { Box } from '../../base/geometry.ts';
import { boxOf, centre, containsPoint, grow, intersect, translate } from '../../base/geometry.ts';
import type { Line } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import { createImage, crop, fillBox, paste } from '../image/image.ts';
import { findLabels } from '../writing/labels.ts';
import type { Sheet } from './film.ts';
import { boxOfCells, changedCells, imageOf } from './film.ts';

/** The tallest line of text that is looked for whole. */
const MAX_LINE_PX = 64;
/** Room around a label on a page, in which its own background goes on. */
const MARGIN_PX = 6;
const PAGE_HEIGHT_PX = 2000;

/** A row of marks that may be writing. Two with one key are the same pixels. */
export interface Writing {
  key: string;
  box: Box;
  letters: number;
  /** With a pixel of its background all round. */
  image: Image;
}

/** The writing that touches a box. */
export function writingAt(sheet: Sheet, box: Box): Writing[] {
  const part = intersect({ ...grow(box, MAX_LINE_PX), x: 0, width: sheet.width }, boxOf(sheet));
  if (!part) return [];
  const image = imageOf(sheet, part);
  return findLabels(image).flatMap((label) => {
    const placed = translate(label.box, part.x, part.y);
    if (!intersect(placed, box)) return [];
    const own = crop(image, intersect(grow(label.box, 1), boxOf(image))!);
    const key = `${own.width} ${createHash('sha1').update(own.data).digest('base64')}`;
    return { key, box: placed, letters: label.letters, image: own };
  });
}

/** Finds the writing on sheets, and looks again only at the rows in which a sheet differs from the last. */
export class WritingFinder {
  private readonly found: Map<Sheet, Writing[]> = new Map();
  private last: Sheet[] = [];

  in(sheet: Sheet): Writing[] {
    if (!this.found.has(sheet)) this.found.set(sheet, this.find(sheet));
    this.last = [sheet, ...this.last.filter(({ width }) => width !== sheet.width)];
    return this.found.get(sheet)!;
  }

  private find(sheet: Sheet): Writing[] {
    const known = this.last.find(({ width, height }) => width === sheet.width && height === sheet.height);
    const cells = known && changedCells(known, sheet);
    if (cells?.length === 0) return this.found.get(known!)!;
    const changed = cells ? { ...grow(boxOfCells(cells, sheet), 1), x: 0, width: sheet.width } : boxOf(sheet);
    const fresh = writingAt(sheet, changed);
    const kept = known ? this.found.get(known)!.filter(({ box }) => !intersect(box, changed)) : [];
    return [...kept, ...fresh].sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  }
}

/** What was read in a piece of writing. With no text, its confidence is 0. */
export type Read = Pick<Line, 'text' | 'confidence'>;

/** Reads each distinct piece once, many to a page, as starting OCR costs more than a line does. */
export async function readWriting(
  pieces: Writing[],
  read: (page: Image) => Promise<Line[]>,
): Promise<Map<string, Read>> {
  const pages: { piece: Writing; place: Box }[][] = [];
  let y = Infinity;
  for (const piece of new Map(pieces.map((piece) => [piece.key, piece])).values()) {
    if (y > PAGE_HEIGHT_PX) [pages[pages.length], y] = [[], 0];
    const place = { x: 0, y, width: piece.image.width + 2 * MARGIN_PX, height: piece.image.height + 2 * MARGIN_PX };
    pages.at(-1)!.push({ piece, place });
    y += place.height;
  }
  const readings = new Map<string, Read>();
  for (const slots of pages) {
    const { y: top, height } = slots.at(-1)!.place;
    const page = createImage({ width: Math.max(...slots.map(({ place }) => place.width)), height: top + height });
    for (const { piece, place } of slots) {
      const [red, green, blue] = piece.image.data;
      fillBox(page, { ...place, width: page.width }, [red!, green!, blue!, 255]);
      paste(page, piece.image, { x: MARGIN_PX, y: place.y + MARGIN_PX });
    }
    const lines = await read(page);
    for (const { piece, place } of slots) {
      const own = lines.filter(({ bounds }) => containsPoint(place, centre(bounds)));
      readings.set(piece.key, {
        text: own.map(({ text }) => text).join(' '),
        confidence: own.length > 0 ? Math.min(...own.map(({ confidence }) => confidence)) : 0,
      });
    }
  }
  return readings;
}
