import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Conditions } from '../../base/contracts/capture.ts';
import { hasCode, systemCode } from '../../base/errors.ts';
import { readText } from '../../base/input.ts';
import { LIMITS } from '../../base/limits.ts';
import { findProgram, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Window } from '../common/desktop.ts';
import { readProcessFile } from '../processes/facts.ts';
import { FONTS_FILE } from './clean.ts';
import type { Connection } from './connection.ts';
import { windowChain } from './keyboard-focus.ts';

/** What shapes a window's pixels, as its process's own environment has it. Nothing here names a person or a path. */
export async function conditionsOf(session: Session, x: Connection, { id, pid }: Window): Promise<Conditions> {
  const { focus } = await x.request<{ focus: number }>('GetInputFocus');
  const active = focus > 1 && (await windowChain(x, focus)).includes(id);
  const env: NodeJS.ProcessEnv = Object.fromEntries(
    readProcessFile(pid ?? 0, 'environ')
      .split('\0')
      .map((entry) => entry.split(/=(.*)/s, 2)),
  );
  // Some programs write over their environment.
  if (!env.HOME) return { active };
  const sandbox = session.env.SEER_SANDBOX;
  // A sandboxed app's paths mean nothing out here, and it must not choose what is read.
  const { HOME, XDG_CONFIG_HOME, XDG_DATA_HOME, FONTCONFIG_FILE, FONTCONFIG_PATH }: NodeJS.ProcessEnv = sandbox
    ? { HOME: join(sandbox, 'home'), FONTCONFIG_FILE: join(sandbox, FONTS_FILE) }
    : env;
  const settings = await readSettings(join(XDG_CONFIG_HOME || join(HOME!, '.config'), 'gtk-3.0', 'settings.ini'));
  const setting = (name: string): string | undefined =>
    new RegExp(`^gtk-${name} *= *(.+)`, 'm').exec(settings)?.[1]?.trim();
  const asApp = {
    ...session,
    env: { PATH: session.env.PATH, HOME, XDG_CONFIG_HOME, XDG_DATA_HOME, FONTCONFIG_FILE, FONTCONFIG_PATH },
  };
  const format = '%{family[0]}, hinting %{hintstyle}, subpixels %{rgba}';
  const matched = findProgram(asApp, 'fc-match')
    ? (await runProgram(asApp, 'fc-match', ['-f', format, 'sans'])).stdout
    : undefined;
  const words = (...parts: (string | false | undefined)[]): string =>
    parts.filter((part) => part && !part.includes('/')).join(', ') || 'default';
  return {
    active,
    font: matched && words(setting('font-name'), matched.replace(/, \w+ (?=,|$)/g, '')),
    theme: words(
      env.GTK_THEME || setting('theme-name'),
      /^(1|true)$/.test(setting('application-prefer-dark-theme') ?? '') && 'dark',
      env.QT_STYLE_OVERRIDE,
      env.QT_QPA_PLATFORMTHEME,
    ),
    locale: words(env.LANGUAGE, env.LC_ALL || env.LC_MESSAGES || env.LANG),
  };
}

/** Empty unless the path is a text file that we may read. */
async function readSettings(path: string): Promise<string> {
  try {
    return existsSync(path) && statSync(path).isFile() ? await readText(path, LIMITS.jsonBytes) : '';
  } catch (error) {
    if (systemCode(error) === 'EACCES' || hasCode(error, 'invalid_input', 'input_too_large')) return '';
    throw error;
  }
}
