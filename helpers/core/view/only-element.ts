import type { Element } from '../../base/contracts/element.ts';
import { SeerError } from '../../base/errors.ts';
import { boxOf, intersect, scaleBox, translate } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { lookUp } from '../elements/lookup.ts';
import type { Placed } from '../elements/placed.ts';
import { select } from '../elements/selector.ts';
import { crop } from '../image/image.ts';
import type { Picture } from '../image/picture.ts';
import { pictureOf, stillOf } from '../image/picture.ts';
import type { View } from './view.ts';
import { pictured, placedIn } from './view.ts';

/** The view cut down to one element, as if that were the window. */
export function cutTo<V extends View & { picture: Picture }>(view: V, selector: string): V {
  const element = soleMatch(view, selector);
  if (!element) throw new SeerError('window_changed', `${quoted(selector)} went while the window settled`);
  const box = element.box!;
  const bounds = scaleBox(box, 1 / view.scale);
  const [root, ...rest] = pictured(view);
  const inside = new Set<number | null>([element.id]);
  for (const { id, parent_id, layer } of rest) if (inside.has(parent_id) && layer === element.layer) inside.add(id);
  const elements = rest
    .filter(({ id }) => inside.has(id))
    .map(({ layer: _, ...other }) => ({
      ...other,
      parent_id: other.id === element.id ? 1 : other.parent_id,
      bounds: other.bounds && translate(other.bounds, -bounds.x, -bounds.y),
    }));
  const { image, dpi, rim } = view.picture;
  const ownRim = rim?.flatMap((part) => intersect(translate(part, -box.x, -box.y), boxOf(box)) ?? []);
  return {
    ...view,
    picture: stillOf(pictureOf(crop(image, box), dpi, ownRim)),
    layers: [{ ...view.layers![0]!, bounds: boxOf(box) }],
    tree: { ...view.tree!, elements: [{ ...root!, bounds: boxOf(bounds) }, ...elements] },
    shifts: undefined,
    others: [],
    blink: view.blink && { ...view.blink, box: translate(view.blink.box, -box.x, -box.y) },
  };
}

/** What a view can be cut down to. A dialog answers only to "window:NAME", as its button often has its name. */
export function partsNamed<E extends Element>(selector: string, elements: readonly E[]): E[] {
  const dialogs = elements.filter(({ role, layer }) => role === 'AXWindow' && layer);
  const named = /^window:/i.test(selector) ? select(selector, dialogs) : [];
  return named.length > 0 ? named : lookUp(selector, elements, { forgiving: false });
}

export function soleMatch(view: View, selector: string): Placed | undefined {
  const shown = placedIn(view).filter(({ box, away }) => box && !away);
  const found = partsNamed(selector, shown);
  if (found.length > 1)
    throw new SeerError('selector_ambiguous', `${found.length} elements are named ${quoted(selector)}`, {
      nextAction: `Add a role, or choose one as in ${quoted(`${selector}#2`)}.`,
    });
  return found[0];
}
