import type { Box } from '../../base/geometry.ts';
import { containsBox, grow } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { labelOf } from '../elements/nodes.ts';
import { isControl } from '../elements/roles.ts';
import type { ChangeMap } from '../image/compare.ts';
import { countChanged, magnitude } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { pixelWords } from '../image/image.ts';
import type { Colours, Part } from './cause.ts';
import { inkSwap } from './ink.ts';
import { commonest, inkBox, isIcon, sample } from './looks.ts';

/** A fill must cover this much of its box, which the strokes of a letter do not. */
const MIN_FILLED_SHARE = 0.6;
const MIN_ACCOUNTED_SHARE = 0.7;
/** A gradient strays this far from its commonest colour. */
const SHADING = 40;
const BORDER_PX = 6;

export interface Recolouring {
  part: Part;
  colours?: Colours;
  hasFaded?: boolean;
}

/** What changed colour in a box, and from what to what. Colours are given only where they account for the pixels. */
export function recolouring(before: Image, after: Image, map: ChangeMap, changed: Box, item?: Node): Recolouring {
  const swap = (box: Box, minFilled: number): Recolouring['colours'] => colourSwap(before, after, map, box, minFilled);
  const fill = swap(item?.box ?? changed, MIN_FILLED_SHARE);
  if (fill) return { part: 'whole', colours: fill };
  if (item && isOutline(map, changed, item.box)) return { part: 'border', colours: swap(changed, 0) };
  const ink = inkSwap(before, after, changed);
  return ink ? { ...ink, part: item ? inkedPart(before, changed, item) : 'whole' } : { part: 'whole' };
}

function colourSwap(before: Image, after: Image, map: ChangeMap, box: Box, minFilled: number): Recolouring['colours'] {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  const points = sample(box, (x, y) => (map.rows[y]?.[x] ? y * map.width + x : -1));
  const changed = points.filter((at) => at >= 0);
  if (changed.length < minFilled * points.length) return undefined;
  const main = commonest(changed.map((at) => `${old[at]} ${now[at]}`));
  if (!main) return undefined;
  const [from, to] = main.value.split(' ').map(Number) as [number, number];
  const slack = Math.min(SHADING, magnitude(from, to) / 2);
  const alike = changed.filter((at) => magnitude(old[at]!, from) <= slack && magnitude(now[at]!, to) <= slack).length;
  return alike >= minFilled * points.length && alike >= MIN_ACCOUNTED_SHARE * changed.length ? [from, to] : undefined;
}

function isOutline(map: ChangeMap, changed: Box, item: Box): boolean {
  const inner = grow(changed, -BORDER_PX);
  return (
    Math.min(inner.width, inner.height) > BORDER_PX &&
    containsBox(grow(changed, BORDER_PX), item) &&
    countChanged(map, inner) === 0
  );
}

function inkedPart(before: Image, changed: Box, item: Node): Part {
  const isLabel = item.role === 'AXStaticText' || item.role === 'AXLink';
  const ink = inkBox(
    before,
    isLabel || Math.min(item.box.width, item.box.height) <= 2 * BORDER_PX ? item.box : grow(item.box, -BORDER_PX),
  );
  if (!ink || !containsBox(grow(changed, BORDER_PX), ink)) return 'some';
  if (isLabel || !isControl(item)) return 'whole';
  return isIcon(item) || !labelOf(item) ? 'icon' : 'text';
}
