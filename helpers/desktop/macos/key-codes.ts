import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import type { Chord } from '../../core/steps/chord.ts';
import { KEY_NAMES } from '../../core/steps/chord.ts';
import { runScript } from './osascript.ts';

/** The virtual key codes of HIToolbox's Events.h. A character's index here is its code on a US keyboard. */
const PLAIN = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `";
const SHIFTED = 'ASDFHGZXCV\0BQWERYT!@#$^%+(&_*)}OU{IP\0LJ"K:|<?NM>\0\0~';
const NAMED: Record<string, number> = {
  Return: 36,
  Tab: 48,
  BackSpace: 51,
  Escape: 53,
  Insert: 114,
  Home: 115,
  PageUp: 116,
  Delete: 117,
  End: 119,
  PageDown: 121,
  Left: 123,
  Right: 124,
  Down: 125,
  Up: 126,
  Menu: 110,
};
const FUNCTION_KEYS = [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90];
const FLAGS = { shift: 0x20000, ctrl: 0x40000, alt: 0x80000, meta: 0x100000, mod: 0x100000 } as const;

/** A real keyboard sets the first for function and navigation keys, and both for arrows. Some apps match shortcuts by them. */
const FUNCTION_FLAG = 0x800000;
const NUMERIC_PAD_FLAG = 0x200000;
const ARROWS: readonly string[] = ['Left', 'Right', 'Down', 'Up'];
const ORDINARY: readonly string[] = ['Return', 'Tab', 'BackSpace', 'Escape', 'Menu'];
/** The main block, and two keys that only Japanese keyboards have. The numeric keypad has other keys for the same digits. */
const CODES: readonly number[] = [...Array(PLAIN.length).keys(), 93, 94];
const FLAG_SETS: readonly number[] = [0, FLAGS.shift, FLAGS.alt, FLAGS.alt | FLAGS.shift, FLAGS.meta];
const US_LAYOUT = /^com\.apple\.keylayout\.(US|ABC)$/;

export interface KeyEvent {
  code: number;
  flags: number;
  /** What it types, whatever its code means. */
  text?: string;
}

export interface Layout {
  name?: string | null;
  /** For each of FLAG_SETS, what each of CODES types. Empty if the system did not say. */
  texts: string[][];
}

const US: Layout = { texts: [[...PLAIN], [...SHIFTED]] };

/** Read for each use, since the layout can change with the app or the document in front. */
export async function readLayout(session: Session): Promise<Layout> {
  const request = { codes: CODES, flagSets: FLAG_SETS };
  const { name, texts } = await runScript<{ name?: string; texts: string[][] | null }>(session, 'layout', request);
  if (texts?.[0]?.some((text) => /\p{L}/u.test(text))) return { name, texts };
  return US_LAYOUT.test(name ?? '') ? US : { name, texts: [] };
}

/** One character of a text. Option is left out, since a terminal takes it for Meta. */
export function keyForText(character: string, layout: Layout): KeyEvent {
  if (character < ' ') return { code: NAMED[character === '\t' ? 'Tab' : 'Return']!, flags: 0 };
  return { ...(keyWith(character, layout, [0, FLAGS.shift]) ?? { code: 0, flags: 0 }), text: character };
}

export function keyForChord({ modifiers, key }: Chord, layout: Layout): KeyEvent {
  const held = modifiers.reduce((all, modifier) => all | FLAGS[modifier], 0);
  if (KEY_NAMES.includes(key)) {
    const own = (ORDINARY.includes(key) ? 0 : FUNCTION_FLAG) | (ARROWS.includes(key) ? NUMERIC_PAD_FLAG : 0);
    return { code: NAMED[key] ?? FUNCTION_KEYS[Number(key.slice(1)) - 1]!, flags: held | own };
  }
  // Some layouts have other letters under Cmd, which then count.
  const found = keyWith(key, layout, [...(held & FLAGS.meta ? [FLAGS.meta] : []), ...FLAG_SETS.slice(0, -1)]);
  if (held === 0) return { ...(found ?? { code: 0, flags: 0 }), text: key };
  // Where digits need Shift, their shortcuts do not: Cmd+Shift+3 is another one.
  if (found && /\d/.test(key) && found.flags === FLAGS.shift) return { code: found.code, flags: held, text: key };
  // Without Latin letters, shortcuts go by the keys' places on a US keyboard.
  const isOtherScript = layout.texts[0]?.every((text) => !/[a-z]/.test(text));
  const chosen = found ?? (isOtherScript || key === ' ' ? keyWith(key, US, [0, FLAGS.shift]) : undefined);
  if (chosen) return { code: chosen.code, flags: held | chosen.flags };
  if (layout.texts.length > 0)
    throw new SeerError('invalid_input', `the keyboard layout in use has no key for ${quoted(key)}`, {
      nextAction: 'Choose the command with a "menu" step, or switch the input source.',
    });
  // A guess could be another shortcut: the US key for A is Q on a French keyboard.
  throw new SeerError('subprocess_failed', `the keyboard layout cannot be read (${layout.name ?? 'it has no name'})`, {
    nextAction: 'Switch to the ABC input source, and report the table of "seer selftest --typing".',
  });
}

function keyWith(character: string, { texts }: Layout, flagSets: readonly number[]): KeyEvent | undefined {
  for (const flags of flagSets) {
    const index = texts[FLAG_SETS.indexOf(flags)]?.indexOf(character) ?? -1;
    if (index >= 0) return { code: CODES[index]!, flags };
  }
  return undefined;
}
