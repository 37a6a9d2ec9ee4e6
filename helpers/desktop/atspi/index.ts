import { SeerError } from '../../base/errors.ts';
import { poll } from '../../base/time.ts';
import type { ElementTree, ReadOptions, Window } from '../common/desktop.ts';
import { isStopped, readProcessFile } from '../processes/facts.ts';
import { adviceOn, howToTurnOn, loadedToolkit } from './advice.ts';
import { findRoots, openApp, withDirectLine } from './app.ts';
import { type Bus, type BusHints, dispensable, INSTALL_BUS, PeerLost, Refusal, SILENCE_LIMIT_MS } from './bus.ts';
import { chooseFrame, type Frame, frameCandidates, type Target } from './frame.ts';
import { type Lines, withBus } from './lines.ts';
import { walk } from './walk.ts';

/** An app can show its window a moment before it joins the bus. */
const JOIN_WAIT_MS = 2000;
const JOIN_POLL_MS = 100;

/** A window's tree, over AT-SPI. */
export function readElements(
  target: Target,
  hints: BusHints,
  signal?: AbortSignal,
  options: ReadOptions = {},
): Promise<ElementTree> {
  const { window } = target;
  return withBus(hints, signal, async (bus, lines) => {
    if (window.pid !== null && isStopped(window.pid)) {
      throw new SeerError(
        'accessibility_timeout',
        `${window.process} is stopped (pid ${window.pid}) and cannot answer`,
      );
    }
    try {
      const found = await awaitFrame(bus, lines, target);
      const frame = { ...found, app: await withDirectLine(found.app) };
      let tree = await walk(frame, window.bounds, options);
      // An object that vanished under the walk leaves a gap, which a second look rarely has.
      if (tree.issues.includes('children_unavailable')) tree = await walk(frame, window.bounds, options);
      return { ...tree, advice: adviceOn(tree, frame.app.profile) };
    } catch (error) {
      throw explain(error, window);
    }
  });
}

/** What to do unless the bus and its registry of apps answer; null if they do. */
export function busRepair(hints: BusHints): Promise<string | null> {
  return withBus(hints, undefined, (bus) => findRoots(bus, null)).then(
    () => null,
    (error) => {
      if (error instanceof PeerLost || error instanceof Refusal) return INSTALL_BUS;
      if (error instanceof SeerError) return error.nextAction;
      throw error;
    },
  );
}

async function awaitFrame(bus: Bus, lines: Lines, target: Target): Promise<Frame> {
  const { window } = target;
  const joined = await poll(
    { timeoutMs: JOIN_WAIT_MS, intervalMs: JOIN_POLL_MS, signal: lines.lifetime },
    async (isLast) => {
      const { roots, certain } = await findRoots(bus, window.pid);
      const mappedFiles = readProcessFile(window.pid ?? 0, 'maps');
      const searches = roots.map(async (root) => frameCandidates(await openApp(bus, lines, root, mappedFiles), target));
      // An app that may not even be the right one is not allowed to fail the read.
      const candidates = await Promise.all(certain ? searches : searches.map(dispensable));
      const frame = chooseFrame(
        candidates.flatMap((found) => found ?? []),
        window,
        certain,
      );
      if (frame) return frame;

      const toolkit = loadedToolkit(window.pid);
      const mayYetAppear = certain || toolkit !== 'other';
      if (!mayYetAppear || isLast) {
        const problem = certain ? `does not list window ${window.id} in its` : 'has no';
        throw new SeerError(
          'window_unavailable',
          `${window.process} ${problem} accessibility tree; assert, inspect and wait can use --source ocr`,
          {
            nextAction: certain ? 'Let the window settle and try again, or use --source ocr.' : howToTurnOn(toolkit),
            fields: { details: { tree_pending: mayYetAppear } },
          },
        );
      }
      return null;
    },
  );
  return joined!;
}

function explain(error: unknown, { process: app }: Window): SeerError {
  if (error instanceof SeerError) return error;
  if (error instanceof PeerLost && error.how === 'silent') {
    return new SeerError('accessibility_timeout', `${app} did not answer for ${SILENCE_LIMIT_MS / 1000} seconds`);
  }
  const problem = error instanceof PeerLost ? 'quit or left the accessibility bus' : `failed (${String(error)})`;
  return new SeerError('accessibility_failed', `${app} ${problem} while its tree was being read`, { cause: error });
}
