import type { Element } from '../../base/contracts/element.ts';
import type { Restraint } from '../../base/contracts/explore.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { area, centre, containsPoint } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { lookUp } from '../elements/lookup.ts';
import { visiblePart } from '../elements/press-point.ts';
import { hasRole, hasTrait, isControl, roleInWords } from '../elements/roles.ts';
import { kinOf } from '../elements/tree.ts';
import { USUAL_MENU } from './drawn.ts';
import * as manners from './manners.ts';
import { menuStep } from './route.ts';
import type { Part, Shown, Surface } from './surface.ts';
import { isDrawn, isHeading, isUprightBar, lastingIdentifier, rowLabel, wording } from './surface.ts';

/** How likely a move is to show a new screen. */
export const ODDS = { likely: 0, possible: 1, unlikely: 2 } as const;

/** A run of items with no separator is a list of choices from this length. A submenu's is so sooner. */
const ALIKE_ITEMS = { inMenu: 25, inSubmenu: 8 };
/** This many buttons with short names are a keypad. A word such as Next or Edit is no key. */
const KEYPAD = { buttons: 10, letters: 4, word: /^\p{Lu}\p{Ll}{2}/u };
/** A notch of the wheel moves a page by at least this, and by more in a tall one. */
const NOTCH_POINTS = 60;
/** A scroll keeps the rest of the page in view, so that nothing is skipped. */
const PAGE_SHARE = 0.85;
/** Less hidden than this is padding. */
const HIDDEN_POINTS = 12;
/** The height of a line of text, and the width of a letter in it. */
const [LINE_POINTS, LETTER_POINTS] = [22, 7];
/** A smaller area has no context menu worth asking for. */
const CONTEXT_SHARE = 0.15;

/** One thing to try on a surface. */
export interface Move {
  /** The same for the same control, in every run. */
  id: string;
  kind: 'menu' | 'item' | 'button' | 'page' | 'row' | 'toggle' | 'choice' | 'scroll' | 'context';
  /** Names the screen that it leads to. */
  label: string;
  odds: number;
  step: Step;
  /** The item's name as the next level of a `menu` step. */
  level?: string;
  /** What takes it back, where Escape would not. */
  undo?: Step;
  /** It is one of many of a kind, of which a few are enough. */
  alike?: string;
  /** Why it is not to be made. */
  restraint?: Restraint;
  /** The IDs of the elements around it, outermost first. For a scroll, of what it scrolls. */
  line: number[];
}

export interface MenuItem {
  path: string[];
  enabled: boolean;
}

export interface Conduct {
  /** There is no sandbox, so only what merely opens something may be pressed. */
  isCautious: boolean;
  avoid: string[];
  /** A selector that a step would take for this element and no other. */
  selectorOf(element: Element, asMenuItem: boolean): string | undefined;
  /** What can be scrolled, each with the point for a step to turn the wheel at, unless it does so there anyway. */
  scrollers: { id: number; at?: [number, number] }[];
  /** The items of a menu bar that lies outside the windows. */
  menuBar?: MenuItem[];
}

type Draft = Omit<Move, 'step' | 'line'> & { element: Element };

/** All that could be tried on a surface, those of a menu bar first. */
export function movesOn(surface: Surface, shown: Shown, conduct: Conduct): Move[] {
  const { elements } = shown;
  const avoided = new Set(conduct.avoid.flatMap((selector) => avoidedBy(selector, surface.elements)));
  const isInView = (element: Element): boolean => {
    const visible = visiblePart(element, kinOf(element, elements).ancestors, surface.frame);
    return visible !== null && containsPoint(visible, centre(element.bounds!));
  };
  const drafts = [
    ...controlDrafts(surface, shown),
    ...rowDrafts(surface, elements),
    ...contextDrafts(surface, elements),
  ].filter(({ element }) => element.bounds && (isInView(element) || !isControl(element)));
  const isAvoided = (element: Element): boolean =>
    [element, ...kinOf(element, elements).ancestors].some(
      ({ id, layer }) => layer === element.layer && avoided.has(id),
    );
  const moves = drafts.map(({ element, ...draft }): Move => {
    const chosen = draft.kind === 'page' || draft.kind === 'row' ? chosenBeside(element, surface) : undefined;
    const isUnsafe = conduct.isCautious && !onlyOpens(draft, element, chosen !== undefined);
    const restraint = isAvoided(element)
      ? 'avoided'
      : element.enabled === false
        ? 'disabled'
        : (draft.restraint ?? (isUnsafe ? 'unsafe' : undefined));
    const isInMenu = draft.kind === 'menu' || (surface.kind === 'menu' && hasTrait(element, 'menuEntry'));
    const target =
      isDrawn(element) || isExpander(element) ? `ocr:${element.name}` : conduct.selectorOf(element, isInMenu);
    const step = stepFor(draft.kind, target ?? draft.label);
    const back =
      chosen && !isAvoided(chosen) && (isDrawn(chosen) ? `ocr:${chosen.name}` : conduct.selectorOf(chosen, false));
    return {
      ...draft,
      step,
      level: isInMenu ? target : undefined,
      undo: back ? { click: back } : draft.kind === 'toggle' ? step : undefined,
      restraint: restraint ?? (target === undefined ? 'unreachable' : undefined),
      line: kinOf(element, elements)
        .ancestors.map(({ id }) => id)
        .reverse(),
    };
  });
  return [
    ...menuBarMoves(conduct),
    ...moves.filter(({ kind }) => kind === 'menu'),
    ...moves.filter(({ kind }) => kind !== 'menu'),
    ...conduct.scrollers.flatMap((scroller) => scrollMoves(scroller, surface, elements)),
  ];
}

