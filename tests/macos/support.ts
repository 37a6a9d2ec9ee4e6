import { after } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { openMacDesktop } from '../../helpers/desktop/macos/index.ts';
import { backendOf } from '../../helpers/desktop/registry.ts';
import { cleanEnv, script, seer, tempDir } from '../support/cli.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';

/** The back end on a stand-in Mac. */
export async function openFakeMac(scene, { env = {}, ...options } = {}) {
  const mac = fakeMac(scene, options);
  const desktop = await openMacDesktop(openSession({ env: cleanEnv({ ...mac.env, ...env }) }));
  after(desktop.close);
  const window = async (id = 101) => (await desktop.listWindows()).windows.find((each) => each.id === id);
  return { mac, desktop, window };
}

/** What osascript was asked so far, of one script. */
export const requests = (mac, name) => mac.calls('request').flatMap(([each]) => (each.script === name ? each : []));

export const terminal = { pid: 300, name: 'Terminal', windows: [{ id: 30, title: 'zsh', bounds: [0, 30, 200, 100] }] };

export const QUICK = ['--stable-for', 0.05, '--interval', 0.05];

export const sampleCommand = (mac, more = {}) =>
  backendOf(mac).sampleApp({ title: 'Order', label: 'Total', button: 'Send', lifetimeSeconds: 600, ...more }).command;

/** Commands in one project folder, on one Mac. */
export function onMac(scene = {}, { env: extra = {}, ...options } = {}) {
  const mac = fakeMac({ apps: [terminal, notesApp()], ...scene }, options);
  const where = { cwd: tempDir(), env: { ...mac.env, ...extra } };
  return {
    ...mac,
    ...where,
    seer: (...args) => seer(args, where),
    script: (name, ...args) => script(name, args, where),
  };
}
