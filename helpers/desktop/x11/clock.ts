import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { packagePath } from '../../base/install.ts';

/** Where Debian, Fedora (in two ways), openSUSE, Arch and a build from source put the thread-safe library. */
const FOLDERS = [
  ...[`/usr/lib/${machine()}-linux-gnu/faketime`, '/usr/lib64/faketime', '/usr/lib64', '/usr/lib64/libfaketime'],
  ...['/usr/lib/faketime', '/usr/local/lib/faketime'],
];

export function clockFiles(): string[] {
  return [packagePath('helpers/desktop/x11/clock-python')];
}

export function clockVariables(time: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv | undefined {
  const { LD_PRELOAD, PYTHONPATH } = env;
  const library = FOLDERS.map((folder) => `${folder}/libfaketimeMT.so.1`).find((path) => existsSync(path));
  if (!library) return undefined;
  return {
    LD_PRELOAD: LD_PRELOAD ? `${LD_PRELOAD}:${library}` : library,
    PYTHONPATH: [...clockFiles(), PYTHONPATH].filter(Boolean).join(':'),
    FAKETIME: time,
    // Timers and animations must still run.
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    // With this fix on, timed waits return at once, and threads spin.
    FAKETIME_FORCE_MONOTONIC_FIX: '0',
    // Caches are checked against their files' true times.
    NO_FAKE_STAT: '1',
    // A program that is killed would leave its shared memory behind.
    FAKETIME_DISABLE_SHM: '1',
  };
}
