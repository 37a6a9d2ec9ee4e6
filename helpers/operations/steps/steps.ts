import type { Element } from '../../base/contracts/element.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { hasCode, messageOf, SeerError, usageError } from '../../base/errors.ts';
import type { Size } from '../../base/geometry.ts';
import { centre, containsPoint, formatSize, sameSize } from '../../base/geometry.ts';
import { poll, sleep } from '../../base/time.ts';
import { parseSize } from '../../base/values.ts';
import { countOf, quoted } from '../../base/words.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { describeCondition, describeMiss } from '../../core/assert/words.ts';
import { mayScroll } from '../../core/elements/press-point.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { titleInWords } from '../../core/explain/sentences.ts';
import { parseChord } from '../../core/steps/chord.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { describeWindows, withTitle } from '../../desktop/common/target.ts';
import { waitForVerdict } from '../query/await-condition.ts';
import { choosePath } from './choose.ts';
import { selectOption, setChecked } from './controls.ts';
import type { Course } from './driver.ts';
import { Driver, Miss, Unmet, unlessMissed } from './driver.ts';
import { fill, textFor } from './fill.ts';
import { chooseFromMenu } from './menus.ts';
import { awaitReaction } from './outcome.ts';
import type { Aim } from './pick.ts';
import { reach } from './reach.ts';
import { containersOf } from './scroll.ts';
import { asSeen, isSecret, keptText, typeKeeping } from './secrets.ts';
import type { Spot } from './spot.ts';
import { press } from './spot.ts';
import type { StepKind } from './step-fields.ts';
import { conditionOf, DIRECTIONS, kindOf, WINDOW_EDGE_POINTS } from './step-fields.ts';
import { wheelSpot } from './wheel.ts';

const WAIT_POLL_SECONDS = 0.1;
const TOOLTIP_SECONDS = 1.5;
const RESIZE_SECONDS = 1;
const OFFSET = /^([+-]\d+), ?([+-]?\d+)$|^(\d+), ?([+-]\d+)$/;

export interface Progress {
  /** The steps that were done, as a suite file can keep them. */
  done: Step[];
  /** How the size that was last asked for was not reached. */
  sizeMissed?: string;
  /** Why the next step was not done: a sentence if the app never got there, or an error. */
  failure?: string | SeerError;
}

type Action = (driver: Driver, step: Step, progress: Progress) => Promise<Step>;

const pointing =
  (kind: 'click' | 'double_click' | 'right_click' | 'hover'): Action =>
  async (driver, step) => {
    const spot = await reach(driver, step[kind]!, {
      ...aimOf(step),
      verb: kind.replace('_', '-'),
      evenDisabled: kind === 'hover',
    });
    await press(driver, spot, kind);
    if (kind !== 'hover') await awaitReaction(driver, spot);
    if (kind === 'hover') await awaitTooltip(driver, spot.window);
    return { [kind]: spot.lasting };
  };

const ACTIONS: Record<StepKind, Action> = {
  click: pointing('click'),
  double_click: pointing('double_click'),
  right_click: pointing('right_click'),
  hover: pointing('hover'),
  menu: chooseFromMenu,
  fill: (driver, step) => fill(driver, step, aimOf(step)),
  select: (driver, step) => selectOption(driver, step, aimOf(step)),
  check: async (driver, step) => ({ check: await setChecked(driver, step.check!, true, aimOf(step)) }),
  uncheck: async (driver, step) => ({ uncheck: await setChecked(driver, step.uncheck!, false, aimOf(step)) }),
  choose: choosePath,
  type: typeText,
  key: (driver, step) => driver.press(parseChord(step.key!)).then(() => ({})),
  scroll,
  drag,
  resize,
  window: enterWindow,
  wait: awaitCondition,
  sleep: (driver, step) => sleep(step.sleep! * 1000, driver.course.signal).then(() => ({})),
};

