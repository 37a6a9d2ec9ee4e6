import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { launcherPath } from '../helpers/base/install.ts';
import { findProgram } from '../helpers/base/program.ts';
import { openSession } from '../helpers/base/session.ts';
import { type Call, medianCallMs, serve, serveSeer } from './calls.ts';
import { type Figure, ratioAtMost, runOnce, type Timed } from './measure.ts';
import { openApp } from './screenshots.ts';

// agent-device needs gir1.2-atspi-2.0, and the system's python3 first on PATH.

const CLICK = 'click togglebutton#1';
const BUTTON = { x: 450, y: 80 };

/** `look` and `act` beside agent-device, where that is on PATH or AGENT_DEVICE names it. */
export function measure(): Promise<Figure[]> {
  const session = openSession();
  const peerPath = process.env.AGENT_DEVICE ?? findProgram(session, 'agent-device');
  if (!peerPath) return Promise.resolve([]);
  return withTempDir(session, async (cwd) => {
    const app = await openApp(['gtk3-widget-factory']);
    const seer = (name: string, ...steps: string[]): Timed => ({
      cwd,
      command: [launcherPath(), name, '--window-id', app.id, '--brief', ...steps],
    });
    const env = { ...process.env, HOME: join(cwd, 'home'), AGENT_DEVICE_NO_UPDATE_NOTIFIER: '1' };
    const peer = (...words: string[]): Timed => ({ cwd, env, command: [peerPath, ...words] });
    const [ours, theirs] = await Promise.all([serveSeer(cwd), serve([peerPath, 'mcp'], cwd, env)]);
    const served =
      (name: string, ...steps: string[]): Call =>
      () =>
        ours.call('seer_run', { arguments: [name, '--window-id', app.id, ...steps] });
    try {
      runOnce(peer('open', '--platform', 'linux'));
      const sizes = [seer('look'), peer('snapshot')].map((timed) => Buffer.byteLength(runOnce(timed).stdout));
      const looking = await medianCallMs({
        seer: () => runOnce(seer('look')),
        peer: () => runOnce(peer('snapshot')),
        seerMcp: served('look'),
        peerMcp: () => theirs.call('snapshot', {}),
      });
      const acting = await medianCallMs({
        seer: onAndOff(() => runOnce(seer('act', CLICK))),
        peer: onAndOff(() => runOnce(peer('press', String(BUTTON.x), String(BUTTON.y), '--settle'))),
        seerMcp: onAndOff(served('act', CLICK)),
        peerMcp: onAndOff(() => theirs.call('press', { target: { kind: 'point', ...BUTTON }, settle: true })),
      });
      return [
        ratioAtMost('`look` over MCP, against `snapshot`', looking.seerMcp, looking.peerMcp, 0.25),
        ratioAtMost(
          'A one-click `act` over MCP, against `press --settle`',
          acting.seerMcp / 2,
          acting.peerMcp / 2,
          0.35,
        ),
        ratioAtMost('`look --brief` from the command line', looking.seer, looking.peer, 0.5),
        ratioAtMost('`act` from the command line', acting.seer / 2, acting.peer / 2, 0.5),
        ratioAtMost('`look --brief`: size against `snapshot`', sizes[0]!, sizes[1]!, 1, 'bytes'),
      ];
    } finally {
      await Promise.all([ours.close(), theirs.close()]);
      runOnce(peer('daemon', 'stop'));
      app.close();
    }
  });
}

/** The button fades for longer one way than the other, so each racer takes it both ways. */
function onAndOff(click: Call): Call {
  return async (round) => {
    await click(round);
    await click(round);
  };
}
