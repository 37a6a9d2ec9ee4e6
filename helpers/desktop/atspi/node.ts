import { area, type Box, intersect, translate } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { isColumnHeader, isRowHeader } from '../../core/elements/press-point.ts';
import { hasTrait, scrolls } from '../../core/elements/roles.ts';
import { momentOf } from '../../core/steps/date-parts.ts';
import { profileOf, readExtents, readLabels } from './app.ts';
import type { Reference } from './bus.ts';
import { readCaret, readName, readValue, type Subject } from './content.ts';
import { firstText, type Node, numbersIn } from './profile.ts';
import { axRole, nativeRole, type States } from './roles.ts';
import { pageScale, type Scope, scopeAt, toCapture, type Walk } from './scope.ts';

const CHECKABLE: RegExp = /^(check box|radio button|toggle button|switch|(check|radio) menu item)$/;
const LISTS: RegExp = /^(list|table|tree)$/;
/** The focus is read again and again, so of a longer list only what shows is. */
const MAX_ROWS_AWAY = 50;

/** `view` is the part of the window in which the children can be seen. */
export type ChildReader = (subject: Subject, scope: Scope, view: Box) => Promise<Node[]>;

/** The object as a node; or nothing if it lies out of sight; or, if only its children can be seen, those. */
export async function readNode(
  walk: Walk,
  object: Reference,
  states: States,
  outer: Scope,
  readChildren: ChildReader,
): Promise<Node[]> {
  const { app, issues } = walk;
  const profile = profileOf(app, object);
  const isWindow = object === walk.object;
  const showing = profile.isShowing(states, outer);
  const [native, labels, given] = await Promise.all([
    app.bus.call<number>(object, 'Accessible.GetRole').then(nativeRole),
    readLabels(app, object),
    readExtents(app, object),
  ]);
  const { x = 0, y = 0 } = outer.tableScroll ?? {};
  const kind = { native_role: native };
  const extents = given && translate(given, isColumnHeader(kind) ? -x : 0, isRowHeader(kind) ? -y : 0);
  // A closed menu is not something that scrolling would show.
  if (!showing && native.endsWith('menu')) return [];
  if (!isWindow && !extents && profile.hidesWithoutBox && native === 'panel') return [];
  if (!isWindow && extents && (await profile.isDrawn?.(app.bus, object, extents)) === false) return [];
  const scope = isWindow || !extents ? outer : scopeAt(walk, outer, native, extents);
  // Another of the app's windows, which is no popup of this one.
  const isOtherWindow = !isWindow && outer.parentNative === null && scope === outer;

  const stated = isWindow ? 'AXWindow' : axRole(native, states);
  const role = (await profile.roleOf?.(app.bus, object, native, stated)) ?? stated;
  const subject: Subject = { ...labels, object, role, native, extents };
  // A popup's own window may have no box, and leave that to what fills it.
  if (isOtherWindow) return !extents && native === 'window' ? readChildren(subject, outer, outer.clip) : [];
  const scale = role === 'AXWebArea' && extents ? pageScale(extents, scope) : scope.scale;
  const bounds = isWindow ? scope.clip : extents && toCapture(extents, { ...scope, scale });
  const view = bounds ? intersect(bounds, scope.clip) : scope.clip;
  if (!showing && profile.hidesWhatIsOutside && (view || area(bounds!) === 0)) return [];
  // Rows and cells are no widgets, and few toolkits pass their list's state on to them.
  const isInList = hasTrait(subject, 'listPart') || LISTS.test(scope.parentNative ?? '');
  const inherits = profile.inheritsDisabled || (scope.inPage ? scope.parentNative === 'list box' : isInList);
  const enabled = (states.enabled || states.sensitive) && (scope.enabled || !inherits);
  const clips = scope.inPage ? native === 'list box' : role === 'AXScrollArea' || profile.anythingScrolls;
  const isForKeys = walk.live === 'keyboard';
  const wantsAway = isForKeys || walk.live === 'all';
  const isLongList = isForKeys && hasTrait(subject, 'list') && labels.childCount > MAX_ROWS_AWAY;
  const isTable = native === 'table' || native === 'tree';
  const scroll = isTable ? await profile.tableScroll?.(app.bus, object, (part) => readExtents(app, part)) : undefined;
  const inner: Scope = {
    ...scope,
    tableScroll: scroll,
    clip: clips && view ? view : scope.clip,
    enabled,
    scale,
    parentBounds: bounds?.width ? bounds : scope.parentBounds,
    parentNative: native,
    flow: states.vertical ? 'down' : states.horizontal ? 'across' : undefined,
    inPage: scope.inPage || role === 'AXWebArea',
    inScroller: scope.inScroller || scrolls(subject),
    inModalPanel: scope.inModalPanel || (native === 'panel' && states.modal),
    inDialog: scope.inDialog || native === 'alert' || native === 'dialog',
    readsAway: !isLongList && (scope.readsAway || (wantsAway && (scrolls(subject) || profile.anythingScrolls))),
  };

  const isOutside = !view && !scope.inScroller && scope.layer === 0 && role !== 'AXTab' && area(bounds!) > 0;
  const away = ((isForKeys || walk.live === 'outside') && isOutside) || (scope.readsAway && (!showing || !view));
  // A notebook without tabs still lists them, with no place, around its page.
  if (!away && (!view || (role === 'AXTab' && !bounds))) {
    const mayHoldMore = scope.inPage || role === 'AXTab' || (area(bounds!) === 0 && profile.overflowsEmptyBoxes);
    return mayHoldMore ? readChildren(subject, inner, inner.clip) : [];
  }
  if (walk.kept >= LIMITS.elements) {
    issues.add('node_limit_reached');
    return [];
  }
  walk.kept++;
  // The links of a label may have no place, and the label has their text.
  if (!bounds && !(role === 'AXLink' && scope.parentNative === 'label')) issues.add('element_bounds_unavailable');
  if (labels.hidesText) issues.add('text_not_exposed');

  const [{ name, ...hint }, value, children] = await Promise.all([
    readName(app, subject),
    isWindow ? null : readValue(app, subject, issues),
    readChildren(subject, inner, view ?? inner.clip).then((read) => profile.regroup?.(read, role, inner) ?? read),
  ]);
  const hasCaret = states.focused && hasTrait(subject, 'editable') && typeof value === 'string';
  const caret = hasCaret && (await readCaret(app, subject, value));
  const content = children.filter((child) => (child.element.layer ?? 0) === scope.layer);
  const element: Node['element'] = {
    role,
    native_role: native,
    identifier: labels.identifier || null,
    name: name ?? (hasTrait(subject, 'namedByContent') ? firstText(content) : null),
    value,
    bounds,
    enabled,
    ...marksOf(states, native),
    confidence: null,
    ...hint,
    ...(caret && { caret: toCapture(caret, { scale, origin: { x: 0, y: 0 } }) }),
    ...(scroll && { scroll: { x: Math.round(scroll.x * scale), y: Math.round(scroll.y * scale) } }),
    ...(away && { away }),
    ...(walk.live &&
      states.modal &&
      (isWindow || (scope.inPage && /^(dialog|alert)$/.test(native))) && { isModal: true }),
    ...((isForKeys || (walk.live && scope.inPage && scope.layer === 0)) && { handle: JSON.stringify(object) }),
    ...(scope.layer > 0 && { layer: scope.layer }),
  };
  const { hidesState, mayBeStale, ...amended } = {
    ...profile.amend?.({ element, children }, states, scope),
    ...(await profile.inquire?.({ element, children }, app.bus, object)),
  };
  if ((amended.role ?? role) === 'AXDateField') amended.value = momentOf(numbersIn(children)) ?? value;
  const hints = walk.live && { ...(hidesState && { hidesState }), ...(mayBeStale && { mayBeStale }) };
  return [{ element: { ...element, ...amended, ...hints }, children }];
}

/** A state that does not apply is null. */
function marksOf(states: States, native: string): Pick<Node['element'], 'checked' | 'selected' | 'focused'> {
  const checked = states.checked || states.pressed;
  return {
    checked: (states.checkable || checked || CHECKABLE.test(native)) && !states.indeterminate ? checked : null,
    selected: states.selectable || states.selected ? states.selected : null,
    focused: states.focusable || states.focused ? states.focused : null,
  };
}
