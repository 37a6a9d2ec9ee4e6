import type { FocusStop } from '../../base/contracts/finding.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { grow, translate } from '../../base/geometry.ts';
import { namesInWords } from '../../base/words.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
import { isMisplaced, MISPLACED_IN_WORDS } from '../../core/compare/misplaced.ts';
import type { Image, Rgba } from '../../core/image/image.ts';
import { withMarks } from '../../core/image/marks.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { alteredBetween, inWords } from '../../core/keyboard/focus.ts';
import type { Judgement } from '../../core/keyboard/judge.ts';
import { judgeTour, unjudged } from '../../core/keyboard/judge.ts';
import { placedIn } from '../../core/view/view.ts';
import { withTurn } from '../launch/turn.ts';
import type { AppSession, LiveView } from '../observe/watched.ts';
import { Driver } from '../steps/driver.ts';
import { Follower, Lost } from './follower.ts';
import { walk } from './walk.ts';

const COLOURS: Record<'seen' | 'unseen', Rgba> = { seen: [20, 100, 220, 255], unseen: [220, 0, 40, 255] };

/** Its bounds are in the view's picture. */
export interface KeyboardTrial extends Judgement {
  /** What the walk changed in the app. */
  notes: string[];
}

/** Walks the Tab order of the window that takes input, and judges it. The view was taken before, and stays as it was. */
export function tryKeyboard(session: AppSession, view: LiveView, choice: RuleChoice): Promise<KeyboardTrial> {
  const notRun = (reason: string): KeyboardTrial => ({ ...unjudged(choice, reason), notes: [] });
  return withTurn(session, async () => {
    const { desktop, signal } = session;
    const there = { ...session, watched: { ...session.watched, window: view.windows[0], isChosen: true } };
    const driver = new Driver({ ...there, timeoutSeconds: 0, startsInFront: true });
    const windows = await driver.windows();
    const modal = view.tree?.elements.findLast(({ isModal, role }) => isModal && role === 'AXWindow');
    const window = (modal?.layer && view.windows[modal.layer]) || driver.front(windows);
    const layer = view.windows.findIndex(({ id }) => id === window.id);
    const obstacle =
      ((await driver.isHeld(windows)) && 'a menu is open, and takes the keys') ||
      obstacleIn(view, layer) ||
      (await desktop.tabSkips?.(signal));
    if (obstacle) return notRun(obstacle);
    const follower = new Follower(there, window, windows);
    try {
      await driver.activate(window, windows);
      await follower.follow(() => walk(there, follower));
    } catch (error) {
      if (error instanceof Lost || hasCode(error, 'focus_failed', 'window_unavailable')) return notRun(error.message);
      throw error;
    }
    const { tour } = follower;
    const { findings, stops, rules_not_run } = judgeTour(tour, choice);
    const { x, y } = view.layers[layer]!.bounds;
    const inView = (box: Box): Box => translate(box, x, y);
    const altered = alteredBetween(tour.first.spots, tour.last.spots).map(inWords);
    return {
      findings: findings.map((finding) => ({ ...finding, bounds: inView(finding.bounds) })),
      stops: stops.map((stop) => ({ ...stop, bounds: stop.bounds && inView(stop.bounds) })),
      rules_not_run,
      notes: altered.length > 0 ? [`The app changed ${namesInWords(altered)} as the focus passed.`] : [],
    };
  });
}

function obstacleIn(view: LiveView, layer: number): string | undefined {
  if (layer < 0) return 'another window has opened since the picture was taken';
  const elements = placedIn(view);
  if (view.tree?.advice || elements.filter((element) => (element.layer ?? 0) === layer).length < 2)
    return 'the window has no accessibility tree to follow the focus in';
  return isMisplaced(view.picture.image, { ...view, elements }, layer) ? MISPLACED_IN_WORDS : undefined;
}

/** A PNG with the stops numbered. Those at which the focus does not show are red. */
export function drawStops(image: Image, stops: FocusStop[], scale: number): Promise<Buffer> {
  const marks = stops.flatMap(({ bounds, visible }, index) =>
    bounds ? { box: grow(bounds, 1), number: index + 1, colour: COLOURS[visible === false ? 'unseen' : 'seen'] } : [],
  );
  return encodePng(withMarks(image, marks, scale));
}