/** "Delete" avoids every element of that name, and "Delete#2" only the second. */
function avoidedBy(selector: string, elements: Element[]): number[] {
  const namesakes = elements.filter((element) => lookUp(selector, [element]).length > 0 && !/#1$/.test(selector));
  return [...lookUp(selector, elements), ...namesakes].map(({ id }) => id);
}

/** Whether it may be pressed without a sandbox. What OCR takes for a tab or a menu may be a button. */
function onlyOpens({ kind, label }: Pick<Move, 'kind' | 'label'>, element: Element, replacesChoice: boolean): boolean {
  if (kind === 'row') return replacesChoice && !isControl(element) && element.checked === null;
  if (kind === 'page') return !isDrawn(element);
  if (kind === 'menu') return !isDrawn(element) || element.native_role === 'menu' || USUAL_MENU.test(label);
  return manners.endsInDots(label) || manners.opensMenu(label);
}

/** A toggle that is a mere line of text, far wider than its words. Only the words take a press. */
function isExpander({ role, name, bounds }: Element): boolean {
  return (
    role === 'AXToggleButton' &&
    Boolean(name && bounds && bounds.height <= LINE_POINTS && bounds.width > 2 * LETTER_POINTS * name.length)
  );
}

function stepFor(kind: Move['kind'], target: string): Step {
  return kind === 'context' ? { right_click: target } : { click: target };
}

function controlDrafts(surface: Surface, { elements, layers }: Shown): Draft[] {
  const parts = surface.parts.filter(({ element }) => hasTrait(element, 'pressable', 'menuEntry'));
  const isSubmenu = layers.filter(({ kind }) => kind === 'popup').length > 1;
  const runs = alikeRuns(surface, isSubmenu ? ALIKE_ITEMS.inSubmenu : ALIKE_ITEMS.inMenu);
  const keys = parts.filter(
    ({ element, label }) =>
      hasRole(element, 'AXButton', 'AXToggleButton') && label.length <= KEYPAD.letters && !KEYPAD.word.test(label),
  );
  return parts.flatMap((part): Draft[] => {
    const { element, id, list } = part;
    const label =
      part.label || manners.titleBarName(element.native_role) || lastingIdentifier(element)?.split('.').at(-1) || '';
    const kind = kindOf(part, elements);
    if (!kind) return [];
    const sorts = isHeading(element, elements);
    const odds = sorts ? ODDS.unlikely : oddsOf(kind, element, label);
    const alike = list?.isData
      ? `in rows ${element.role}`
      : odds === ODDS.likely && kind !== 'menu'
        ? undefined
        : sorts
          ? 'headings'
          : keys.length >= KEYPAD.buttons && keys.includes(part) && label !== ''
            ? 'keys'
            : runs.get(element.id);
    return [{ id, kind, label, odds, alike, element, restraint: restraintOf(kind, element, label, surface.kind) }];
  });
}

function kindOf({ element }: Part, elements: readonly Element[]): Move['kind'] | undefined {
  const { role, selected, checked, native_role } = element;
  if (role === 'AXSlider') return undefined;
  if (role === 'AXTab') return selected ? undefined : 'page';
  if (role === 'AXRadioButton')
    return checked ? undefined : kinOf(element, elements).parent?.role === 'AXTabGroup' ? 'page' : 'row';
  if (role === 'AXPopUpButton') return 'choice';
  const { parent } = kinOf(element, elements);
  // Where menus say that they are, an item of the bar that does not is a command.
  const isInBar =
    parent?.role === 'AXMenuBar' && !kinOf(parent, elements).children.some((other) => other.native_role === 'menu');
  if (hasRole(element, 'AXMenuBarItem', 'AXMenuButton') || isInBar) return 'menu';
  if (role === 'AXMenuItem') return native_role === 'menu' ? 'menu' : checked === null ? 'item' : 'toggle';
  return checked !== null || hasRole(element, 'AXCheckBox', 'AXSwitch', 'AXDisclosureTriangle') ? 'toggle' : 'button';
}

function oddsOf(kind: Move['kind'], element: Element, label: string): number {
  if (kind === 'menu' || kind === 'page' || element.role === 'AXDisclosureTriangle' || isExpander(element))
    return ODDS.likely;
  if (kind === 'choice' || hasRole(element, 'AXCheckBox', 'AXSwitch')) return ODDS.unlikely;
  if (manners.endsInDots(label) || manners.suggestsScreen(label)) return ODDS.likely;
  return manners.onlyActs(label) || manners.dismisses(label) ? ODDS.unlikely : ODDS.possible;
}

function restraintOf(kind: Move['kind'], element: Element, label: string, on: Surface['kind']): Restraint | undefined {
  if (kind !== 'item' && kind !== 'button')
    return manners.movesWindow(label) && kind === 'toggle' ? 'window' : undefined;
  if (manners.quits(label) || (on === 'window' && /^close$/i.test(label))) return 'quits';
  if (manners.movesWindow(label) || manners.titleBarName(element.native_role) === 'Zoom') return 'window';
  return element.role === 'AXLink' || manners.leavesApp(label) ? 'external' : undefined;
}

/** For each item in a long run of a menu, a name for that run. */
function alikeRuns({ kind, elements }: Surface, least: number): Map<number, string> {
  let run = 0;
  const items = (kind === 'menu' ? elements : []).flatMap((element) => {
    if (element.role === 'AXSplitter') run++;
    return element.role === 'AXMenuItem' ? { id: element.id, run } : [];
  });
  const long = groupBy(items, (item) => item.run).filter((group) => group.length >= least);
  return new Map(long.flat().map((item) => [item.id, `run ${item.run}`]));
}

/** A row that holds a switch or a field is only that control's label. */
function rowDrafts({ parts, kind }: Surface, elements: readonly Element[]): Draft[] {
  const lists = groupBy(
    parts.filter(({ list }) => list),
    ({ list }) => list!.rows,
  );
  return lists.flatMap((members, turn) => {
    const { rows, isData } = members[0]!.list!;
    const isSidebar = !isData && kind !== 'menu' && rows.some(({ selected }) => selected);
    const inRows = groupBy(members, ({ list }) => list!.row.bounds?.y).filter(
      (inRow) => !inRow.some(({ element }) => element.selected || (isControl(element) && element.role !== 'AXButton')),
    );
    return inRows.flatMap((inRow): Draft[] => {
      const { element, list } = inRow.find((part) => part.label && !isControl(part.element)) ?? inRow[0]!;
      if (isControl(element)) return [];
      const label = rowLabel(element, elements);
      const odds =
        isSidebar || (!isData && manners.suggestsScreen(label))
          ? ODDS.likely
          : kind === 'menu'
            ? ODDS.unlikely
            : ODDS.possible;
      const id = `row ${isData ? `${turn} ${rows.indexOf(list!.row)}` : wording(label)}`;
      const restraint = manners.leavesApp(label) ? 'external' : manners.quits(label) ? 'quits' : undefined;
      return [
        { id, kind: 'row', label, odds, alike: `rows ${turn}`, element, restraint: isData ? undefined : restraint },
      ];
    });
  });
}

/** One for each kind of thing that may have a menu of its own. */
function contextDrafts({ kind, parts, elements: own, frame }: Surface, elements: readonly Element[]): Draft[] {
  if (kind === 'menu') return [];
  const isLarge = ({ bounds }: Element): boolean => bounds !== null && area(bounds) >= CONTEXT_SHARE * area(frame);
  const isEmpty = (element: Element): boolean =>
    !kinOf(element, elements).descendants.some((inner) => hasTrait(inner, 'listPart'));
  const areas = own.filter(
    (element) =>
      isLarge(element) &&
      (hasRole(element, 'AXTextArea', 'AXUnknown', 'AXWebArea') || (hasTrait(element, 'list') && isEmpty(element))),
  );
  const rows = groupBy(
    parts.filter(({ list, label, element }) => list && label && !isControl(element) && list.row.selected !== null),
    ({ list }) => list!.rows,
  ).map(([first]) => first!.element);
  const tab = parts.find(({ element }) => element.role === 'AXTab' && element.selected && !isDrawn(element))?.element;
  const targets = kind === 'window' ? [...areas, ...rows, ...(tab ? [tab] : [])] : rows;
  return targets.map((element, index) => {
    const what = rows.includes(element) ? 'row' : roleInWords(element);
    const turn = targets.slice(0, index).filter(({ role }) => role === element.role).length;
    const odds = kind === 'window' ? ODDS.possible : ODDS.unlikely;
    const label = `${what === 'element' ? 'context' : what} menu`;
    return { id: `context ${what} ${turn}`, kind: 'context', label, odds, element };
  });
}

/** The tab, row or radio button that pressing this one would unselect. */
function chosenBeside(element: Element, { parts, elements }: Surface): Element | undefined {
  const { list } = parts.find((part) => part.element.id === element.id) ?? {};
  const isSibling = (other: Part): boolean =>
    isControl(element)
      ? other.element.role === element.role && other.element.parent_id === element.parent_id
      : other.list?.rows === list?.rows && !isControl(other.element);
  const chosen = parts.find(
    (other) => isSibling(other) && (other.element.selected || other.element.checked || other.list?.row.selected),
  );
  return elements.find(({ id }) => id === chosen?.element.id);
}

function scrollMoves({ id, at }: Conduct['scrollers'][number], surface: Surface, elements: readonly Element[]): Move[] {
  const scroller = surface.elements.find((element) => element.id === id);
  if (!scroller?.bounds || surface.kind === 'menu') return [];
  const { y, height } = scroller.bounds;
  const { descendants } = kinOf(scroller, elements);
  const inside = new Set(descendants.map(({ id }) => id));
  if (surface.parts.some(({ element, list }) => list?.isData && inside.has(element.id))) return [];
  const hidesMore = descendants.some(
    (inner) =>
      isUprightBar(inner) || (inner.bounds && inner.bounds.y + inner.bounds.height > y + height + HIDDEN_POINTS),
  );
  if (!hidesMore) return [];
  const by = Math.max(1, Math.floor((PAGE_SHARE * height) / Math.max(NOTCH_POINTS, height ** (2 / 3))));
  const [step, undo] = ['down', 'up'].map((scroll): Step => ({ scroll, by, ...(at && { in: at }) }));
  return [
    { id: `scroll ${at ?? ''}`, kind: 'scroll', label: 'more', odds: ODDS.likely, step: step!, undo, line: [id] },
  ];
}

function menuBarMoves({ menuBar = [], avoid, isCautious }: Conduct): Move[] {
  return menuBar.map(({ path, enabled }) => {
    const label = path.at(-1)!;
    const levels = path.map((name, index) => itemElement(name, index + 1));
    const isAvoided = avoid.some((selector) => avoidedBy(selector, levels).length > 0);
    const item = levels.at(-1)!;
    const isUnsafe = isCautious && !onlyOpens({ kind: 'item', label }, item, false);
    const restraint = path.some(manners.isSystemItem)
      ? 'external'
      : path.length === 2 && manners.arrangesWindows(label)
        ? 'window'
        : (restraintOf('item', item, label, 'menu') ?? (isUnsafe ? 'unsafe' : undefined));
    const siblings = menuBar.filter((other) => other.path.slice(0, -1).join() === path.slice(0, -1).join());
    const odds = oddsOf('item', item, label);
    return {
      id: `bar ${path.map(wording).join(' > ')}`,
      kind: 'item',
      label: path.join('/'),
      odds,
      step: menuStep(path),
      alike:
        odds !== ODDS.likely && path.length > 2 && siblings.length >= ALIKE_ITEMS.inSubmenu ? path.at(-2) : undefined,
      restraint: isAvoided ? 'avoided' : enabled ? restraint : 'disabled',
      line: [],
    };
  });
}

/** A menu item that no tree lists. */
function itemElement(name: string, id: number): Element {
  const states = { enabled: null, checked: null, selected: null, focused: null, confidence: null };
  return {
    id,
    parent_id: 0,
    role: 'AXMenuItem',
    native_role: null,
    identifier: null,
    name,
    value: null,
    bounds: null,
    ...states,
  };
}
