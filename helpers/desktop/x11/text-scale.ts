import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { writeAtomic } from '../../base/files.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { ScaledStart } from '../common/backend.ts';
import { readProcessFile } from '../processes/facts.ts';

const USUAL_DPI = 96;
/** In a page, in pixels: the text, code, and what a button or a field has. */
const BLINK_SIZES = { defaultFontSize: 16, defaultFixedFontSize: 13, minimumFontSize: 13.33 };
const BLINK_FLAG = '--blink-settings=';
/** Chromium takes GTK's font scale for that of the whole window. */
const UNSCALED_WINDOW = '--force-device-scale-factor=1';
const CHROMIUM_NAME = /^(chromium|(google-)?chrome|electron|microsoft-edge|brave)\b/;

/** Sets what each toolkit takes its font size from. */
export function enlargeText(session: Session, factor: number, home: string, command: string[]): ScaledStart {
  const dpi = Math.round(USUAL_DPI * factor);
  // GTK asks Xlib, which reads this file. Qt 6 would take the same setting on the display for the whole window's scale.
  writeAtomic(join(home, '.Xdefaults'), `Xft.dpi: ${dpi}\n`, { replacesAnything: true });
  return {
    command: isChromium(session, command[0]!) ? [...command, ...chromiumFlags(factor)] : command,
    env: { QT_FONT_DPI: String(dpi), QT_ENABLE_HIGHDPI_SCALING: '0' },
  };
}

/** Why these processes do not draw larger text; undefined if they do. */
export function unenlarged(factor: number, pids: number[]): string | undefined {
  const mapping = (file: RegExp): number[] => pids.filter((pid) => file.test(readProcessFile(pid, 'maps')));
  const browsers = mapping(/\/resources\.pak$/m);
  if (browsers.length > 0 && mapping(/\/libQt\dWebEngineCore\./).length === 0)
    return browsers.some((pid) => readProcessFile(pid, 'cmdline').includes(BLINK_FLAG))
      ? undefined
      : `Chromium and Electron take it only from their own command line, so add ${chromiumFlags(factor).join(' ')} there`;
  // These two load GTK, and do not leave their text to it.
  const isOwnMaster = mapping(/\/lib(xul|awt)\.so/).length > 0;
  return isOwnMaster || mapping(/\/lib(gtk-[34]|Qt\dGui)[.-]/).length === 0
    ? 'Seer can enlarge only the text of GTK, Qt and Chromium, and this app draws with none of them'
    : undefined;
}

function chromiumFlags(factor: number): string[] {
  const sizes = Object.entries(BLINK_SIZES).map(([name, px]) => `${name}=${Math.round(px * factor)}`);
  return [UNSCALED_WINDOW, `${BLINK_FLAG}${sizes.join(',')}`];
}

function isChromium(session: Session, program: string): boolean {
  if (CHROMIUM_NAME.test(basename(program))) return true;
  const path = program.includes('/') ? resolve(session.cwd, program) : findProgram(session, program);
  return path !== null && existsSync(path) && existsSync(join(dirname(realpathSync(path)), 'resources.pak'));
}
