import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { SeerError, usageError } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import { quoted } from '../../base/words.ts';
import { floatingAbove } from '../../core/elements/floating.ts';
import type { Wish } from '../../core/elements/lookup.ts';
import { captionOf, lookUp, nearNames } from '../../core/elements/lookup.ts';
import { outlineEntries } from '../../core/elements/outline.ts';
import { hasTrait, isControl, isField, roleInWords } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { titleInWords } from '../../core/explain/sentences.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { layerKind } from '../observe/layout.ts';
import type { Scene } from './driver.ts';
import { type Driver, Miss } from './driver.ts';

const REF = /^@(\d+)$/;
const MAX_LISTED = 6;

export interface Aim extends Wish {
  /** Leaves out elements that the step cannot mean. */
  among?: (element: Element, scene: Scene) => boolean;
  ocr?: boolean;
}

export function isRef(target: string): boolean {
  return REF.test(target);
}

/** The one element that a selector names, from the topmost part of the view that has any. */
export function pick(driver: Driver, scene: Scene, selector: string, aim: Aim): LiveElement | undefined {
  const found = candidatesFor(driver, scene, selector, aim);
  if (found.length === 0 && isRef(selector)) return byRef(driver, scene, selector);
  if (found.length <= 1) return found[0];
  const listed = found.slice(0, MAX_LISTED).map((element, index) => {
    const place =
      element.bounds && !element.away ? ` at ${Math.round(element.bounds.x)},${Math.round(element.bounds.y)}` : '';
    return `#${index + 1} ${element.role}${place}`;
  });
  throw new SeerError(
    'selector_ambiguous',
    `${found.length} elements are named ${quoted(selector)} (${listed.join(', ')})`,
    {
      nextAction: `Choose one, as in ${quoted(`${selector}#2`)}; or give a "role", a ref or a point.`,
    },
  );
}

function candidatesFor(driver: Driver, scene: Scene, selector: string, aim: Aim): LiveElement[] {
  const { windows, elements } = scene;
  const front = driver.front(windows);
  const rank = (index: number): number =>
    isPopup(windows[index]!) ? -index : windows[index] === front ? 0 : index + 1;
  const depthOf = (element: Element): number => floatingAbove(element, elements).length;
  const layers = [...windows.keys()]
    .filter((index) => windows[index]!.kind !== 'tooltip')
    .sort((a, b) => rank(a) - rank(b));
  const pools = layers.flatMap((index) =>
    groupBy(
      elements.filter(
        (element) =>
          (element.layer ?? 0) === index && (element.bounds || element.away) && (aim.among?.(element, scene) ?? true),
      ),
      (element) => String(depthOf(element)),
    ).sort(([a], [b]) => depthOf(a!) - depthOf(b!)),
  );
  // An exact name anywhere wins over a forgiven one, and a control or a row over a label.
  const takesPress = (element: Element): boolean =>
    isControl(element) ||
    [element, ...kinOf(element, elements).ancestors].some(
      (outer) => outer.layer === element.layer && hasTrait(outer, 'listPart'),
    );
  const suits = aim.suits ?? takesPress;
  const tries = [false, true].map((forgiving) =>
    pools.map((pool) => lookUp(selector, pool, { ...aim, forgiving })).filter((found) => found.length > 0),
  );
  const usable = (found: LiveElement[]): boolean => found.some(suits) && !blockerOf(driver, scene, found[0]!);
  const [exact, forgiven] = tries as [LiveElement[][], LiveElement[][]];
  const reachable = exact.find((found) => !blockerOf(driver, scene, found[0]!));
  const found =
    exact.find(usable) ?? (aim.suits ? undefined : reachable) ?? forgiven.find(usable) ?? exact[0] ?? forgiven[0] ?? [];
  // A page's heading repeats the row that leads to it.
  const suited = found.filter(suits);
  return suited.length === 1 ? suited : found;
}

function byRef({ course: { refs } }: Driver, { elements, windows }: Scene, selector: string): LiveElement {
  if (!refs)
    throw usageError(
      `${selector} is a ref, which only "look" and "act" know`,
      'Use the steps that "seer act" returned; they name their targets.',
    );
  const shown = elements.filter(({ away }) => !away);
  const entry = refs.find(
    Number(selector.slice(1)),
    outlineEntries(
      shown,
      windows.map((window, index) => ({ kind: layerKind(window, index) })),
    ),
  );
  if (!entry) throw new SeerError('stale_ref', `${selector} names nothing that is on screen now`);
  return elements.find(({ id }) => id === entry.element.id)!;
}

