import type { Session } from '../../base/session.ts';
import { abortable } from '../../base/time.ts';
import type { Lock } from '../common/backend.ts';
import { recoverInput } from './borrowed-input.ts';
import { connect } from './connection.ts';

const NO_OWNER = 0;

/** An X selection: only those who may use the display can take it, and the server frees it when its owner disconnects. */
export async function openInputLock({ env, signal, patienceMs }: Session): Promise<Lock> {
  const x = await connect(env, signal, patienceMs);
  const take = async (): Promise<boolean> => {
    const selection = await x.atom('_SEER_TURN');
    const isFree = async (): Promise<boolean> => (await x.request('GetSelectionOwner', selection)) === NO_OWNER;
    if (!(await isFree())) return false;
    // Taking a selection never fails, so nobody else may come between the question and the taking.
    x.core.GrabServer!();
    const isOurs = await isFree();
    if (isOurs) x.core.SetSelectionOwner!(x.root, selection);
    x.core.UngrabServer!();
    await (isOurs ? recoverInput(x) : x.sync());
    return isOurs;
  };
  return { tryTake: () => abortable(take(), signal), close: async () => x.close() };
}
