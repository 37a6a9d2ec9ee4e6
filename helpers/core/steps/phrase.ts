import type { Step, StepTarget, StepText } from '../../base/contracts/steps.ts';
import { usageError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const FORMS: Record<string, [form: string, read: (rest: string) => Step | null]> = {
  click: ['click TARGET', (rest) => ({ click: targetOf(rest) })],
  'double-click': ['double-click TARGET', (rest) => ({ double_click: targetOf(rest) })],
  'right-click': ['right-click TARGET', (rest) => ({ right_click: targetOf(rest) })],
  hover: ['hover TARGET', (rest) => ({ hover: targetOf(rest) })],
  menu: ['menu File > Save', (rest) => ({ menu: rest.trim() })],
  type: ['type TEXT', (rest) => ({ type: textOf(rest) })],
  fill: [
    'fill FIELD = TEXT',
    (rest) => around(rest, [' =', '='], (field, text) => ({ fill: targetOf(field), text: textOf(text.trim()) })),
  ],
  select: [
    'select FIELD = OPTION',
    (rest) =>
      around(rest, [' =', '='], (field, option) =>
        option.trim() ? { select: wordsOf(field), option: wordsOf(option) } : null,
      ),
  ],
  check: ['check TARGET', (rest) => ({ check: wordsOf(rest) })],
  uncheck: ['uncheck TARGET', (rest) => ({ uncheck: wordsOf(rest) })],
  choose: ['choose PATH', (rest) => ({ choose: unquoted(rest.trim()) })],
  key: ['key ctrl+s', (rest) => ({ key: rest.trim() })],
  scroll: ['scroll TARGET, or: scroll down 3 in TARGET', scrollOf],
  drag: [
    'drag TARGET to TARGET',
    (rest) => around(rest, [' to '], (from, to) => (to.trim() ? { drag: targetOf(from), to: targetOf(to) } : null)),
  ],
  resize: ['resize 360x440', (rest) => ({ resize: rest.trim() })],
  window: ['window TITLE', (rest) => ({ window: wordsOf(rest) })],
  wait: [
    'wait TEXT',
    (rest) => ({
      wait: /^ocr:/.test(rest.trim())
        ? { text: wordsOf(rest.trim().slice(4)), source: 'ocr' }
        : { text: wordsOf(rest) },
    }),
  ],
  sleep: [
    'sleep SECONDS',
    (rest) => (Number(rest) > 0 && Number.isFinite(Number(rest)) ? { sleep: Number(rest) } : null),
  ],
};

/** A phrase as its step object. Its errors never repeat the phrase, which may hold a password. */
export function parsePhrase(phrase: string): Step {
  const [, word = '', rest = ''] = /^\s*(\S*)\s?(.*)$/s.exec(phrase)!;
  const verb = word.toLowerCase().replace(/^(double|right)_?click$/, '$1-click');
  if (!Object.hasOwn(FORMS, verb))
    throw usageError(`must start with one of ${Object.keys(FORMS).join(', ')}; got ${quoted(word, 20)}`);
  const [form, read] = FORMS[verb]!;
  const step = rest.trim() === '' ? null : read(rest);
  if (!step) throw usageError(`must have the form: ${form}`);
  return step;
}

/** A step in words, for a reader. What it types is left out, since only the app knows whether that is a password. */
export function describeStep(step: Step): string {
  const verb = Object.keys(FORMS).find((known) => step[known.replace('-', '_') as keyof Step] !== undefined)!;
  const typed = (text?: StepText): string => (typeof text === 'object' ? `env:${text.env}` : '…');
  const { menu, wait, role } = step;
  const subject = step[verb.replace('-', '_') as keyof Step];
  const words = [
    verb,
    step.type !== undefined
      ? typed(step.type)
      : Array.isArray(menu)
        ? menu.join(' > ')
        : typeof wait === 'object'
          ? Object.entries(wait)
              .map(([key, value]) => (key === 'text' ? value : `${key.replace('_', ' ')}: ${value}`))
              .join(', ')
          : `${role ? `${role}:` : ''}${subject}`,
    step.fill !== undefined && `= ${typed(step.text)}`,
    step.option !== undefined && `= ${step.option}`,
    step.by,
    step.in !== undefined && `in ${step.in}`,
    step.to !== undefined && `to ${step.to}`,
    step.enter && 'and Return',
  ];
  return words.filter(Boolean).join(' ');
}

/** The levels of "File > Save". */
export function menuPath(menu: string | string[]): string[] {
  if (Array.isArray(menu)) return menu;
  const separator = /\s>(\s|$)/.test(menu) ? [' > '] : ['>'];
  return around(`${menu} `, separator, (level, rest) => [wordsOf(level), ...menuPath(rest.trim())]) ?? [wordsOf(menu)];
}

function scrollOf(rest: string): Step {
  const [, direction, notches, place] =
    /^(up|down|left|right)(?:\s+(\d+))?(?:\s+in\s+(.+))?$/is.exec(rest.trim()) ?? [];
  if (!direction) return { scroll: wordsOf(rest) };
  return { scroll: direction.toLowerCase(), by: Number(notches ?? 3), ...(place && { in: targetOf(place) }) };
}

/** Splits at the first separator that follows any opening quotation. */
function around<T>(text: string, separators: string[], join: (left: string, right: string) => T): T | null {
  const start = new RegExp(`^\\s*${QUOTED}`).exec(text)?.[0].length ?? 0;
  const separator = separators.find((known) => text.includes(known, start));
  const at = separator ? text.indexOf(separator, start) : 0;
  return text.slice(0, at).trim() ? join(text.slice(0, at), text.slice(at + separator!.length)) : null;
}

function targetOf(text: string): StepTarget {
  const [, x, y] = /^(\d+(?:\.\d+)?), ?(\d+(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  return x ? [Number(x), Number(y)] : wordsOf(text);
}

function textOf(text: string): StepText {
  const env = /^env:([A-Za-z_]\w*)$/.exec(text.trim())?.[1];
  return env ? { env } : unquoted(text);
}

/** The outline writes an element as `button "Save"`, so that is understood too. */
function wordsOf(text: string): string {
  const [, role, name] = new RegExp(`^([a-z][a-z -]*?)[ :](${QUOTED})$`).exec(text.trim()) ?? [];
  return role && ROLE_WORD.test(role) ? `${role}:${unquoted(name!)}` : unquoted(text.trim());
}

const ROLE_WORD = /^(ocr|label|checkbox|drop-down|tab|link|row|cell|slider|switch|(\w+ )?(button|field|item|area))$/;

function unquoted(text: string): string {
  if (!new RegExp(`^${QUOTED}$`, 's').test(text)) return text;
  return text.slice(1, -1).replace(/\\(["\\nt])/g, (_, letter: string) => ({ n: '\n', t: '\t' })[letter] ?? letter);
}