/** A selector that names this element and no other, without a ref. */
export function lastingSelector(driver: Driver, scene: Scene, element: Element, aim: Aim): string | undefined {
  const role = roleInWords(element);
  const names = [
    element.name,
    isField(element) ? captionOf(element, scene.elements) : textsOf(element)[0],
    element.identifier,
  ].filter((name): name is string => Boolean(name?.trim()));
  const forms = [...names.flatMap((name) => [name, `${role}:${name}`]), `${role}:`].map((form) => ({
    form,
    found: candidatesFor(driver, scene, form, aim),
  }));
  const own = forms.filter(({ found }) => found.some(({ id }) => id === element.id));
  const best = own.slice(0, -1).find(({ found }) => found.length === 1) ?? own[0];
  return (
    best &&
    (best.found.length === 1 ? best.form : `${best.form}#${best.found.findIndex(({ id }) => id === element.id) + 1}`)
  );
}

/** What keeps input from reaching this element's part of the view. */
export function blockerOf(driver: Driver, scene: Scene, element: Element): string | undefined {
  const { windows, elements } = scene;
  const { layer = 0 } = element;
  if (isPopup(windows[layer]!)) return undefined;
  // A press outside an open menu only closes it.
  if (hasOpenMenu(scene)) return 'an open menu or list is in the way; "key Escape" closes it';
  const front = driver.front(windows);
  if (front.modal && front !== windows[layer]) return `the dialog ${titleInWords(front.title)} is in the way`;
  const line = [element, ...kinOf(element, elements).ancestors];
  const inPage = line.some(({ role }) => role === 'AXWebArea') ? modalOfPage(scene) : undefined;
  const modal =
    floatingAbove(element, elements).findLast(({ isModal }) => isModal)?.panel ??
    (inPage && !line.includes(inPage) && !isControl(element) ? inPage : undefined);
  return modal && inTheWay(modal);
}

/** A page takes all else out of its tree while this is open. A control that it has left in is put to its hit test. */
function modalOfPage({ elements }: Scene): Element | undefined {
  return elements.findLast(({ isModal, role }) => isModal && role !== 'AXWindow');
}

function inTheWay({ name }: Element): string {
  return `${name ? `the dialog ${quoted(name)}` : 'an open dialog, drawer or menu'} is in the way; "key Escape" may close it`;
}

export function obstacleOf(driver: Driver, scene: Scene, element: Element): string | undefined {
  return blockerOf(driver, scene, element) ?? (element.enabled === false ? 'it is disabled' : undefined);
}

export function hasOpenMenu({ windows, elements, isHeld }: Scene): boolean {
  const isChoice = (element: Element): boolean =>
    windows[element.layer ?? 0]!.kind === 'popup' && (isControl(element) || hasTrait(element, 'listPart'));
  return isHeld || elements.some(isChoice);
}

export function absence(driver: Driver, selector: string, scene: Scene, hasSearched: boolean): Miss {
  const { elements, tree } = scene;
  if (tree?.issues.includes('overlay_not_exposed'))
    return new Miss(
      `there is no such element, and an open popup or dialog gives none; try ${quoted(`ocr:${selector}`)}`,
    );
  const near = nearNames(selector, elements).map((name) => quoted(name));
  const modal = modalOfPage(scene);
  if (modal && near.length === 0) return new Miss(`there is no such element in front, and ${inTheWay(modal)}`);
  const hint =
    near.length > 0 ? ` (near: ${near.join(', ')})` : tree?.advice ? `. ${tree.advice.replace(/\.$/, '')}` : '';
  const nearest = elements.find((element) => quoted(textsOf(element)[0] ?? '') === near[0]);
  const further = nearest ? whereElse(driver, scene, nearest, hasSearched ? undefined : selector) : '';
  const where = hasOpenMenu(scene) ? ' in the open menu or behind it' : tree ? '' : ' among the words on screen';
  return new Miss(`there is no such element${where}${hint}${further}`);
}

/** What is known of the place where an element of a like name lies. `unsought` is a name that no list was paged for. */
function whereElse(driver: Driver, scene: Scene, like: Element, unsought: string | undefined): string {
  const line = [like, ...kinOf(like, scene.elements).ancestors];
  const list = line.some((part) => hasTrait(part, 'listPart'))
    ? line.find((outer) => hasTrait(outer, 'list'))
    : undefined;
  const area = list ?? line.find((outer) => hasTrait(outer, 'scrolls'));
  const stuck = area && obstacleOf(driver, scene, area);
  if (stuck) return `, and the ${list ? 'list' : 'area'} cannot be scrolled: ${stuck}`;
  if (!list) return '';
  if (unsought) return `; ${quoted(`scroll ${unsought}`)} looks through the whole list`;
  return driver.hasScrolled ? '' : ', and the list did not scroll';
}
