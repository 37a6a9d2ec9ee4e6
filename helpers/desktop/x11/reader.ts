import { SeerError } from '../../base/errors.ts';
import type { BusHints } from '../atspi/bus.ts';
import { readElements } from '../atspi/index.ts';
import type { ElementTree, ReadOptions, Window } from '../common/desktop.ts';
import type { Connection } from './connection.ts';
import { locate } from './windows.ts';

/** Gathers what the accessibility reader needs to know from the X server, and runs it. */
export async function readWindowElements(
  x: Connection,
  asked: Promise<BusHints>,
  window: Window,
  signal?: AbortSignal,
  options?: ReadOptions,
): Promise<ElementTree> {
  const [placement, hints] = await Promise.all([locate(x, window.id), asked]);
  if (!placement) throw new SeerError('window_unavailable', `window ${window.id} is not on screen`);
  return readElements(
    { window: { ...window, bounds: placement.bounds }, surface: placement.surface },
    hints,
    signal,
    options,
  );
}

export async function busHints(x: Connection, env: NodeJS.ProcessEnv): Promise<BusHints> {
  return { env, advertised: (await x.property(x.root, 'AT_SPI_BUS'))?.data.toString() ?? null };
}
