import { createHash } from 'node:crypto';
import {
  type Box,
  boxOf,
  containsBox,
  intersect,
  roundOutward,
  sameSize,
  scaleBox,
  sizeOf,
} from '../../base/geometry.ts';
import { fields, list, number, text } from '../../base/loose.ts';
import { hasRole, isControl } from '../../core/elements/roles.ts';
import { type Image, pixelWords } from '../../core/image/image.ts';
import type { Bundle } from '../../operations/evidence/bundle-read.ts';
import { parseEvidence } from '../../operations/evidence/saved-result.ts';
import type { PageCheck } from './model.ts';
import type { Compared } from './pictures.ts';
import { boxesOf } from './run-report.ts';

/** How far below a value its caption may lie, as on a dashboard's tile: two lines of text and their spacing. */
const CAPTION_POINTS = 64;

/**
 * Equal for two checks only if one look shows all that accepting both takes in. What a change means is told by the
 * window's title and by what is read before it or beside it, so both pictures must agree in every unmasked pixel from
 * their top down to the last that differs, forgiven or not. Only what lies below may be another screen's.
 */
export async function likenessOf(check: PageCheck, bundle: Bundle, compared: Compared): Promise<string | undefined> {
  const { status, changes, problems, masks } = check;
  if (changes.length === 0 || changes.some(({ boxes }) => boxes.length === 0)) return undefined;
  const { report } = bundle;
  const bytes = await bundle.read('current_elements');
  const tree = bytes ? parseEvidence(bytes, 'the current elements') : {};
  const scale = number(tree.scale) ?? 1;
  const elements = changes.map((_, index) => fields(fields(list(report.changes)[index]).element));
  const bars = list(tree.elements)
    .map(fields)
    .filter(({ role }) => hasRole({ role: text(role) ?? null }, 'AXToolbar', 'AXMenuBar'))
    .flatMap(({ bounds }) => boxesOf([bounds]).map((box) => roundOutward(scaleBox(box, scale))));
  const ends = changes.flatMap(({ boxes }, index) => {
    const { role, name } = elements[index]!;
    // A name alone does not say what "1" or "Enabled" is about. But a bar's control has its caption within the bar.
    const ownBars = isControl({ role: text(role) ?? null }) && text(name) ? bars : [];
    return boxes.map((box) =>
      Math.min(
        box.y + box.height + CAPTION_POINTS * scale,
        ...ownBars.filter((bar) => containsBox(bar, box)).map(({ y, height }) => y + height),
      ),
    );
  });

  const masked = masks.flatMap(({ bounds }) => bounds);
  const isOnGrid = sameSize(compared.before, compared.after);
  const [before, after] = [compared.before, compared.after].map((image) => blanked(image, isOnGrid ? masked : []));
  const rows = isOnGrid ? Math.ceil(Math.max(rowsToLastDifference(before!, after!), ...ends)) : Infinity;
  const above = list(tree.elements)
    .map(fields)
    .filter(({ bounds }) => boxesOf([bounds]).some(({ y }) => y * scale < rows))
    .map(({ role, identifier }) => [role, identifier]);
  const words = [
    [status, tree.window_title, fields(report.window).process, report.conditions_changed],
    [changes.map(({ summary, boxes }) => [summary, boxes]), elements, above],
    [problems.map(({ summary }) => summary), masks, sizeOf(before!), sizeOf(after!)],
  ];
  const hash = createHash('sha256').update(JSON.stringify(words));
  for (const image of [before!, after!]) hash.update(pixelWords(image).subarray(0, rows * image.width));
  return hash.digest('hex').slice(0, 32);
}

function blanked(image: Image, boxes: Box[]): Image {
  if (boxes.length === 0) return image;
  const copy = { ...image, data: new Uint8Array(image.data) };
  const words = pixelWords(copy);
  for (const { x, y, width, height } of boxes.flatMap((box) => intersect(roundOutward(box), boxOf(image)) ?? []))
    for (let row = y; row < y + height; row++) words.fill(0, row * image.width + x, row * image.width + x + width);
  return copy;
}

function rowsToLastDifference(before: Image, after: Image): number {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  let last = old.length - 1;
  while (last >= 0 && old[last] === now[last]) last--;
  return Math.floor(last / before.width) + 1;
}