/** Runs the steps in order, up to the first that cannot be done. */
export async function runSteps(course: Course, steps: Step[], areCounted: boolean = true): Promise<Progress> {
  const { recorder, answerMs } = course;
  const driver = new Driver(course);
  const progress: Progress = { done: [] };
  for (const [index, step] of steps.entries()) {
    driver.timeoutSeconds = step.timeout ?? course.timeoutSeconds;
    try {
      await driver.calm();
      if (areCounted) recorder?.stepsAtMs.push(performance.now());
      progress.done.push({ ...step, ...(await ACTIONS[kindOf(step)](driver, step, progress)) });
      if (areCounted && answerMs !== undefined) await recorder?.awaitAnswer(answerMs);
    } catch (error) {
      course.signal.throwIfAborted();
      if (error instanceof Unmet || error instanceof Miss)
        return {
          ...progress,
          failure: `Step ${index + 1} ${error instanceof Miss ? 'stopped: ' : ''}${error.message}.`,
        };
      if (!(error instanceof SeerError)) throw error;
      return { ...progress, failure: new SeerError(error.code, `step ${index + 1}: ${error.message}`, error.extras) };
    }
  }
  return progress;
}

function aimOf({ role, source }: Step): Aim {
  return { role, ocr: source === 'ocr' };
}

async function awaitTooltip({ course: { desktop, signal } }: Driver, { pid }: Window): Promise<void> {
  const polling = { timeoutMs: TOOLTIP_SECONDS * 1000, intervalMs: 50, signal };
  const shown = async (): Promise<number[]> =>
    (await desktop.listWindows(signal)).popups.filter((popup) => popup.pid === pid).map(({ id }) => id);
  const earlier = await shown();
  await poll(polling, async () => (await shown()).some((id) => !earlier.includes(id)));
}

async function typeText(driver: Driver, { type, tabs = 0, enter }: Step): Promise<Step> {
  const text = textFor(driver, type!);
  if (tabs > 0) await driver.press('\t'.repeat(tabs));
  // Only look and act return their steps. A Tab within the text may lead into a password field too.
  const secretField = async (): Promise<Element | undefined> =>
    driver.course.refs &&
    (await driver.read().catch(unlessMissed(null)))?.elements.find(
      (field) => isSecret(field) && (field.focused !== false || /\t/.test(text)),
    );
  const before = await secretField();
  if (text) await typeKeeping(driver, type!, text);
  const field = before ?? (await secretField());
  if (enter) await driver.press('\n');
  return { type: keptText(type!, field) };
}

async function scroll(driver: Driver, step: Step): Promise<Step> {
  const direction = DIRECTIONS.get(step.scroll!);
  const how = { ...aimOf(step), verb: 'scroll', evenDisabled: true };
  if (!direction)
    return {
      scroll: String(
        (await reach(driver, step.scroll!, { ...how, verb: 'scroll to', whole: true, searches: () => true })).lasting,
      ),
    };
  const named = step.in === undefined ? undefined : await reach(driver, step.in, how);
  const scene = named?.scene ??
    (await driver.read().catch(unlessMissed(null))) ?? { windows: await driver.windows(), elements: [] };
  const container = named
    ? named.element &&
      [named.element, ...kinOf(named.element, scene.elements).ancestors].find((outer) =>
        mayScroll(outer, kinOf(outer, scene.elements)),
      )
    : containersOf(driver, scene, true)[0];
  const front = driver.front(scene.windows);
  // In a page, the element itself may be what scrolls.
  const { at, window } =
    container && !named?.element?.handle
      ? wheelSpot(scene, container)
      : (named ?? { at: centre(front.bounds), window: front });
  const by = step.by ?? 3;
  await driver.point(
    { kind: 'wheel', at, notches: { x: direction.x * by, y: direction.y * by } },
    window,
    scene.windows,
  );
  return named ? { in: named.lasting } : {};
}

async function drag(driver: Driver, step: Step): Promise<Step> {
  const how = { ...aimOf(step), verb: 'drag' };
  const [dx, dy] = (typeof step.to === 'string' && OFFSET.exec(step.to)?.slice(1).filter(Boolean).map(Number)) || [];
  const findEnd = (): Promise<Spot> => reach(driver, step.to!, { ocr: how.ocr, verb: 'drop on', evenDisabled: true });
  const first = dx === undefined ? await findEnd() : undefined;
  const from = await reach(driver, step.drag!, how);
  // Scrolling to one of them may have moved the other.
  const end = first && (await findEnd());
  if (end && first && (end.at.x !== first.at.x || end.at.y !== first.at.y))
    throw new Miss('both ends of the drag are not in view at once');
  const to = end?.at ?? { x: from.at.x + dx!, y: from.at.y + dy! };
  if (!from.scene.windows.some(({ bounds }) => containsPoint(bounds, to)))
    throw usageError('the drag would end outside the app', 'Use a shorter offset.');
  await driver.point({ kind: 'drag', at: from.at, to }, from.window, from.scene.windows);
  return { drag: from.lasting, to: end?.lasting ?? step.to };
}

