import { intersect } from '../../base/geometry.ts';
import { floatingAbove } from '../elements/floating.ts';
import { hasRole, hasTrait, isControl } from '../elements/roles.ts';
import { comparable } from '../elements/text.ts';
import { crop, isOneColour } from '../image/image.ts';
import type { Spot } from './focus.ts';
import { isInPage, listOf, nameOf } from './focus.ts';
import type { Tour } from './tour.ts';

/** A button no longer than this shows an icon or a sign. */
const ICON_POINTS = 48;
/** A window's own buttons, and those of a header bar, end above this. */
const TITLE_BAR_POINTS = 72;
/** So many buttons side by side that all refuse the focus are a keypad or a toolbar, made so on purpose. */
const MIN_PAD_BUTTONS = 3;
/** Each control of a group may lie in a wrapper or two of its own. */
const GROUP_LEVELS = 3;
const SPELLED_SHORTCUT = /\b(ctrl|strg|alt|cmd|meta|super)\s*\+|[⌘⌥⌃]|\(F\d+\)/i;

export interface Unreached {
  spot: Spot;
  /** It looks like something that is left to the pointer on purpose. */
  isDoubtful: boolean;
}

/** The enabled controls that the walk did not come to, and that have no other way by keyboard. */
export function unreachedIn(tour: Tour): Unreached[] {
  const { first, last, scale, shortcuts, unlisted } = tour;
  const stops = new Set([...tour.visits.keys(), ...tour.order.map(({ key }) => key)]);
  const isStop = (spot: Spot): boolean => stops.has(spot.key);
  // A list may have made its rows anew since the first reading.
  const holders = new Set(tour.order.flatMap(({ ancestors }) => ancestors.map(({ key }) => key)));
  const holdsStop = (spot: Spot): boolean => isStop(spot) || holders.has(spot.key) || spot.descendants.some(isStop);
  const stillEnabled = new Set(last.spots.flatMap(({ key, enabled }) => (enabled === false ? [] : key)));
  const modal = first.spots.findLast((spot) => spot.isModal && spot.parent);
  const commands = new Set(shortcuts.commands.map(asCommand).filter(Boolean));
  const isOffered = (spot: Spot): boolean =>
    (isControl(spot) || isChoiceList(spot)) &&
    spot.enabled !== false &&
    stillEnabled.has(spot.key) &&
    (!modal || spot.ancestors.includes(modal)) &&
    !floatingAbove(spot, first.spots).some(({ isModal }) => isModal) &&
    // What is scrolled away was seen by nobody, so the tree's word would be all.
    !spot.away &&
    spot.box !== null &&
    !isOneColour(crop(first.image, spot.box));
  const isReached = (spot: Spot): boolean =>
    holdsStop(spot) ||
    spot.ancestors.some((outer) => isStop(outer) && standsForParts(outer)) ||
    unlisted.some((box) => intersect(box, spot.box!)) ||
    (tour.hasUntoldStop && spot.focused === null && listOf(spot) !== undefined) ||
    arrowGroupOf(spot, isStop).some(holdsStop);
  const isInBar = (spot: Spot): boolean =>
    spot.ancestors.some((outer) => hasRole(outer, 'AXToolbar', 'AXMenuBar') || outer.native_role === 'status bar') ||
    (isIcon(spot, scale) && !isInPage(spot) && spot.box!.y + spot.box!.height <= TITLE_BAR_POINTS * scale);
  const hasOtherWay = (spot: Spot): boolean =>
    hasRole(spot, 'AXMenuItem') ||
    spot.native_role === 'table column header' ||
    isInBar(spot) ||
    shortcuts.bound.includes(spot.key) ||
    SPELLED_SHORTCUT.test(spot.name ?? '') ||
    (hasTrait(spot, 'pressable') && commands.has(asCommand(nameOf(spot) ?? '')));
  const left = first.spots.filter((spot) => isOffered(spot) && !isReached(spot) && !hasOtherWay(spot));
  const isOnPad = (spot: Spot): boolean =>
    isKey(spot) &&
    groupsOf(spot).some((group) => {
      const buttons = group.descendants.filter((other) => isKey(other) && isOffered(other) && !isInBar(other));
      const refusing = buttons.filter((other) => !holdsStop(other));
      return refusing.length >= MIN_PAD_BUTTONS && refusing.length > buttons.length / 2;
    });
  return left
    .filter((spot) => !spot.ancestors.some((outer) => left.includes(outer) && standsForParts(outer)))
    .filter(
      (spot) =>
        !(
          hasRole(spot, 'AXTab') &&
          left.some((tab) => tab.parent === spot.parent && tab.id < spot.id && hasRole(tab, 'AXTab'))
        ),
    )
    .map((spot) => ({
      spot,
      // Desktop apps turn their tabs by Ctrl+Page Down, and leave headers and small icons to the pointer.
      isDoubtful:
        !isInPage(spot) &&
        (hasRole(spot, 'AXTab') ||
          listOf(spot) !== undefined ||
          isIcon(spot, scale) ||
          isOnPad(spot) ||
          mayOnlyShow(spot) ||
          isInInnerWindow(spot)),
    }));
}

