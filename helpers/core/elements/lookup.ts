import type { Element } from '../../base/contracts/element.ts';
import { centre, containsBox, grow, intersect } from '../../base/geometry.ts';
import { sharesRow } from './nodes.ts';
import { hasRole, hasTrait, isControl, isField, isTextInput } from './roles.ts';
import { isOfRole, readingsOf, select } from './selector.ts';
import { comparable, textsOf } from './text.ts';
import { kinOf } from './tree.ts';

const MAX_NEAR = 5;
/** How far a label may stand from its field, in points. */
const LABEL_REACH = { beside: 400, above: 24 };

export interface Wish {
  role?: string;
  /** The kind of element that the step is for. Such an element also answers to its label. */
  suits?: (element: Element) => boolean;
  /** False for an assertion, which never overlooks anything. */
  forgiving?: boolean;
}

/** The elements that a step's selector names, in reading order. "Delete#2" is the second of them. */
export function lookUp<E extends Element>(selector: string, elements: readonly E[], wish: Wish = {}): E[] {
  const found = namesakes(selector, elements, wish);
  const [, name, turn] = /^(.+?) ?#([1-9]\d*)$/s.exec(selector) ?? [];
  return found.length > 0 || !name ? found : namesakes(name, elements, wish).slice(Number(turn) - 1, Number(turn));
}

function namesakes<E extends Element>(
  selector: string,
  elements: readonly E[],
  { role, suits, forgiving = true }: Wish,
): E[] {
  const pool = elements.filter(isContent);
  const readings = [
    (): E[] => select(selector, pool, { role }),
    (): E[] => (forgiving ? select(selector, pool, { role, reads: bare }) : []),
    (): E[] => (forgiving ? asAnyButton(selector, pool, role) : []),
    (): E[] => (forgiving ? byRoleAndCaption(selector, pool, role) : []),
  ];
  let unsuited: E[] = [];
  for (const read of readings) {
    const named = read();
    const own = named.filter(suits ?? isControl);
    const labels = own.length === 0 && suits ? named.filter((label) => !named.some((by) => isFaceOf(by, label))) : [];
    const labelled = labels.flatMap((label) => fieldOf(label, elements, suits!) ?? []);
    const found = own.length > 0 || suits ? [...new Set([...own, ...labelled])] : named;
    if (found.length > 0) return innermost(found, elements).sort(inReadingOrder);
    if (unsuited.length === 0) unsuited = named.some(isControl) ? named.filter(isControl) : named;
  }
  return innermost(unsuited, elements).sort(inReadingOrder);
}

/** A dialog often has the name of its button, and a press meant for that must not land in the middle of the dialog. */
function isContent({ parent_id, role }: Element): boolean {
  return parent_id !== null && role !== 'AXWindow' && role !== 'AXSheet';
}

/** Toggle and menu buttons look like any other, so people call them buttons. */
function asAnyButton<E extends Element>(selector: string, elements: readonly E[], role?: string): E[] {
  const name = role === 'button' ? selector : role === undefined ? /^button:(.+)$/is.exec(selector)?.[1] : undefined;
  return name ? select(name, elements).filter((element) => hasRole(element, 'AXToggleButton', 'AXMenuButton')) : [];
}

/** The outline calls a field by the label beside it, so "slider:Volume" must find the slider that is listed so. */
function byRoleAndCaption<E extends Element>(selector: string, elements: readonly E[], role?: string): E[] {
  const { role: kind, text } = role === undefined ? readingsOf(selector).at(-1)! : { role, text: selector };
  if (!kind || !bare(text)) return [];
  return elements.filter(
    (field) => isField(field) && isOfRole(field, kind) && bare(captionOf(field, elements) ?? '') === bare(text),
  );
}

/** A name without what only decorates it: stray spaces, a mnemonic, an accelerator, a closing colon or dots. */
export function bare(text: string): string {
  return comparable(text)
    .replace(/(\t.*|\s+(F\d\d?|((Ctrl|Alt|Shift|Cmd|Super)\+)+\S+|[⌘⌥⇧⌃]+\S+))\s*$/s, '')
    .replace(/\([_&]?[A-Z]\)|[_&](?=\p{L})/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?(…|\.\.\.|:)? ?$/, '')
    .trim();
}

/** The words on a button stand for that button, and for nothing beside it. */
function isFaceOf(control: Element, label: Element): boolean {
  return (
    isControl(control) &&
    Boolean(control.bounds && label.bounds && containsBox(grow(control.bounds, 2), label.bounds)) &&
    control.layer === label.layer
  );
}

/** The control that a label stands for: inside it, to its right or just below it; in a list, the only one on its line. */
function fieldOf<E extends Element>(
  label: E,
  elements: readonly E[],
  suits: (element: Element) => boolean,
): E | undefined {
  if (!label.bounds || isControl(label)) return undefined;
  const line = [label, ...kinOf(label, elements).ancestors];
  const holder = line.find((outer) => outer.role === 'AXRow' || hasTrait(outer, 'list'));
  if (!holder || !line.some((outer) => hasTrait(outer, 'listPart') || outer.parent_id === holder.id))
    return fieldNear(label, elements, suits) ?? onlyFieldUnder(label, elements, suits);
  const inside = kinOf(holder, elements).descendants;
  const [text] = textsOf(label);
  const mates = inside.filter(
    (other) =>
      other.bounds &&
      sharesRow(other.bounds, label.bounds!) &&
      suits(other) &&
      (!other.name || other.name.includes(text ?? '')),
  );
  // What is below a table's cell belongs to the next line.
  const near = holder.role === 'AXRow' || !line.some((outer) => hasTrait(outer, 'listPart'));
  return (near ? fieldNear(label, inside, suits) : undefined) ?? (mates.length === 1 ? mates[0] : undefined);
}

