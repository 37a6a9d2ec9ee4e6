import type { Keepable, Loan } from '../../base/keeper.ts';
import { borrow, Keeper } from '../../base/keeper.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { Camera } from './capture.ts';
import type { Connection } from './connection.ts';
import { connect } from './connection.ts';

/** A server that takes longer is left to a new connection, which says what is wrong with it. */
const RESUME_MS = 500;

/** What outlasts a call: the connection, the windows' last pictures, and the lines to the accessibility bus. */
export interface Link extends Keepable {
  x: Connection;
  camera: Camera;
  lines: Keeper;
}

export async function borrowLink({ env, signal, patienceMs, keeper }: Session): Promise<Loan<Link>> {
  const key = JSON.stringify(['x11', env.DISPLAY, env.XAUTHORITY, env.DBUS_SESSION_BUS_ADDRESS]);
  const loan = await borrow(keeper, key, async (): Promise<Link> => {
    const x = await connect(env, signal, patienceMs);
    const [{ stream }, lines] = [x.setup.client, new Keeper()];
    return {
      x,
      camera: new Camera(x),
      lines,
      resume() {
        stream.ref();
        return withDeadline(RESUME_MS, new Error(), undefined, () => x.sync()).then(
          () => true,
          () => false,
        );
      },
      rest: () => void stream.unref(),
      close() {
        x.close();
        return lines.close();
      },
    };
  });
  loan.thing.x.setPatience(patienceMs);
  return loan;
}
