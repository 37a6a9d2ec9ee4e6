import { join } from 'node:path';
import type { Element } from '../../base/contracts/element.ts';
import type { Artifacts, Engine } from '../../base/contracts/query.ts';
import { SeerError } from '../../base/errors.ts';
import { jsonText, writeAtomic } from '../../base/files.ts';
import type { Point } from '../../base/geometry.ts';
import { type Box, boxOf, formatSize, intersect, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import type { Scope } from '../../core/assert/expectation.ts';
import { framed } from '../../core/compare/views.ts';
import { crop, type Image } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { lineElement } from '../../core/writing/lines.ts';
import type { DesktopSession, ElementTree } from '../../desktop/common/desktop.ts';
import { captureResult } from '../capture/capture.ts';
import { windowOf } from '../observe/frame.ts';
import type { LiveView } from '../observe/watched.ts';

/** Where a query keeps its files, and those it has written so far. */
export interface Run {
  folder: string | null;
  artifacts: Artifacts;
}

/** Reads the text in each window of a view. The capture is saved first, so that a failed recognition leaves it to look at. */
export async function recogniseText(
  session: DesktopSession,
  view: LiveView,
  query: Omit<Scope, 'source'> = {},
  run?: Run,
): Promise<ElementTree> {
  const { windows, pictures, scale } = view;
  const [window, whole] = [windows[0], pictures[0]!.image];
  if (Math.abs(whole.height - window.bounds.height * scale) > Math.max(1, scale)) {
    const sizes = `${formatSize(whole)} pixels for ${formatSize(window.bounds)} points`;
    throw new SeerError('capture_geometry_mismatch', `the capture has no single scale: ${sizes}`);
  }
  const partOf = (image: Image, offset: Point): Box | null =>
    intersect(
      query.region ? roundOutward(scaleBox(translate(query.region, -offset.x, -offset.y), scale)) : boxOf(image),
      boxOf(image),
    );
  const own = query.region && partOf(whole, { x: 0, y: 0 });
  if (run) await save(session, windowOf(view), own ? crop(whole, own) : null, run);
  const elements: Element[] = [];
  const engines = new Set<Engine>();
  for (const [layer, { bounds }] of windows.entries()) {
    const { image } = pictures[layer]!;
    const offset = { x: bounds.x - window.bounds.x, y: bounds.y - window.bounds.y };
    const part = partOf(image, offset);
    if (!part) continue;
    for (const line of await session.desktop.readText(
      framed(image, part),
      { languages: query.languages ?? [], scale, onEngine: (engine) => engines.add(engine) },
      session.signal,
    )) {
      const box = translate(scaleBox(translate(line.bounds, part.x, part.y), 1 / scale), offset.x, offset.y);
      elements.push({ ...lineElement({ ...line, bounds: box }, elements.length + 1), ...(layer > 0 && { layer }) });
    }
  }
  return { elements, issues: [], engine: engines.has('vision_fast') ? 'vision_fast' : [...engines][0] };
}

async function save(
  session: DesktopSession,
  view: LiveView,
  cropped: Image | null,
  { folder, artifacts }: Run,
): Promise<void> {
  if (!folder) return;
  const write = (name: string, content: Uint8Array | string): string => {
    writeAtomic(join(folder, name), content);
    return join(folder, name);
  };
  const result = await captureResult(session, view, { windowId: view.windows[0].id }, join(folder, 'current.png'));
  artifacts.current = result.artifacts.current;
  artifacts.metadata = result.artifacts.metadata;
  artifacts.capture_report = write('capture_report.json', jsonText(result));
  if (cropped) artifacts.crop = write('crop.png', await encodePng(cropped, { dpi: view.picture.dpi }));
}
