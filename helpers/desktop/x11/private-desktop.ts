import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { jsonText, sha256 } from '../../base/files.ts';
import { formatSize, type Size } from '../../base/geometry.ts';
import { lastLines, startProgram } from '../../base/program.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted, withCleanup } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { DesktopWish } from '../common/backend.ts';
import { descriptionPath, environmentOf, type PrivateDesktop, readDescription } from '../common/environment.ts';
import { installCommand } from '../common/packages.ts';
import { endFamily, familyMembers, MARK_PREFIX } from '../processes/family.ts';
import { keepLogInMemory } from '../processes/log-keeper.ts';
import { PROC_TABLE } from '../processes/tables.ts';
import { withWatchdog } from '../processes/watchdog.ts';
import { startAccessibility } from './accessibility-services.ts';
import { connect } from './connection.ts';
import { newAuthorityFile } from './cookie.ts';
import { javaVariables } from './java.ts';

const DEFAULT_SCREEN: Size = { width: 1920, height: 1200 };
const START_TIMEOUT_MS = 30_000;

/** For a sandbox, whose own bus starts the accessibility bus. */
export const ASK_FOR_ACCESSIBILITY_BUS: readonly string[] = [
  '--session',
  '--print-reply',
  '--dest=org.a11y.Bus',
  '/org/a11y/bus',
  'org.a11y.Bus.GetAddress',
];

export const TOOLKIT_VARIABLES: Record<string, string> = {
  XDG_SESSION_TYPE: 'x11',
  GDK_BACKEND: 'x11',
  QT_QPA_PLATFORM: 'xcb',
  QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
  ACCESSIBILITY_ENABLED: '1',
  GNOME_ACCESSIBILITY: '1',
  // The other kind, dbus-broker, needs systemd.
  ATSPI_DBUS_IMPLEMENTATION: 'dbus-daemon',
  // Otherwise GTK starts portals and a FUSE daemon on the new bus, and waits for them.
  GTK_USE_PORTAL: '0',
  GIO_USE_VFS: 'local',
};

export function withPrivateDesktop<T>(
  session: Session,
  wish: DesktopWish,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const desktop = planDesktop(session, wish);
  return withWatchdog(session, { ...desktop, table: PROC_TABLE }, () =>
    withCleanup(
      session,
      () => discard(session, desktop),
      async () => work(await startServices(session, desktop)),
    ),
  );
}

export function startLastingDesktop(
  session: Session,
  wish: DesktopWish,
  record: (desktop: PrivateDesktop) => void,
): Promise<PrivateDesktop> {
  const desktop = planDesktop(session, wish);
  let recorded = false;
  return withCleanup(
    session,
    () => (recorded ? undefined : discard(session, desktop)),
    async () => {
      await startServices(uninterrupted(session), desktop);
      record(desktop);
      recorded = true;
      return desktop;
    },
  );
}

export async function stopDesktop(session: Session, folder: string): Promise<void> {
  const described = readDescription(folder);
  const family = { mark: described?.mark ?? markFor(folder), folder, table: PROC_TABLE };
  await endFamily(session, family);
  const left = [...(await familyMembers(session, family))];
  if (left.length > 0)
    throw new SeerError('subprocess_failed', `these processes of the desktop did not end: ${left.join(', ')}`, {
      nextAction: 'They may belong to another user. End them yourself, then run "seer run --stop" again.',
    });
  // The path comes from a file in the project, so only a folder that describes itself as a desktop is removed.
  if (described) removeTree(folder);
}

async function discard(session: Session, { mark, folder }: PrivateDesktop): Promise<void> {
  await endFamily(session, { mark, folder, table: PROC_TABLE });
  removeTree(folder);
}

/** It follows from the folder's name, so that the desktop can be found when the folder is gone. */
function markFor(folder: string): string {
  return MARK_PREFIX + sha256(folder).slice(0, 16);
}

