import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import which from 'which';
import { shellQuote } from '../../../helpers/base/shell.ts';
import { tempDir } from '../cli.ts';
import { DEFAULTS_PROGRAM, homeOf, readPreferences, setPreference } from './preferences.ts';
import { ASK_RESIDENT } from './resident.ts';
import { changeScene, readScene, type Scene, writeScene } from './scene.ts';

export { notesApp } from './notes-app.ts';
export type { App, AxNode, Scene, SceneWindow } from './scene.ts';

/** Linux's ps spells macOS's -E as "e". */
const PS = '#!/bin/sh\n[ "$1" = -AEww ] || exit 1\nshift\nexec /bin/ps axeww "$@"\n';

/** It confines nothing: it keeps its arguments and environment beside itself, and runs the command. */
const SANDBOX_EXEC = `#!/bin/sh
printf '%s\\0' "$@" >"$0.arguments"; env >"$0.environment"
while [ "$1" = -D ] || [ "$1" = -p ]; do shift 2; done
exec "$@"`;

let bundled: string | undefined;

/**
 * A Mac made of stand-ins for osascript, screencapture, open and ffmpeg's AVFoundation input. scene.ts lists what a
 * scene can say.
 *
 *     const mac = fakeMac({ apps: [notesApp()] });
 *     await seer(['windows'], { env: mac.env });
 *     mac.change((scene) => { scene.screenRecording = false; });
 */
export function fakeMac(scene: Partial<Scene> = {}, { without = [] as string[] } = {}) {
  const folder = tempDir();
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  const realFfmpeg = which.sync('ffmpeg', { nothrow: true }) ?? '';
  for (const name of ['osascript', 'screencapture', 'ffmpeg', 'open'].filter((program) => !without.includes(program))) {
    const bypass = `case " $* " in *" avfoundation "*) ;; *) exec ${shellQuote(realFfmpeg)} "$@" ;; esac\n`;
    const lines = [
      `#!/bin/bash\n${name === 'ffmpeg' ? bypass : ''}`,
      `set -- ${[folder, realFfmpeg, name].map(shellQuote).join(' ')} "$@"\n${name === 'screencapture' ? ASK_RESIDENT : ''}`,
      'unset NODE_V8_COVERAGE NODE_OPTIONS NODE_EXTRA_CA_CERTS\n',
      `exec ${shellQuote(process.execPath)} ${shellQuote(standIns())} "$@"\n`,
    ];
    writeFileSync(join(bin, name), lines.join(''), { mode: 0o755 });
  }
  if (process.platform === 'linux') writeFileSync(join(bin, 'ps'), PS, { mode: 0o755 });
  const getconf = `#!/bin/sh\n[ "$*" = DARWIN_USER_TEMP_DIR ] && echo ${shellQuote(`${folder}/`)}\n`;
  writeFileSync(join(bin, 'getconf'), getconf, { mode: 0o755 });
  writeFileSync(join(bin, 'sandbox-exec'), SANDBOX_EXEC, { mode: 0o755 });
  writeFileSync(join(bin, 'defaults'), DEFAULTS_PROGRAM, { mode: 0o755 });
  const id = `#!/bin/sh\n[ "$*" = -P ] || exec /usr/bin/id "$@"\necho ${shellQuote(`ann:*:501:20::0:0:Ann:${homeOf(folder)}:/bin/zsh`)}\n`;
  writeFileSync(join(bin, 'id'), id, { mode: 0o755 });
  writeScene(folder, scene);
  if (scene.keyboardNavigation) setPreference(folder, '-g', 'AppleKeyboardUIMode', 2);
  const log = join(folder, 'calls.jsonl');
  return {
    env: {
      SEER_PLATFORM: 'darwin',
      PATH: `${bin}${delimiter}${process.env.PATH}`,
      __CFBundleIdentifier: 'com.apple.Terminal',
      SSH_CONNECTION: '',
    },
    bin,
    /** The home in which the preferences are kept. */
    home: homeOf(folder),
    preferences: (domain: string) => readPreferences(folder, domain),
    setPreference: (domain: string, key: string, value: string) => setPreference(folder, domain, key, value),
    /** The scene as it is now, with `typed`, `clicks` and `frontmost` as the commands left them. */
    scene: () => readScene(folder),
    change: (edit: (scene: Scene) => void) => changeScene(folder, edit),
    /** The arguments of each run of that program so far. "request" gives what osascript was asked. */
    calls: (program: string) =>
      (existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [])
        .map((line) => JSON.parse(line))
        .filter(([name]) => name === program)
        .map((call) => call.slice(1)),
  };
}

/** Bundled once, because starting through tsx would take several times as long. */
function standIns() {
  if (!bundled) {
    bundled = join(tempDir(), 'stand-ins.cjs');
    const entry = fileURLToPath(new URL('main.ts', import.meta.url));
    buildSync({ entryPoints: [entry], outfile: bundled, bundle: true, platform: 'node', logLevel: 'error' });
  }
  return bundled;
}
