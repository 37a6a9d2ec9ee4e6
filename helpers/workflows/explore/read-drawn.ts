import type { Element } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { scaleBox, translate } from '../../base/geometry.ts';
import { textsOf } from '../../core/elements/text.ts';
import { drawnElements } from '../../core/explore/drawn.ts';
import type { Shown } from '../../core/explore/surface.ts';
import type { TextLine } from '../../desktop/common/desktop.ts';
import type { AppSession, LiveView } from '../../operations/observe/watched.ts';

/** By the picture's checksum. Going back shows the same pictures again and again. */
export type Readings = Map<string, TextLine[]>;

/** What OCR reads in the window or popup that takes input, if the tree has nothing of it. */
export async function drawnIn(
  { desktop, signal }: AppSession,
  { pictures, scale }: LiveView,
  { elements, layers }: Shown,
  layer: number,
  readings: Readings,
): Promise<Element[]> {
  const isListed = (element: Element): boolean =>
    (element.layer ?? 0) === layer &&
    element.role !== 'AXWindow' &&
    (textsOf(element).length > 0 || element.role === 'AXTextField');
  if (elements.some(isListed)) return [];
  const { image } = pictures[layer]!;
  const key = sha256(image.data);
  const lines: TextLine[] =
    readings.get(key) ??
    (await desktop
      .readText(image, { languages: [], scale }, signal)
      .catch((error) => (hasCode(error, 'dependency_missing', 'ocr_failed') ? [] : Promise.reject(error))));
  readings.set(key, lines);
  const { bounds: frame, kind } = layers[layer]!;
  const placed = lines.map((line) => ({
    ...line,
    bounds: translate(scaleBox(line.bounds, 1 / scale), frame.x, frame.y),
  }));
  const firstId = Math.max(0, ...elements.map(({ id }) => id)) + 1;
  return drawnElements(placed, frame, kind === 'popup', firstId).map((element) => ({
    ...element,
    ...(layer > 0 && { layer }),
  }));
}
