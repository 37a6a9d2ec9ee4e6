import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { pictureOf, stillOf } from '../../helpers/core/image/picture.ts';
import { decide } from '../../helpers/core/view/decide.ts';

const STATELESS = {
  native_role: null,
  identifier: null,
  enabled: null,
  checked: null,
  selected: null,
  confidence: null,
};

export const box = (x, y, width, height) => ({ x, y, width, height });

/** A view of one window. `elements` go under its root, and need only the fields that matter. */
export function viewOf(image, elements = null, more = {}) {
  const whole = box(0, 0, image.width, image.height);
  const all = [{ role: 'AXWindow', bounds: whole, parent_id: null }, ...(elements ?? [])];
  const filled = all.map((own, at) => ({
    ...STATELESS,
    id: at + 1,
    parent_id: 1,
    name: null,
    value: null,
    focused: null,
    ...own,
  }));
  return {
    picture: stillOf(pictureOf(image)),
    scale: 1,
    title: 'Main',
    layers: [{ kind: 'window', title: 'Main', bounds: whole }],
    tree: elements && { elements: filled, issues: [] },
    ...more,
  };
}

export function decideOn(before, after, rules = {}) {
  return decide(before, after, { settings: compareSettings({}), masks: [], carets: 'known', skipDiff: true, ...rules });
}