async function resize(driver: Driver, step: Step, progress: Progress): Promise<Step> {
  const { desktop, signal } = driver.course;
  const size = parseSize(step.resize!, 'resize', WINDOW_EDGE_POINTS);
  const windows = await driver.until('the window', () => driver.windows());
  const window = driver.front(windows).modal ? driver.front(windows) : windows[0]!;
  await driver.send((limit) => desktop.resize(window, size, limit), { kind: 'move' });
  const sizeNow = async (): Promise<Size> =>
    (await driver.windows()).find(({ id }) => id === window.id)?.bounds ?? window.bounds;
  await poll(
    { timeoutMs: RESIZE_SECONDS * 1000, intervalMs: 50, signal },
    async () => sameSize(size, window.bounds) || !sameSize(await sizeNow(), window.bounds),
  );
  await driver.calm();
  const allowed = await sizeNow();
  progress.sizeMissed = sameSize(allowed, size)
    ? undefined
    : `The app allowed ${formatSize(allowed)}, not ${formatSize(size)}.`;
  return {};
}

async function enterWindow(driver: Driver, { window: title }: Step): Promise<Step> {
  const { desktop, signal, watched } = driver.course;
  const found = await driver.until(`the window ${quoted(title!)}`, async () => {
    const seen = await driver.openWindows();
    const own = (await desktop.listWindows(signal)).windows.filter(
      ({ id, pid }) => (pid !== null && pid === watched.window!.pid) || seen.some((window) => window.id === id),
    );
    const fitting = withTitle(own, asSeen(driver, title!));
    if (fitting.length > 1)
      throw new SeerError('window_ambiguous', `${fitting.length} windows fit: ${describeWindows(fitting)}`);
    if (!fitting[0])
      throw new Miss(`the app has only ${own.map((window) => titleInWords(window.title)).join(', ') || 'none'}`);
    return fitting[0];
  });
  driver.enter(found);
  await driver.activate(found, []);
  return {};
}

async function awaitCondition(driver: Driver, step: Step): Promise<Step> {
  const { timeoutSeconds, course } = driver;
  const [window] = await driver.until('the window', () => driver.windows());
  const request = {
    windowId: window!.id,
    timeoutSeconds,
    saveEvidence: false,
    ...expectationOf(conditionOf(step.wait!)),
    intervalSeconds: WAIT_POLL_SECONDS,
  };
  const { status, last_assertion } = await waitForVerdict(course, request).catch(async (error) => {
    // A window that goes during the wait may have gone with its app.
    if (hasCode(error, 'window_unavailable', 'stale_window', 'accessibility_failed'))
      await driver.windows().catch(unlessMissed([]));
    throw error;
  });
  if (status === 'pass') return {};
  throw new Unmet(
    `waited ${countOf(timeoutSeconds, 'second')} for ${describeCondition(request.condition)}${describeMiss(last_assertion!)}`,
  );
}

/** Takes the app to a screen: to its size, which is no step of the user's and so has no number, and then through the steps. */
export async function travel(course: Course, steps: Step[], size?: string): Promise<Progress> {
  const startMs = performance.now();
  const sized = size === undefined ? undefined : await runSteps(course, [{ resize: size }], false);
  if (sized?.failure instanceof SeerError && sized.failure.code === 'app_exited') throw sized.failure;
  if (sized?.failure)
    throw new SeerError(
      'window_unavailable',
      `the window could not be resized: ${messageOf(sized.failure).replace(/^step 1:? /i, '')}`,
    );
  const progress = await runSteps(course, steps);
  // Steps have timeouts of their own.
  course.watched.deadlineMs += performance.now() - startMs;
  return { sizeMissed: sized?.sizeMissed, ...progress };
}