/** A frame's title stands for the field in it, however far that is indented, if the frame has no other control. */
function onlyFieldUnder<E extends Element>(
  title: E,
  elements: readonly E[],
  suits: (element: Element) => boolean,
): E | undefined {
  const frame = [title, ...kinOf(title, elements).ancestors.filter(({ id }) => id === title.parent_id)].find(
    ({ role, name }) => role === 'AXGroup' && name && name === title.name,
  );
  const controls = frame ? kinOf(frame, elements).descendants.filter(isControl) : [];
  const [field, other] = controls.filter(
    (inner) => !kinOf(inner, elements).ancestors.some((outer) => controls.includes(outer)),
  );
  return field && !other && isField(field) && suits(field) ? field : undefined;
}

function fieldNear<E extends Element>(
  label: E,
  elements: readonly E[],
  suits: (element: Element) => boolean,
): E | undefined {
  const from = label.bounds!;
  const distance = ({ bounds: to, parent_id }: E): number => {
    if (parent_id === label.id) return 0;
    const [right, below] = [to!.x - from.x - from.width, to!.y - from.y - from.height];
    if (sharesRow(from, to!) && right >= -4 && right <= LABEL_REACH.beside) return right + 4;
    return below >= -4 && below <= LABEL_REACH.above && Math.abs(to!.x - from.x) <= LABEL_REACH.above
      ? LABEL_REACH.beside + 8 + below
      : Infinity;
  };
  const others = elements.filter(
    (other) =>
      other !== label &&
      other.bounds &&
      other.layer === label.layer &&
      // A label of spaces only indents what follows it.
      (isControl(other) || (other.role === 'AXStaticText' && textsOf(other).length > 0) || suits(other)),
  );
  const [nearest, ...rest] = others
    .filter((other) => distance(other) < Infinity)
    .sort((a, b) => distance(a) - distance(b));
  // Whatever stands between them has the better claim.
  const found = nearest && [nearest, ...rest.filter((other) => intersect(other.bounds!, nearest.bounds!))].find(suits);
  // A heading stands for a whole group, and not for the first choice in it.
  const isChoice = found?.name && hasTrait(found, 'marked') && bare(found.name) !== bare(textsOf(label)[0] ?? '');
  return isChoice && (found.role === 'AXRadioButton' || !sharesRow(from, found.bounds!)) ? undefined : found;
}

/** The text that a field is known by, if it has no name of its own. */
export function captionOf(field: Element, elements: readonly Element[]): string | null {
  const near = elements.filter(
    ({ role, bounds, layer }) =>
      role === 'AXStaticText' &&
      bounds &&
      layer === field.layer &&
      field.bounds &&
      bounds.x <= field.bounds.x + LABEL_REACH.above &&
      Math.abs(bounds.y - field.bounds.y) < 3 * LABEL_REACH.above,
  );
  const labels = near.filter((label) => fieldOf(label, elements, isField) === field);
  const label = labels.find(({ bounds }) => sharesRow(bounds!, field.bounds!));
  return label ? (textsOf(label)[0] ?? null) : null;
}

/** A row and the label in it are one thing to a person. */
function innermost<E extends Element>(found: E[], elements: readonly E[]): E[] {
  if (found.length < 2) return found;
  const isInside = (inner: E, outer: E): boolean =>
    inner.layer === outer.layer && kinOf(inner, elements).ancestors.includes(outer);
  return found.filter((outer) => !found.some((inner) => isInside(inner, outer)));
}

function inReadingOrder({ bounds: a }: Element, { bounds: b }: Element): number {
  return !a || !b ? 0 : Math.abs(centre(a).y - centre(b).y) < Math.min(a.height, b.height) / 2 ? a.x - b.x : a.y - b.y;
}

/** The names that come closest to one that matched nothing. */
export function nearNames(selector: string, elements: readonly Element[]): string[] {
  const wanted = bare(selector.replace(/^[a-z][a-z -]*:(?=\S)| ?#\d+$/g, '')).toLowerCase();
  const names = [
    ...new Set(
      elements.flatMap((element) =>
        !isContent(element) ? [] : isTextInput(element) ? [element.name ?? ''] : textsOf(element),
      ),
    ),
  ].filter((name) => name.trim() && name.length <= 80);
  const pairs = (text: string): Set<string> =>
    new Set([...` ${text}`].map((letter, index, all) => letter + (all[index + 1] ?? ' ')));
  const mine = pairs(wanted);
  const likeness = (name: string): number => {
    const theirs = pairs(bare(name).toLowerCase());
    return (
      (2 * [...mine].filter((pair) => theirs.has(pair)).length) / (mine.size + theirs.size) +
      Number(name.toLowerCase().includes(wanted)) / 2
    );
  };
  return names
    .filter((name) => likeness(name) >= 0.4)
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MAX_NEAR);
}
