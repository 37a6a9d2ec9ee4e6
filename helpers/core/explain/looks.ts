import { area, type Box, boxOf, containsBox, grow, intersect, translate } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { contentOf } from '../elements/nodes.ts';
import { hasTrait, isControl, isTextInput } from '../elements/roles.ts';
import { magnitude } from '../image/compare.ts';
import { type Image, pixelWords } from '../image/image.ts';

// Colours and likeness are judged from a sample, so that a huge area costs no more than a small one.
const SAMPLES = 4000;
/** Below this, two colours pass for the same: gradients and shadows shift by a few levels when a thing moves. */
export const FAINT = 24;
const MIN_KEPT_EDGES = 0.95;
const MIN_KEPT_FACE = 0.5;
const BORDER_PX = 4;

/** The commonest colour just outside a box: the background that the things in it stand on. */
export function surroundingColour(image: Image, box: Box): number {
  const ring = intersect(grow(box, 1), boxOf(image))!;
  const words = pixelWords(image);
  const [right, bottom] = [ring.x + ring.width - 1, ring.y + ring.height - 1];
  const colours: number[] = [];
  for (let x = ring.x; x <= right; x++)
    colours.push(words[ring.y * image.width + x]!, words[bottom * image.width + x]!);
  for (let y = ring.y; y <= bottom; y++)
    colours.push(words[y * image.width + ring.x]!, words[y * image.width + right]!);
  return commonest(colours)!.value;
}

export function mainColour(image: Image, box: Box): number {
  const words = pixelWords(image);
  return commonest(sample(box, (x, y) => words[y * image.width + x]!))!.value;
}

/** The part of a box that is drawn on. A label's box is often far larger than its text. */
export function inkBox(image: Image, box: Box): Box | null {
  const words = pixelWords(image);
  const background = surroundingColour(
    image,
    area(box) > 16 && Math.min(box.width, box.height) > 2 ? grow(box, -1) : box,
  );
  let [left, right, top, bottom] = [Infinity, -1, -1, -1];
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      const colour = words[y * image.width + x]!;
      if (colour === background || magnitude(colour, background) < FAINT) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      if (top < 0) top = y;
      bottom = y;
    }
  }
  return top < 0 ? null : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The share of a box that looks different at its new place. Pixels that left the image are not counted. */
export function unlikeness(before: Image, after: Image, box: Box, dx: number, dy: number): number {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  const visible = intersect(box, { ...boxOf(after), x: -dx, y: -dy });
  const isUnlike = (x: number, y: number): boolean =>
    magnitude(old[y * before.width + x]!, now[(y + dy) * after.width + x + dx]!) >= FAINT;
  const verdicts = visible ? sample(visible, isUnlike) : [];
  return verdicts.filter(Boolean).length / Math.max(1, verdicts.length);
}

/** Whether a box shows the same at its new place, but for faint differences. Every pixel counts. */
export function looksAlike(before: Image, after: Image, box: Box, dx: number, dy: number): boolean {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  if (!containsBox(boxOf(before), box) || !containsBox(boxOf(after), translate(box, dx, dy))) return false;
  for (let y = box.y; y < box.y + box.height; y++)
    for (let x = box.x; x < box.x + box.width; x++)
      if (magnitude(old[y * before.width + x]!, now[(y + dy) * after.width + x + dx]!) >= FAINT) return false;
  return true;
}

/** A control that is too narrow to show its name. */
export function isIcon(node: Node): boolean {
  const letters = contentOf(node).name.length;
  const isNarrow = node.extent.width < 1.35 * node.extent.height || node.extent.width < 3 * letters;
  return node.role === 'AXImage' || (isControl(node) && !isTextInput(node) && letters > 3 && isNarrow);
}

export function sample<T>(box: Box, at: (x: number, y: number) => T): T[] {
  const step = Math.ceil(Math.sqrt(area(box) / SAMPLES));
  const found: T[] = [];
  for (let y = box.y; y < box.y + box.height; y += step) {
    for (let x = box.x; x < box.x + box.width; x += step) found.push(at(x, y));
  }
  return found;
}

/** As indices into the image's words. */
export function samplePixels({ width }: Image, box: Box): number[] {
  return sample(box, (x, y) => y * width + x);
}

export function commonest<T>(values: T[]): { value: T; count: number } | undefined {
  const counts = new Map<T, number>();
  let best: { value: T; count: number } | undefined;
  // Pixels come in runs, and each run is counted at once.
  for (let start = 0, end = 1; start < values.length; start = end++) {
    const value = values[start]!;
    while (end < values.length && values[end] === value) end++;
    const count = (counts.get(value) ?? 0) + end - start;
    counts.set(value, count);
    if (count > (best?.count ?? 0)) best = { value, count };
  }
  return best;
}

/** Whether the same shapes are drawn in a box, though perhaps dimmed or tinted. */
export function keepsEdges(before: Image, after: Image, box: Box, leastShare: number = MIN_KEPT_EDGES): boolean {
  return (keptEdgeShare(before, after, box) ?? 0) >= leastShare;
}

/** Whether something else is drawn on a button. The pointer and the focus only tint it, or ring it at its border. */
export function hasOtherFace(before: Image, after: Image, role: string | null | undefined, box: Box): boolean {
  const face = grow(box, -Math.max(BORDER_PX, Math.round(Math.min(box.width, box.height) / 8)));
  // A password field shows only by its dots what it was given.
  const hasFace = hasTrait({ role: role ?? null }, 'faced') || role === 'AXSecureTextField';
  if (!hasFace || Math.min(face.width, face.height) <= 0) return false;
  return (keptEdgeShare(before, after, face) ?? 1) < MIN_KEPT_FACE;
}

/** Null if neither picture has an edge there. */
function keptEdgeShare(before: Image, after: Image, box: Box): number | null {
  const inner = intersect({ ...box, width: box.width - 1 }, { ...boxOf(after), width: after.width - 1 });
  if (!inner) return null;
  const [old, now] = [before, after].map((image) => {
    const words = pixelWords(image);
    return samplePixels(image, inner).map((at) => magnitude(words[at]!, words[at + 1]!));
  }) as [number[], number[]];
  const edges = old.map((_, at) => at).filter((at) => Math.max(old[at]!, now[at]!) >= 2 * FAINT);
  const kept = edges.filter((at) => 3 * Math.min(old[at]!, now[at]!) >= Math.max(old[at]!, now[at]!));
  return edges.length > 0 ? kept.length / edges.length : null;
}
