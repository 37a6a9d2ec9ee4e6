import { hasCode, SeerError } from '../../base/errors.ts';
import { sleep } from '../../base/time.ts';
import { howToTurnOn, loadedToolkit } from '../atspi/advice.ts';
import type { Desktop } from '../common/desktop.ts';
import { isStopped, pidsOf } from '../processes/facts.ts';

/** An app can show its window a moment before it joins the bus. */
const JOIN_WAIT_MS = 2000;
const JOIN_POLL_MS = 100;

/** A sandbox's accessibility bus knows an app by its pid in there, while /proc and the X server know it by ours. */
export function readingInSandbox(desktop: Desktop): Desktop {
  const readElements: Desktop['readElements'] = async (window, signal, options) => {
    const { pid } = window;
    if (pid === null) return desktop.readElements(window, signal, options);
    if (isStopped(pid))
      throw new SeerError('accessibility_timeout', `${window.process} is stopped (pid ${pid}) and cannot answer`);
    const inside = { ...window, pid: pidsOf(pid)[pidsOf(process.pid).length] ?? pid };
    const endMs = performance.now() + JOIN_WAIT_MS;
    for (;;) {
      try {
        return await desktop.readElements(inside, signal, options);
      } catch (error) {
        const toolkit = loadedToolkit(pid);
        if (!hasCode(error, 'window_unavailable') || !error.extras.fields?.details || toolkit === 'other') throw error;
        if (performance.now() > endMs)
          throw error.with({ nextAction: howToTurnOn(toolkit), fields: { details: { tree_pending: true } } });
      }
      await sleep(JOIN_POLL_MS, signal);
    }
  };
  return { ...desktop, readElements };
}
