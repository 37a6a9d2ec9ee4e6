import { hasRole, hasTrait, isControl } from '../../core/elements/roles.ts';
import { crop } from '../../core/image/image.ts';
import type { Frame, Spot } from '../../core/keyboard/focus.ts';
import { inWords, mayLeaveByCtrlTab } from '../../core/keyboard/focus.ts';
import { unreachedIn } from '../../core/keyboard/reach.ts';
import type { AppSession } from '../observe/watched.ts';
import type { Follower } from './follower.ts';
import { Lost } from './follower.ts';

/** A list may have a stop in each of thousands of rows. */
const MAX_STOPS = 200;
/** A browser's own bar has about this many stops, which a page's tree lacks. */
const MAX_UNLISTED_STOPS = 8;
/** A date and a time, with a stop in each part. */
const MAX_PARTS = 8;
/** An element that says it can take the focus may yet refuse it. */
const JUMP_TRIES = 3;

/** Takes the focus once round the window. No key but Tab is sent, and none to what would take it as its own. */
export async function walk(session: AppSession, follower: Follower): Promise<void> {
  const { tour } = follower;
  try {
    await goRound(follower);
    tour.close();
    await askForShortcuts(session, follower);
    // What only Shift+Tab reaches is within reach too.
    if (!tour.gap && unreachedIn(tour).some(({ isDoubtful }) => !isDoubtful)) await goBack(follower, () => false);
    await goHome(follower);
    await follower.reread();
  } catch (error) {
    if (!(error instanceof Lost)) throw error;
    tour.gap = error.message;
  }
  tour.close();
}

/** Puts the focus back where it was. */
async function goHome(follower: Follower): Promise<void> {
  const { first, order, gap } = follower.tour;
  const isHome = (): boolean => follower.here.focus?.key === first.focus!.key;
  if (!first.focus || isHome() || (await follower.jump(first.focus)) || gap) return;
  const taker = follower.tour.takerAt(follower.here.focus);
  if (taker && isAtTopOf(taker, follower.here)) {
    await follower.press('shift+Tab');
    if (!isHome()) await goBack(follower, ({ key }) => key === first.focus!.key);
  } else for (let left = order.length; left > 0 && !isHome(); left--) await advance(follower);
}

/** Only for the controls that would otherwise be accused. */
async function askForShortcuts({ desktop, signal }: AppSession, { tour, window }: Follower): Promise<void> {
  const unmarked = [...tour.visits.values()].filter(({ showing }) => showing === 'same');
  const suspects = [...unreachedIn(tour), ...unmarked].map(({ spot }) => spot);
  if (suspects.length === 0) return;
  const handles = (spots: Spot[]): string[] => spots.flatMap(({ handle }) => handle ?? []);
  const bars = tour.first.spots.filter((spot) => hasRole(spot, 'AXMenuBar'));
  tour.shortcuts = (await desktop.readShortcuts?.(handles(bars), handles(suspects), signal)) ?? tour.shortcuts;
  for (const { path } of (await desktop.listMenus?.(window, signal)) ?? []) tour.shortcuts.commands.push(path.at(-1)!);
}

async function goRound(follower: Follower): Promise<void> {
  const { tour } = follower;
  const untold = tour.first.spots.find((spot) => hasRole(spot, 'AXTextArea') && spot.focused === null);
  if (untold && !tour.first.focus)
    throw new Lost(`the app does not tell whether ${inWords(untold)} has the focus, and Tab might be typed into it`);
  for (let unlisted = 0; ; await advance(follower)) {
    const { focus } = follower.here;
    unlisted = focus ? 0 : unlisted + 1;
    // What has the focus unseen may be taking the keys as text.
    if (unlisted > (tour.order.length > 0 ? MAX_UNLISTED_STOPS : 2))
      throw new Lost(
        tour.order.length > 0
          ? `the app does not tell where the focus goes after ${inWords(tour.order.at(-1)!)}`
          : 'nothing took the focus, or the app does not tell what has it',
      );
    if (!focus) continue;
    if (tour.has(focus)) return closeRound(follower, focus);
    if (tour.order.push(focus) >= MAX_STOPS) throw new Lost(`the window has more than ${MAX_STOPS} stops`);
  }
}

/** The focus has come to a stop again. If that leaves out earlier ones, it may be caught. */
async function closeRound(follower: Follower, again: Spot): Promise<void> {
  const { tour } = follower;
  const index = tour.order.findIndex(({ key }) => key === again.key);
  const round = tour.order.slice(index);
  // An app may begin with the focus on something that is no stop.
  const passed = tour.order.slice(tour.first.focus ? 1 : 0, index).filter(isControl);
  if (passed.length === 0 || !follower.here.isByKey || round.some((spot) => tour.takerAt(spot))) return;
  const isInRound = (spot: Spot): boolean => round.some(({ key }) => key === spot.key);
  await goBack(follower, (spot) => !isInRound(spot));
  if (!follower.here.focus || !isInRound(follower.here.focus)) return;
  tour.traps.push(round);
  throw new Lost(`the focus is caught at ${inWords(again)}`);
}

/** Presses Shift+Tab until it comes round, or to such a stop, or to one that would take the key. Gives the stops on the way. */
async function goBack(follower: Follower, isEnd: (spot: Spot) => boolean): Promise<Spot[]> {
  const { tour } = follower;
  const passed: Spot[] = [];
  const start = follower.here.focus;
  for (let idle = 0; idle < MAX_UNLISTED_STOPS && passed.length < MAX_STOPS && !tour.takerAt(follower.here.focus); ) {
    const before = follower.here;
    const frame = await follower.press('shift+Tab');
    const { focus } = frame;
    if (focus && focus.key === before.focus?.key && looksAlike(before, frame)) break;
    idle = !focus || focus.key === before.focus?.key ? idle + 1 : 0;
    if (idle > 0) continue;
    if (isEnd(focus!) || [start, ...passed].some((spot) => spot?.key === focus!.key)) break;
    passed.push(focus!);
  }
  return passed;
}