/** A colour swatch or a read-only text has the role of a control, and nothing to operate. */
function mayOnlyShow(spot: Spot): boolean {
  if (!hasTrait(spot, 'textInput')) return nameOf(spot) === null;
  return hasRole(spot, 'AXTextArea') || (spot.focused === null && Boolean(spot.value));
}

/** A window within the window has keys of its own to come to the front. */
function isInInnerWindow({ ancestors }: Spot): boolean {
  return ancestors.some(({ parent, native_role }) => parent && /^(internal )?frame$/.test(native_role ?? ''));
}

function isChoiceList(spot: Spot): boolean {
  return hasTrait(spot, 'list') && spot.children.some(({ selected }) => selected !== null);
}

/** A tab may have its whole page under it. */
function standsForParts(spot: Spot): boolean {
  return (
    (isControl(spot) && !hasRole(spot, 'AXTab')) || hasTrait(spot, 'listPart', 'list') || hasRole(spot, 'AXStaticText')
  );
}

function isIcon(spot: Spot, scale: number): boolean {
  const { width, height } = spot.box!;
  return hasTrait(spot, 'faced', 'opens') && Math.max(width, height) <= ICON_POINTS * scale;
}

/** Some toolkits call a button that stays down a check box. */
function isKey(spot: Spot): boolean {
  return hasTrait(spot, 'faced') || hasRole(spot, 'AXCheckBox');
}

function groupsOf(spot: Spot): Spot[] {
  return spot.ancestors.slice(0, GROUP_LEVELS);
}

/** Those from which the arrow keys lead to it. They are not pressed, since they would choose it. */
function arrowGroupOf(spot: Spot, isStop: (spot: Spot) => boolean): Spot[] {
  const list = listOf(spot);
  if (list && (!isInPage(spot) || !hasRole(list, 'AXList', 'AXTable') || isChoiceList(list))) return [list];
  const bar = spot.parent && hasRole(spot.parent, 'AXTabGroup', 'AXRadioGroup') ? spot.parent : undefined;
  if (bar && hasRole(spot, 'AXTab', 'AXRadioButton') && isStop(bar)) return [bar];
  const like = (group: Spot): Spot[] => group.descendants.filter((other) => other !== spot && other.role === spot.role);
  const peers =
    groupsOf(spot)
      .map(like)
      .find(({ length }) => length > 0) ?? [];
  if (hasRole(spot, 'AXRadioButton')) return peers;
  if (hasRole(spot, 'AXTab')) return peers.filter(isStop);
  // Of buttons that exclude each other, Tab stops at the chosen one. Some toolkits call their radio buttons check boxes.
  const mayBeRadio =
    spot.checked === false && spot.focused !== null && !(isInPage(spot) && hasRole(spot, 'AXCheckBox'));
  return mayBeRadio ? peers.filter(({ checked }) => checked) : [];
}

function asCommand(name: string): string {
  return comparable(name)
    .toLowerCase()
    .replace(/(\.{3}|…)\s*$/, '')
    .trim();
}
