import type { Element } from '../../base/contracts/element.ts';
import { type Box, boxOf, intersect, translate } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import type { ElementTree, ReadOptions } from '../common/desktop.ts';
import { isEmbedded, profileOf, readStates } from './app.ts';
import { isObject, optional, type Reference } from './bus.ts';
import type { Subject } from './content.ts';
import type { Frame } from './frame.ts';
import { visitLongList } from './long-list.ts';
import { findLooseMenus } from './loose.ts';
import { readNode } from './node.ts';
import type { Node } from './profile.ts';
import { fromCapture, type Scope, scopeAmong, type Walk } from './scope.ts';

/** Objects looked at in one read, hidden ones included. */
const MAX_VISITS = 20_000;
/** Wider than the gap between two rows. */
const MIDDLE_PX = 12;

/** Reads what a window shows. Siblings are read at the same time, so the cost is one round trip a level. */
export async function walk(frame: Frame, window: Box, options: ReadOptions): Promise<ElementTree> {
  const popups = (options.popups ?? []).map(({ bounds }) => translate(bounds, -window.x, -window.y));
  const state: Walk = {
    ...frame,
    seen: new Set(),
    kept: 0,
    issues: new Set(),
    popups,
    taken: new Set(),
    live: options.live,
  };
  const top: Scope = {
    ancestors: [],
    clip: boxOf(window),
    enabled: true,
    inPage: false,
    scale: frame.scale,
    parentBounds: boxOf(window),
    parentNative: null,
    layer: 0,
    origin: frame.origin,
  };
  const nodes = await visit(state, frame.object, top);
  if (state.taken.size < popups.length)
    nodes[0]?.children.push(...(await visitAll(state, await listChildren(state, frame.app.root), top)));
  if (state.taken.size < popups.length)
    for (const menu of await findLooseMenus(frame.app, state.seen))
      nodes[0]?.children.push(...(await visit(state, menu, top)));
  const elements: Element[] = [];
  const flatten = ({ element, children }: Node, parent_id: number | null): void => {
    const id = elements.push({ id: elements.length + 1, parent_id, ...element });
    for (const child of children) flatten(child, id);
  };
  for (const node of nodes) flatten(node, null);
  return { elements, issues: [...state.issues].sort() };
}

/** The object as a node; or nothing if it is hidden; or, if only its children can be seen, those. */
async function visit(state: Walk, object: Reference, scope: Scope): Promise<Node[]> {
  const skip = (issue: string): Node[] => {
    state.issues.add(issue);
    return [];
  };
  const key = object.join('');
  if (scope.ancestors.includes(key)) return skip('accessibility_cycle_detected');
  if (state.seen.has(key)) return [];
  if (state.seen.size >= MAX_VISITS) return skip('node_limit_reached');
  state.seen.add(key);
  const read = async (): Promise<Node[]> => {
    const profile = profileOf(state.app, object);
    const states = await readStates(state.app, object);
    if (states.defunct) return skip('children_unavailable');
    const mayBeAway = states.visible || states.selectable || profile.hidesWhatIsOutside;
    const isRead = profile.isShowing(states, scope) || (scope.readsAway && mayBeAway);
    const shownInside = scope.inPage ? states.visible && 'all' : profile.shownInHidden?.(states, scope);
    if (!isRead && !shownInside) return [];
    if (scope.ancestors.length > LIMITS.elementDepth) return skip('depth_limit_reached');
    if (state.kept >= LIMITS.elements) return skip('node_limit_reached');
    const inner = { ...scope, ancestors: [...scope.ancestors, key] };
    return isRead
      ? readNode(state, object, states, inner, (...below) => visitChildren(state, ...below))
      : visitAll(state, await listChildren(state, object, shownInside === 'embedded'), inner);
  };
  return (await optional(read())) ?? skip('children_unavailable');
}

async function visitChildren(state: Walk, subject: Subject, scope: Scope, view: Box): Promise<Node[]> {
  const { object, childCount, role } = subject;
  // Whatever is inside a password field may repeat its text.
  if (childCount === 0 || role === 'AXSecureTextField') return [];
  const most = (state.live === 'shown' && state.app.profile.mostChildren) || LIMITS.elements;
  if (childCount <= most) {
    const listed = await listChildren(state, object);
    const children = state.app.profile.arrange?.(subject.native, listed) ?? listed;
    return visitAll(state, children, await scopeAmong(state, subject, children, scope));
  }
  state.issues.add('node_limit_reached');
  const middle = { ...view, y: view.y + view.height / 2 - MIDDLE_PX, height: 2 * MIDDLE_PX };
  return visitLongList(
    state.app,
    { object, childCount, view: fromCapture(view, scope), readsAway: scope.readsAway },
    (child) => visit(state, child, scope),
    ({ element: { bounds, away } }) => !away && bounds !== null && intersect(bounds, middle) !== null,
  );
}

async function visitAll(state: Walk, objects: Reference[], scope: Scope): Promise<Node[]> {
  return (await Promise.all(objects.map((object) => visit(state, object, scope)))).flat();
}

async function listChildren(state: Walk, object: Reference, onlyEmbedded: boolean = false): Promise<Reference[]> {
  const { bus } = state.app;
  const listed = await bus.call<Reference[]>(object, 'Accessible.GetChildren');
  // A child that another process serves is given only when it is asked for by its index.
  const children =
    listed.length > 0
      ? listed
      : [await optional(bus.call<Reference>(object, 'Accessible.GetChildAtIndex', 'i', 0))].filter(isObject);
  if (!onlyEmbedded && !children.every(isObject)) state.issues.add('children_invalid');
  return children.filter((child) => isObject(child) && (!onlyEmbedded || isEmbedded(state.app, child)));
}