/** Takes the focus off its stop, onwards. */
async function advance(follower: Follower): Promise<void> {
  const { tour, here: start } = follower;
  const { focus } = start;
  if (tour.takerAt(focus)) return stepOver(follower, `${inWords(focus!)} may take Tab as its own`);
  const hasLeft = (): boolean => !focus || follower.here.focus?.key !== focus.key;
  // A control with several parts keeps the focus, and looks different for each.
  const seen = [start];
  for (; seen.length <= MAX_PARTS; seen.push(follower.here)) {
    await follower.press('Tab');
    if (hasLeft()) return;
    if (seen.slice(1).some((frame) => looksAlike(frame, follower.here))) break;
  }
  const others = follower.here.spots.filter((spot) => canBeStop(spot) && !isKin(spot, focus!));
  if (others.length === 0) return;
  await follower.press('shift+Tab');
  if (!hasLeft() && isControl(focus!) && mayLeaveByCtrlTab(follower.here)) {
    await follower.press('ctrl+Tab');
    if (hasLeft()) return;
  }
  if (!hasLeft() && isControl(focus!) && !hasRole(focus!, 'AXTab') && seen.length <= MAX_PARTS)
    tour.traps.push([focus!]);
  if (hasLeft() && !(await follower.jump(focus!))) throw new Lost(`Tab does not lead on from ${inWords(focus!)}`);
  return stepOver(follower, `Tab does not lead on from ${inWords(focus!)}`, focus!);
}

/** Gets past a stop without Tab: by putting the focus on a later one and walking back from there, or else by Ctrl+Tab. */
async function stepOver(follower: Follower, why: string, stuck?: Spot): Promise<void> {
  const { tour, here } = follower;
  const holder = stuck ?? tour.takerAt(here.focus) ?? here.focus!;
  const { spots } = here;
  const at = spots.findIndex(({ key }) => key === holder.key);
  const fresh = [...spots.slice(at + 1), ...spots.slice(0, Math.max(0, at))].filter(
    (spot) => canBeStop(spot) && !tour.order.some((stop) => isKin(stop, spot)) && !isKin(spot, holder),
  );
  const landings = [...fresh.slice(0, JUMP_TRIES), ...tour.order.slice(0, 1).filter((spot) => !isKin(spot, holder))];
  for (const landing of landings) {
    if (!(await follower.jump(landing))) continue;
    const { focus } = follower.here;
    const passed = await goBack(follower, (spot) => tour.has(spot) || isKin(spot, holder));
    if (!follower.here.focus || !isKin(follower.here.focus, holder)) tour.gap ??= why;
    tour.order.push(...passed.reverse());
    if (follower.here.focus?.key === focus!.key || (await follower.jump(focus!))) return;
    throw new Lost(why);
  }
  const isLeft = (): boolean => follower.here.focus?.key !== here.focus!.key;
  if (isLeft()) return;
  const rows = hasRole(holder, 'AXList') ? holder.children : [];
  // An editor may type even Ctrl+Tab. The toolkits that refuse to move the focus are those that keep that key for leaving.
  const isWayOut = !stuck && mayLeaveByCtrlTab(here) && !(await follower.obeys(here.focus!));
  if (isWayOut) await follower.press('ctrl+Tab');
  else if (rows.at(-1)?.selected) await follower.press('Tab');
  else if (isAtTopOf(holder, here)) return turnBack(follower, holder, why);
  if (!isLeft()) throw new Lost(`${why}, and there is no safe way past it`);
}

function isAtTopOf(list: Spot, { focus }: Frame): boolean {
  const [top] = list.children;
  return hasRole(list, 'AXList') && top?.selected === true && top.key === focus?.key;
}

/** From the first row of a list, the rest of the round can be walked backwards, with the selection left alone. */
async function turnBack(follower: Follower, list: Spot, why: string): Promise<void> {
  const { tour } = follower;
  const { focus } = await follower.press('shift+Tab');
  const passed = [...(focus ? [focus] : []), ...(await goBack(follower, (spot) => isKin(spot, list)))];
  tour.order.push(...passed.filter((spot) => !tour.has(spot)).reverse());
  if (!follower.here.focus || !isKin(follower.here.focus, list))
    throw new Lost(`${why}, and there is no safe way past it`);
}

/** Giving a radio button, a tab or a row the focus may choose it. */
function canBeStop(spot: Spot): boolean {
  const isChoice = hasRole(spot, 'AXRadioButton', 'AXTab', 'AXMenuItem');
  const isOperable = (isControl(spot) && !isChoice) || (hasTrait(spot, 'list') && !hasRole(spot, 'AXList'));
  const isInBar = spot.ancestors.some((outer) => hasRole(outer, 'AXToolbar') || hasTrait(outer, 'list'));
  return isOperable && !isInBar && spot.focused !== null && spot.enabled !== false;
}

/** Whether one is the other or a part of it. */
function isKin(a: Spot, b: Spot): boolean {
  const isPart = (part: Spot, whole: Spot): boolean =>
    (hasTrait(whole, 'list') || (isControl(whole) && !hasRole(whole, 'AXTab'))) &&
    part.ancestors.some(({ key }) => key === whole.key);
  return a.key === b.key || isPart(a, b) || isPart(b, a);
}

function looksAlike(a: Frame, b: Frame): boolean {
  const [before, after] = [a, b].map(({ image, focus }) => (focus?.box ? crop(image, focus.box) : image).data);
  return Buffer.compare(before!, after!) === 0;
}
