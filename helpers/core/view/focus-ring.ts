import type { Box } from '../../base/geometry.ts';
import { boxOf, grow, intersect, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import { reachOf } from '../elements/reach.ts';
import type { ChangeMap } from '../image/compare.ts';
import { comparePixels, countChanged } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import type { View } from './view.ts';
import { placedIn } from './view.ts';

/** Of a control's shorter side. A round button's ring runs this far inside its box. */
const RIM_SHARE = 0.25;
/** A ring that goes takes its edges along, and one that changes its colour does not. */
const MAX_EDGES_LEFT = 0.85;

/** The place around the focused control, if all that has changed is that its ring went. GTK 4 hides it after three seconds. */
export function ringGone(changes: ChangeMap, view: View, before: Image, after: Image): Box | undefined {
  const total = countChanged(changes, boxOf(changes));
  for (const { box, focused, role } of placedIn(view)) {
    if (!box || !focused || role === 'AXWindow') continue;
    // Fewer pixels than one side has are no ring, and an editor's whole rim is slow to look at.
    if (total < Math.min(box.width, box.height)) continue;
    const reach = roundOutward(scaleBox(reachOf(scaleBox(box, 1 / view.scale)), view.scale));
    const around = intersect(reach, boxOf(changes))!;
    const face = grow(box, -Math.ceil(RIM_SHARE * Math.min(box.width, box.height)));
    if (countChanged(changes, around) < total || countChanged(changes, face) > 0) continue;
    const edgesIn = (image: Image): number =>
      comparePixels(crop(image, around), crop(image, translate(around, 1, 1)), [translate(face, -around.x, -around.y)])
        .magnitudeSum;
    if (edgesIn(after) <= MAX_EDGES_LEFT * edgesIn(before)) return around;
  }
  return undefined;
}
