import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import type { Point } from '../helpers/base/geometry.ts';
import { launcherPath } from '../helpers/base/install.ts';
import { findProgram } from '../helpers/base/program.ts';
import { openSession } from '../helpers/base/session.ts';
import { type Call, medianCallMs, serve, serveSeer } from './calls.ts';
import { type Figure, ratioAtMost, runOnce, type Timed } from './measure.ts';
import { openApp } from './screenshots.ts';

// Needs galculator and featherpad. agent-device needs gir1.2-atspi-2.0, and the system's python3 first on PATH.

type Button = Point & { name: string };

const TOGGLE: Button = { name: 'togglebutton#1', x: 450, y: 80 };
const SIDE_PANE: Button = { name: 'Side-Pane', x: 338, y: 41 };
/** Two clicks, of which the second undoes the first. A button fades for longer one way than the other. */
const APPS: Record<string, [Button, Button]> = {
  'gtk3-widget-factory': [TOGGLE, TOGGLE],
  galculator: [
    { name: '7', x: 35, y: 209 },
    { name: 'C', x: 188, y: 123 },
  ],
  featherpad: [SIDE_PANE, SIDE_PANE],
};

/** `look` and `act` beside agent-device, where that is on PATH or AGENT_DEVICE names it. */
export async function measure(): Promise<Figure[]> {
  const session = openSession();
  const peerPath = process.env.AGENT_DEVICE ?? findProgram(session, 'agent-device');
  const figures: Figure[] = [];
  for (const [program, buttons] of peerPath ? Object.entries(APPS) : [])
    figures.push(...(await withTempDir(session, (cwd) => race(cwd, peerPath!, program, buttons))));
  return figures;
}

async function race(cwd: string, peerPath: string, program: string, buttons: Button[]): Promise<Figure[]> {
  const env = { ...process.env, HOME: join(cwd, 'home'), AGENT_DEVICE_NO_UPDATE_NOTIFIER: '1' };
  const app = await openApp([program], { HOME: env.HOME });
  const seer = (name: string, ...steps: string[]): Timed => ({
    cwd,
    command: [launcherPath(), name, '--window-id', app.id, '--brief', ...steps],
  });
  const peer = (...words: string[]): Timed => ({ cwd, env, command: [peerPath, ...words] });
  const [ours, theirs] = await Promise.all([serveSeer(cwd), serve([peerPath, 'mcp'], cwd, env)]);
  const served = (name: string, ...steps: string[]): Promise<void> =>
    ours.call('seer_run', { arguments: [name, '--window-id', app.id, ...steps] });
  const onEach =
    (click: (button: Button) => unknown): Call =>
    async () => {
      for (const button of buttons) await click(button);
    };
  try {
    runOnce(peer('open', '--platform', 'linux'));
    const sizes = [seer('look'), peer('snapshot')].map((timed) => Buffer.byteLength(runOnce(timed).stdout));
    const looking = await medianCallMs({
      seer: () => runOnce(seer('look')),
      peer: () => runOnce(peer('snapshot')),
      seerMcp: () => served('look'),
      peerMcp: () => theirs.call('snapshot', {}),
    });
    const acting = await medianCallMs({
      seer: onEach(({ name }) => runOnce(seer('act', `click ${name}`))),
      peer: onEach(({ x, y }) => runOnce(peer('press', String(x), String(y), '--settle'))),
      seerMcp: onEach(({ name }) => served('act', `click ${name}`)),
      peerMcp: onEach(({ x, y }) => theirs.call('press', { target: { kind: 'point', x, y }, settle: true })),
    });
    const click = (racer: keyof typeof acting): number => acting[racer] / buttons.length;
    return [
      ratioAtMost(`${program}: \`look\` over MCP, against \`snapshot\``, looking.seerMcp, looking.peerMcp, 0.25),
      ratioAtMost(`${program}: a click over MCP, against \`press --settle\``, click('seerMcp'), click('peerMcp'), 0.35),
      ratioAtMost(`${program}: \`look --brief\` from the command line`, looking.seer, looking.peer, 0.5),
      ratioAtMost(`${program}: a click from the command line`, click('seer'), click('peer'), 0.5),
      ratioAtMost(`${program}: size of \`look --brief\``, sizes[0]!, sizes[1]!, 1, 'bytes'),
    ];
  } finally {
    await Promise.all([ours.close(), theirs.close()]);
    runOnce(peer('daemon', 'stop'));
    app.close();
  }
}
