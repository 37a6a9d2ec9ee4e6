import { isAbsolute, join } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import type { Backend } from '../common/backend.ts';
import { installCommand, missingPrograms } from '../common/packages.ts';
import { PROC_TABLE } from '../processes/tables.ts';
import { clockFiles, clockVariables } from './clock.ts';
import { isWaylandSession, WAYLAND_SUPPORT } from './wayland.ts';

const privateDesktops = (): Promise<typeof import('./private-desktop.ts')> => import('./private-desktop.ts');

export const X11_BACKEND: Backend = {
  async open(session) {
    if (session.env.DISPLAY) return (await import('./index.ts')).openX11Desktop(session);
    const message = isWaylandSession(session.env)
      ? `this is a Wayland session with no X11 display. ${WAYLAND_SUPPORT}`
      : 'window commands need macOS or an X11 display, and DISPLAY is not set';
    throw new SeerError('platform_unsupported', message);
  },
  openInputLock: async (session) => (await import('./input-lock.ts')).openInputLock(session),
  isolation: {
    hasDisplay: (env) => Boolean(env.DISPLAY),
    problems: (session) => missingPrograms(session, ['Xvfb', 'dbus-daemon'], 'private desktops (seer run)'),
    within: async (...args) => (await privateDesktops()).withPrivateDesktop(...args),
    startLasting: async (...args) => (await privateDesktops()).startLastingDesktop(...args),
    stop: async (...args) => (await privateDesktops()).stopDesktop(...args),
  },
  sandbox: {
    program: 'bwrap',
    installHint: `Run: ${installCommand('bwrap')}`,
    problems: async (session) => (await import('./sandbox-problems.ts')).sandboxProblems(session),
    enclose: async (session, plan) => (await import('./sandbox.ts')).enclose(session, plan),
  },
  processes: PROC_TABLE,
  recorders: ['ffmpeg'],
  ffmpegInstall: installCommand('ffmpeg'),
  desktopVariables: ['DISPLAY', 'XAUTHORITY', 'DBUS_SESSION_BUS_ADDRESS'],
  diagnoseOffline(session) {
    const problems = missingPrograms(session, ['tesseract'], 'reading text with OCR');
    return { canReadText: problems.length === 0, problems };
  },
  readText: async (...args) => (await import('../ocr/index.ts')).readText(...args),
  darkVariant: () => ({ env: { GTK_THEME: 'Adwaita:dark' } }),
  cleanVariables: async (...args) => (await import('./clean.ts')).cleanVariables(...args),
  textScale: {
    enlarge: async (...args) => (await import('./text-scale.ts')).enlargeText(...args),
    lack: async (...args) => (await import('./text-scale.ts')).unenlarged(...args),
  },
  clock: {
    variables: clockVariables,
    files: clockFiles,
    lack: `that needs libfaketime (${installCommand('faketime')})`,
  },
  sampleHasControls: false,
  sampleApp({ title, label, button, asksForFile, lifetimeSeconds }) {
    const kind = asksForFile ? ['--file-selection'] : ['--entry', '--text', label, '--ok-label', button, '--width=420'];
    return {
      command: ['zenity', ...kind, '--title', title, `--timeout=${lifetimeSeconds}`],
      env: { GDK_BACKEND: 'x11' },
      installHint: `Run: ${installCommand('zenity')}`,
    };
  },
  cacheFolder: (env, home) => join(env.XDG_CACHE_HOME || join(home, '.cache'), 'seer'),
  seenFolders(env, home) {
    // The XDG specification says to ignore a relative path.
    const xdg = (name: string): string | undefined => (isAbsolute(env[name] ?? '') ? env[name] : undefined);
    const runtime = xdg('XDG_RUNTIME_DIR') ?? xdg('XDG_STATE_HOME') ?? join(home, '.local', 'state');
    // ":0", ":0.0" and "unix:0" are one display.
    const display = (env.DISPLAY || 'none').replace(/^(unix)?:|(?<=:\d+)\.0$/g, '').replace(/[^\w.-]/g, '_');
    return {
      socket: join(runtime, 'seen', `seen-${display}.sock`),
      captures: join(xdg('XDG_DATA_HOME') ?? join(home, '.local', 'share'), 'seen', 'captures'),
      opener: 'xdg-open',
      maxSocketBytes: 107,
    };
  },
};
