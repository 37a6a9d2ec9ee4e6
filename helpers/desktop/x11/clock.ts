import { existsSync } from 'node:fs';
import { machine } from 'node:os';

/** Where Debian, Fedora, Arch and a build from source put the thread-safe library. */
const FOLDERS = [`/usr/lib/${machine()}-linux-gnu`, '/usr/lib64', '/usr/lib', '/usr/local/lib'];

export function clockVariables(time: string, { LD_PRELOAD }: NodeJS.ProcessEnv): NodeJS.ProcessEnv | undefined {
  const library = FOLDERS.map((folder) => `${folder}/faketime/libfaketimeMT.so.1`).find((path) => existsSync(path));
  if (!library) return undefined;
  return {
    LD_PRELOAD: LD_PRELOAD ? `${LD_PRELOAD}:${library}` : library,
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
