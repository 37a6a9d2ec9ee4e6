import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isInside } from '../../base/paths.ts';
import { findProgram, requireInstalled } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { installCommand } from '../common/packages.ts';
import { type Enclosure, type Grant, rulesFor, type SandboxPlan, workingFolder } from '../common/sandbox.ts';
import { pidsOf } from '../processes/facts.ts';
import { familyMembers, MARK_PREFIX, newMark } from '../processes/family.ts';
import { PROC_TABLE } from '../processes/tables.ts';
import { FONT_CACHE, fontFolder } from './clean.ts';
import { ASK_FOR_ACCESSIBILITY_BUS, TOOLKIT_VARIABLES } from './private-desktop.ts';
import { abstractSocketGuard, keyringFilter } from './sandbox-kernel.ts';
import { closingGrants, mountsFor, systemGrants } from './sandbox-mounts.ts';
import { NAMESPACES } from './sandbox-problems.ts';

/** Where the app finds the plan's folder, in every run. */
const INSIDE = '/sandbox';
const USER = 'seer';
/** Not the server's own number: libxcb would try the abstract socket of that name first, and give up when refused. */
const DISPLAY_NUMBER = 7357;

// The session bus starts services wherever it runs itself, so it runs in here.
const START_BUSES = `dbus-daemon --session --fork --address="$DBUS_SESSION_BUS_ADDRESS" 3>&- || exit
dbus-send ${ASK_FOR_ACCESSIBILITY_BUS.join(' ')} >/dev/null 2>&1
exec "$@"`;

/** Confines an app with bubblewrap, on a private desktop that was started for it. */
export async function enclose(session: Session, plan: SandboxPlan): Promise<Enclosure> {
  const { folder, network } = plan;
  requireInstalled(session, 'dbus-daemon', `Run: ${installCommand('dbus-daemon')}`);
  const { DISPLAY, XAUTHORITY, XDG_RUNTIME_DIR: runtime, DBUS_SESSION_BUS_ADDRESS } = session.env;
  const inside = (path: string): string => (isInside(folder, path) ? join(INSIDE, relative(folder, path)) : path);
  const written = (name: string, content: string | Buffer): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const fonts: Grant = { path: fontFolder(), access: 'at_least_read' };
  const grants = [...systemGrants(), fonts, ...plan.grants, ...closingGrants(session.cwd)];
  const rules = rulesFor(grants);
  const own = ['home', 'files'].map((name) => join(folder, name)).filter((path) => existsSync(path));
  const cwdInside = inside(workingFolder(session, plan, rules));
  const prefix = [
    ...[findProgram(session, 'bwrap') ?? 'bwrap', ...NAMESPACES, '--hostname', 'localhost', '--seccomp', '4'],
    ...(network ? ['--share-net'] : []),
    ...['--tmpfs', '/tmp', '--tmpfs', '/var/tmp', '--tmpfs', join(INSIDE, FONT_CACHE)],
    ...mountsFor(rules, grants, written('empty', '')),
    ...own.flatMap((path) => ['--bind', path, inside(path)]),
    ...['--ro-bind', plan.env.FONTCONFIG_FILE!, inside(plan.env.FONTCONFIG_FILE!)],
    ...['--ro-bind', written('passwd', accounts(inside(plan.env.HOME!))), realpathSync('/etc/passwd')],
    ...['--ro-bind', XAUTHORITY!, join(INSIDE, 'Xauthority')],
    ...['--ro-bind', `/tmp/.X11-unix/X${DISPLAY!.slice(1)}`, `/tmp/.X11-unix/X${DISPLAY_NUMBER}`],
    // At its own path, since the buses' addresses must hold on both sides.
    ...['--bind', runtime!, runtime!],
    ...['--remount-ro', '/', '--chdir', cwdInside, '--'],
    ...(network ? await guardOrWarn(session) : []),
    ...['/bin/sh', '-c', START_BUSES, 'seer-sandbox'],
  ];
  const marks = Object.entries(session.env).filter(([name]) => name.startsWith(MARK_PREFIX));
  const env = {
    ...plan.env,
    ...TOOLKIT_VARIABLES,
    ...Object.fromEntries(marks),
    HOME: inside(plan.env.HOME!),
    FONTCONFIG_FILE: inside(plan.env.FONTCONFIG_FILE!),
    USER,
    LOGNAME: USER,
    DISPLAY: `:${DISPLAY_NUMBER}`,
    XAUTHORITY: join(INSIDE, 'Xauthority'),
    XDG_RUNTIME_DIR: runtime,
    DBUS_SESSION_BUS_ADDRESS,
  };
  const pidOutside = async (group: number, pid: number): Promise<number | undefined> => {
    const depth = pidsOf(process.pid).length;
    const members = await familyMembers(session, { mark: newMark(), group, table: PROC_TABLE });
    return [...members].find((member) => pidsOf(member)[depth] === pid);
  };
  return { prefix, cwd: '/', cwdInside, env, inputs: [written('seccomp', keyringFilter())], pidOutside };
}

/** Java and others take the home from here, not from HOME. */
function accounts(home: string): string {
  const uid = String(process.getuid?.());
  const others = readFileSync('/etc/passwd', 'utf8')
    .split('\n')
    .filter((line) => line.split(':')[2] !== uid);
  return [`${USER}:x:${uid}:${process.getgid?.()}::${home}:/bin/sh`, ...others].join('\n');
}

async function guardOrWarn(session: Session): Promise<string[]> {
  const guard = await abstractSocketGuard(session);
  if (!guard)
    session.warn(
      'with the network, the app can also reach abstract sockets, such as your X display; shutting those needs Linux 6.12 with Landlock, and perl',
    );
  return guard ?? [];
}
