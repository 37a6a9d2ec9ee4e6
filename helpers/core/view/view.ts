import type { ElementsFile } from '../../base/contracts/capture.ts';
import type { Layer, LiveElement } from '../../base/contracts/element.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { translate } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { placeElements } from '../elements/placed.ts';
import type { Moment } from '../explain/witness.ts';
import type { Image } from '../image/image.ts';
import type { Picture, Still } from '../image/picture.ts';

/** The unit of evidence: a window with its dialogs and popups, at one moment. A file that says less leaves parts null. */
export interface View {
  picture: Still;
  /** Pixels per point. */
  scale: number;
  title: string | null;
  /** In the picture's pixels. */
  layers: Layer[] | null;
  tree: Tree | null;
  /** For each layer, how far its place in the picture is from the place that the tree gives it, in points. */
  shifts?: Point[];
  /** The titles of the app's windows that are no part of the view. */
  others?: string[];
  /** Only if the text that was waited for has gone since: the texts that came then. */
  afterwards?: string[];
  /** Where stripes stand in for a secret. */
  covers?: Box[];
  /** A bar that was seen to come and go, and what its box showed each way. */
  blink?: { box: Box; phases: Image[] };
}

export interface Tree {
  elements: LiveElement[];
  /** What is unknown: gaps such as "node_limit_reached". */
  issues: string[];
  /** How to make the app expose more, when it gives nothing but its frame. */
  advice?: string;
}

/** A view as it was stored. */
export function storedView(picture: Still, file: ElementsFile | null): View {
  if (!file) return { picture, scale: 1, title: null, layers: null, tree: null };
  return {
    picture,
    scale: file.scale,
    title: file.window_title,
    layers: file.layers ?? null,
    tree: { elements: file.elements, issues: file.complete ? [] : ['stored_incomplete'] },
    afterwards: file.afterwards,
    others: file.other_windows?.map(({ title }) => title),
  };
}

/** The elements, with their bounds in points from the picture's corner. */
export function pictured({ tree, shifts }: Pick<View, 'tree' | 'shifts'>): LiveElement[] {
  return (tree?.elements ?? []).map((element) => {
    const shift = shifts?.[element.layer ?? 0];
    return shift && element.bounds ? { ...element, bounds: translate(element.bounds, shift.x, shift.y) } : element;
  });
}

export function placedIn(view: View): (Placed & LiveElement)[] {
  return placeElements({ elements: pictured(view), scale: view.scale }, view.picture.size);
}

/** `corners` are those of its layers on the screen. */
export function momentOf(view: View & { picture: Picture }, corners: Point[]): Moment {
  const frames = view.layers!.map(({ bounds }, index) => ({ box: bounds, corner: corners[index]! }));
  return { title: view.title!, image: view.picture.image, scale: view.scale, elements: placedIn(view), frames };
}

/** Without what was read only for an audit or a step. */
export function onlyShown<V extends Pick<View, 'tree'>>(view: V): V {
  const elements = view.tree?.elements.flatMap(
    ({ handle: _, hidesState: __, isModal: ___, mayBeStale: ____, away, ...element }) => (away ? [] : element),
  );
  return { ...view, tree: view.tree && { ...view.tree, elements } };
}
