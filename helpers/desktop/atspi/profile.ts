import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import type { Bus, Reference } from './bus.ts';
import type { States } from './roles.ts';

export const COORDINATES = { screen: 0, window: 1 } as const;

/** How a toolkit departs from what AT-SPI describes. `profiles/` has one for each; the walker knows none by name. */
export interface Profile {
  /** How to start an app so that it gives its tree. */
  turnOn: string;
  /** Whether a tree that has something in it still lacks what `turnOn` would add. */
  lacksContent?(elements: Element[]): boolean;

  /** The app listens on a socket of its own, which saves each call two trips through the bus daemon. */
  hasDirectLine?: boolean;
  /** It is safe to ask for all of an object's properties in one call. */
  givesAllProperties?: boolean;
  /** Objects are numbered in turn from here, and a context menu hangs under nothing, so only its number leads to it. */
  firstObjectNumber?: number;
  /** A window that is shown a second time may be missing from the app's list, so only its number leads to it. */
  forgetsWindows?: boolean;
  /** Of a list with more, a step asks only for the stretch on screen. */
  mostChildren?: number;

  /** With `window` the toolkit knows no place on the screen, and measures a window without its shadow. */
  coordinates: (typeof COORDINATES)[keyof typeof COORDINATES];
  /** A window's box says nothing reliable of the window manager's decoration. */
  ignoresDecoration?: boolean;
  /** A window is measured by its first child, which fills it. */
  measuresByContent?: boolean;
  scalesByFractions?: boolean;
  /** Whether an object of this size is the one that fills a popup, where it does not say that it lies there. */
  fillsPopup?(size: Size, popup: Size): boolean;
  /** How far children lie from where they are said to, given the boxes said of them and of their parent. */
  childOffset?(parent: Box, children: Box[], position: Position): Point;
  /** The only kind of object whose children are misplaced, if it is not every kind. */
  misplacesIn?: string;
  /** Any object may be a scrolled view, whatever its role. */
  anythingScrolls?: boolean;
  /** An object with no box is a page that is not on show. */
  hidesWithoutBox?: boolean;
  /** An object with no size may have children on screen. */
  overflowsEmptyBoxes?: boolean;

  isShowing(states: States, position: Position): boolean;
  /** What is scrolled out of the window is called invisible, just as what is hidden. */
  hidesWhatIsOutside?: boolean;
  /** Which children of an object that is not showing may be on screen all the same. */
  shownInHidden?(states: States, position: Position): 'all' | 'embedded' | null;
  /** For a toolkit that calls an object showing although it is not. */
  isDrawn?(bus: Bus, object: Reference, extents: Box): Promise<boolean>;
  /** An object says that it is enabled although a disabled parent disables it. */
  inheritsDisabled?: boolean;

  /** A name that is no text of the app's, and whether that widget shows text that it does not give. */
  stockName?(name: string): { hidesText: boolean } | null;
  /** Whether a window's name may be that of its class, which says nothing against its title. */
  isClassName?(name: string): boolean;
  /** The true role, before any content is read. */
  roleOf?(bus: Bus, object: Reference, native: string, role: string): Promise<string>;
  /** A label is tied to whichever control was made next, wherever that lies. */
  labelsByOrder?: boolean;
  /** The children to read, from the bottom one up. */
  arrange?(native: string, children: Reference[]): Reference[];
  /** The children as they should have been given, once they have been read. */
  regroup?(children: Node[], role: string, position: Position): Node[];
  /** How far a table has scrolled, where its headers' boxes do not follow that. */
  tableScroll?(
    bus: Bus,
    table: Reference,
    extentsOf: (object: Reference) => Promise<Box | null>,
  ): Promise<Point | undefined>;
  /** A parent repeats the text of an only child. */
  repeatsOnlyChild?: boolean;
  /** A pop-up's choice belongs to the hidden menu inside it. `selects` is whether the pop-up offers a selection itself. */
  keepsChoiceInMenu?(selects: boolean): boolean;
  /** A number field's text may lag behind its number. */
  hasLateNumberText?: boolean;
  /** Corrections that take a further question to the app. */
  inquire?(node: Node, bus: Bus, object: Reference): Promise<Partial<Node['element']>>;
  /** Corrections to an element once it and its children have been read. */
  amend?(node: Node, states: States, position: Position): Partial<Node['element']>;
}

/** An element with those inside it, before they are numbered. */
export interface Node {
  element: Omit<LiveElement, 'id' | 'parent_id'>;
  children: Node[];
}

export function firstText(nodes: Node[]): string | null {
  for (const { element, children } of nodes) {
    const text = element.role === 'AXStaticText' ? element.name : firstText(children);
    if (text) return text;
  }
  return null;
}

/** The number fields among them, as the parts of a date are. */
export function numbersIn(nodes: Node[]): Node['element'][] {
  return nodes.flatMap(({ element, children }) => (element.role === 'AXIncrementor' ? element : numbersIn(children)));
}

/** Where in a window's tree an object is. */
export interface Position {
  /** Null for one of the app's top-level objects. */
  parentNative: string | null;
  /** How the parent lays its children out, if it says. */
  flow?: 'down' | 'across';
  /** In a web page a child may be on screen while its parent is not. */
  inPage: boolean;
  inModalPanel?: boolean;
  inDialog?: boolean;
  /** In something that scrolls, and what it hides is wanted too. */
  readsAway?: boolean;
}
