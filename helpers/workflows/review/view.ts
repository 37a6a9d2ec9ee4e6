import { type Box, sameSize } from '../../base/geometry.ts';
import { fields, list, text } from '../../base/loose.ts';
import { quoted } from '../../base/words.ts';
import { boxOnGrid } from '../../core/compare/views.ts';
import type { Bundle } from '../../operations/evidence/bundle-read.ts';
import { parseEvidence } from '../../operations/evidence/saved-result.ts';
import type { PageCheck, Surface } from './model.ts';
import { boxesOf, type RunReport } from './run-report.ts';

/** Names the dialogs and popups in each picture, and moves the problems from the current image to the page's grid. */
export async function placeView(check: PageCheck, bundle: Bundle, { alignment, resized }: RunReport): Promise<void> {
  const { pictures } = check;
  for (const side of ['baseline', 'current'] as const) {
    const picture = pictures[side];
    if (!picture) continue;
    const bytes = await bundle.read(`${side}_elements`);
    const { layers, only_element } = bytes ? parseEvidence(bytes, `the ${side} elements`) : fields(null);
    const shown = resized && pictures.baseline ? pictures.baseline : picture;
    const [across, down] = [shown.width / picture.width, shown.height / picture.height];
    const onGrid = ({ x, y, width, height }: Box): Box => {
      const box = { x: x * across, y: y * down, width: width * across, height: height * down };
      return alignment && !resized ? boxOnGrid(box, alignment, side) : box;
    };

    const surfaces = list(layers).flatMap((layer) => surfaceOf(layer, onGrid));
    if (!resized && surfaces.some(({ bounds }) => !sameSize(bounds, shown))) picture.surfaces = surfaces;
    // Problems are placed in the whole view, of which such a picture is an unknown part.
    if (side === 'current')
      for (const problem of check.problems) problem.boxes = only_element ? [] : problem.boxes.map(onGrid);
  }
}

function surfaceOf(layer: unknown, onGrid: (box: Box) => Box): Surface[] {
  const { kind, title, bounds } = fields(layer);
  const named = kind === 'dialog' && text(title) ? ` ${quoted(String(title), 40)}` : '';
  const label = kind === 'window' ? '' : `${text(kind)}${named}`;
  return boxesOf([bounds]).map((box) => ({ label, bounds: onGrid(box) }));
}
