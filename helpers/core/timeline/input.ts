import type { Element } from '../../base/contracts/element.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { area, boxOf, containsPoint, intersect, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import { hasRole, hasTrait, isControl } from '../elements/roles.ts';
import type { Pane } from './film.ts';
import { scaleOf } from './film.ts';

/** Anything taller shows content of its own. */
const MAX_CONTROL_POINTS = 64;
/** What is taken for the control under the pointer where no tree tells of one. */
const UNKNOWN_CONTROL = { width: 150, height: 36 };

/** Something that Seer sent to the app. Places are in screen points. */
export interface Input {
  /** From 1; 0 for what comes before the steps. */
  step: number;
  /** A "move" is meant to shift things: the wheel, a drag or a new size. "text" is several keys. */
  kind: 'press' | 'key' | 'text' | 'move' | 'hover';
  startMs: number;
  /** When the app got what it is to answer. */
  atMs: number;
  endMs: number;
  at?: Point;
  /** The controls that only look pressed, chosen or no longer chosen for it. */
  own: Box[];
  /** The controls that have or lose the focus. */
  focused: Box[];
  fields: Field[];
  /** The fields that a press may take the focus from. They may show an icon or a hint for that, which is no answer. */
  left: Field[];
  /** The spinners and progress bars that were there before it. */
  restless: Box[];
  /** A new look of its own is all that its control need answer with, as a field's, a row's or a check box's is. */
  isOwnAnswer: boolean;
}

export interface Field {
  box: Box;
  /** Null for a password. */
  value: Element['value'];
}

export type Sent = Pick<Input, 'kind' | 'at'> & Partial<Pick<Input, 'atMs'>>;

/** Which controls an input is about. The elements are the last that were read, with their bounds from `corner`. */
export function controlsOf(
  { kind, at }: Sent,
  elements: readonly Element[],
  corner: Point,
): Pick<Input, 'own' | 'focused' | 'fields' | 'left' | 'restless' | 'isOwnAnswer'> {
  const boxFor = ({ bounds }: Element): Box => translate(bounds!, corner.x, corner.y);
  const placed = elements.filter((element) => element.bounds && !hasRole(element, 'AXWindow'));
  const focused = placed.filter((element) => element.focused);
  const restless = placed.filter((element) => hasTrait(element, 'animated')).map(boxFor);
  const fields = fieldsOf(placed, corner);
  if (!at) {
    const pressed = kind === 'key' ? focused.filter((element) => hasRole(element, 'AXButton')) : [];
    return { own: pressed.map(boxFor), focused: focused.map(boxFor), fields, left: [], restless, isOwnAnswer: true };
  }
  const under = placed
    .filter((element) => containsPoint(boxFor(element), at))
    .filter((element) => isControl(element) || hasTrait(element, 'listPart', 'menuEntry'))
    .sort((a, b) => (b.layer ?? 0) - (a.layer ?? 0) || area(a.bounds!) - area(b.bounds!));
  const small = under.filter(({ bounds, layer }) => bounds!.height <= MAX_CONTROL_POINTS && layer === under[0]!.layer);
  const rivals = placed.filter(
    (other) =>
      (other.selected || (other.checked && hasRole(other, 'AXRadioButton', 'AXToggleButton'))) &&
      small.some(({ role }) => role === other.role),
  );
  // Some toolkits never say which field has the focus.
  const mayHaveFocus = focused.length > 0 ? fieldsOf(focused, corner) : fields;
  const { width, height } = UNKNOWN_CONTROL;
  const guess = { x: at.x - width / 2, y: at.y - height / 2, width, height };
  return {
    own: under.length > 0 ? [...small, ...rivals].map(boxFor) : [guess],
    focused: [...focused, ...under].map(boxFor),
    fields,
    left: under[0]?.focused === false ? mayHaveFocus.filter(({ box }) => !containsPoint(box, at)) : [],
    restless,
    isOwnAnswer: under[0] !== undefined && !hasRole(under[0], 'AXButton', 'AXLink', 'AXMenuItem'),
  };
}

export function fieldsOf(elements: readonly Element[], corner: Point): Field[] {
  return elements
    .filter((element) => hasTrait(element, 'editable') && element.bounds && element.bounds.height <= MAX_CONTROL_POINTS)
    .map(({ bounds, value }) => ({ box: translate(bounds!, corner.x, corner.y), value }));
}

/** Boxes on the screen, in a pane's pixels. */
export function inPane(boxes: Box[], pane: Pane): Box[] {
  const { x, y } = pane.bounds;
  return boxes.flatMap(
    (box) => intersect(roundOutward(scaleBox(translate(box, -x, -y), scaleOf(pane))), boxOf(pane.sheet)) ?? [],
  );
}