function planDesktop({ env }: Session, { size = DEFAULT_SCREEN, sandboxed }: DesktopWish): PrivateDesktop {
  // Not TMPDIR: socket paths end at 108 bytes, and D-Bus addresses take few characters. X11 needs /tmp anyway.
  const folder = mkdtempSync('/tmp/seer-desktop-');
  const mark = markFor(folder);
  const variables: Record<string, string> = {
    ...TOOLKIT_VARIABLES,
    ...javaVariables(env),
    [mark]: '1',
    SEER_DESKTOP: folder,
    XDG_RUNTIME_DIR: folder,
    XAUTHORITY: join(folder, 'Xauthority'),
  };
  if (sandboxed) {
    // The app may write to its runtime folder, so that cannot be the one with the desktop's description.
    const [sandbox, runtime] = [join(folder, 'sandbox'), join(folder, 'run')];
    for (const path of [sandbox, runtime]) mkdirSync(path, { mode: 0o700 });
    Object.assign(variables, {
      SEER_SANDBOX: sandbox,
      XDG_RUNTIME_DIR: runtime,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
    });
  }
  return { folder, mark, size, serverPid: 0, variables };
}

/** Returns the session, moved onto the desktop. */
async function startServices(session: Session, desktop: PrivateDesktop): Promise<Session> {
  // The programs that the bus starts write to its log, perhaps a secret. It is read only if a start fails.
  const log = await keepLogInMemory({ ...session, env: environmentOf(session, desktop) });
  let hasFailed = false;
  const start: Starter = (name, args) =>
    startService(session, desktop, name, args, log.descriptor).then(async (started) => {
      if (started) return started;
      hasFailed = true;
      closeSync(log.descriptor);
      throw new SeerError('subprocess_failed', `${name} did not start: ${lastLines(String(await log.readToEnd()))}`);
    });
  try {
    return await startAll(session, desktop, start);
  } finally {
    if (!hasFailed) closeSync(log.descriptor);
    log.release();
  }
}

type Starter = (name: 'Xvfb' | 'dbus-daemon', args: string[]) => Promise<{ pid: number; answer: string }>;

async function startAll(session: Session, desktop: PrivateDesktop, start: Starter): Promise<Session> {
  const { folder, size, variables } = desktop;
  writeFileSync(variables.XAUTHORITY!, newAuthorityFile(), { mode: 0o600 });
  const server = await start('Xvfb', [
    ...['-displayfd', '1', '-screen', '0', `${formatSize(size)}x24`, '-dpi', '96'],
    ...['-nolisten', 'tcp', '-noreset', '-auth', variables.XAUTHORITY!],
    // The IDs of a sandbox's shared memory would name other segments out here.
    ...(variables.SEER_SANDBOX ? ['-extension', 'MIT-SHM'] : []),
  ]);
  desktop.serverPid = server.pid;
  variables.DISPLAY = `:${server.answer}`;
  // A sandbox starts the buses itself.
  const hasBuses = !variables.SEER_SANDBOX;
  const busArguments = ['--session', '--nofork', '--print-address=1', `--address=unix:path=${folder}/bus`];
  if (hasBuses) variables.DBUS_SESSION_BUS_ADDRESS = (await start('dbus-daemon', busArguments)).answer;
  const inside = { ...session, env: environmentOf(session, desktop) };
  await Promise.all([hasBuses && startAccessibility(uninterrupted(inside)), parkPointer(inside.env, size)]);
  writeFileSync(descriptionPath(folder), jsonText(desktop));
  return inside;
}

/** Both services print one line when they are ready. It goes to a file, so that they can outlive us. Undefined if it fails. */
async function startService(
  session: Session,
  desktop: PrivateDesktop,
  name: 'Xvfb' | 'dbus-daemon',
  args: string[],
  log: number,
): Promise<{ pid: number; answer: string } | undefined> {
  const inside = { ...session, env: environmentOf(session, desktop), cwd: '/' };
  const answerPath = join(desktop.folder, `${name}.out`);
  const output = openSync(answerPath, 'w');
  const { child } = await startProgram(inside, name, args, {
    stdio: ['ignore', output, log],
    detached: true,
    installHint: `Run: ${installCommand(name)}`,
  }).finally(() => closeSync(output));
  const answer = (): string | undefined => /^(.+)\n/.exec(readFileSync(answerPath, 'utf8'))?.[1];
  const hasEnded = (): boolean => child.exitCode !== null || child.signalCode !== null;
  await poll({ timeoutMs: START_TIMEOUT_MS, intervalMs: 10 }, () => hasEnded() || answer());
  return !hasEnded() && answer() ? { pid: child.pid!, answer: answer()! } : undefined;
}

/** The pointer starts mid-screen, where it would hover over centred windows. */
async function parkPointer(env: NodeJS.ProcessEnv, size: Size): Promise<void> {
  const x = await connect(env);
  x.core.WarpPointer!(0, x.root, 0, 0, 0, 0, size.width - 1, size.height - 1);
  await x.sync().finally(() => x.close());
}
