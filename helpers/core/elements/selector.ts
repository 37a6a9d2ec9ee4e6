import type { Element } from '../../base/contracts/element.ts';
import { usageError } from '../../base/errors.ts';
import { matchesWildcards, parseExpression } from '../../base/pattern.ts';
import { isControl, roleInWords } from './roles.ts';
import { comparable } from './text.ts';

/** One way to read a selector: the text, as a literal and as a pattern, and perhaps a role before it. */
interface Reading {
  role?: string;
  text: string;
}

export interface SelectOptions {
  /** Only elements of this role, as if the selector began with it. */
  role?: string;
  /** Also match what a control holds. A mask does; a field that holds "Save" is not the Save button. */
  contents?: boolean;
  /** How both sides are read before they are compared literally. With this, patterns do not apply. */
  reads?: (text: string) => string;
}

/**
 * The elements that a selector names: NAME or ROLE:NAME, where NAME is a name, an identifier or shown text,
 * a wildcard or a /regular expression/. An exact, literal name wins over every other reading.
 */
export function select<E extends Element>(selector: string, elements: readonly E[], options: SelectOptions = {}): E[] {
  const { role, contents, reads = comparable } = options;
  const pool = role === undefined ? elements : elements.filter((element) => isOfRole(element, role));
  const textsOf = (element: E): string[] =>
    [element.name ?? '', element.identifier, (contents || !isControl(element)) && element.value].filter(
      (text) => typeof text === 'string',
    );
  const matching = (testFor: (wanted: string) => (text: string) => boolean): E[] => {
    const tests = readingsOf(selector).map(({ role, text }) => ({
      role,
      test: text === '' ? (): boolean => true : testFor(text),
    }));
    return pool.filter((element) =>
      tests.some(({ role, test }) => (!role || answersToRole(element, role)) && textsOf(element).some(test)),
    );
  };
  const isLiterally = (wanted: string) => (text: string) =>
    reads(text) === reads(wanted) && (!options.reads || reads(wanted) !== '');
  const named = pool.filter((element) => element.name !== null && isLiterally(selector)(element.name));
  if (named.length > 0 && !contents) return named;
  const literal = matching(isLiterally);
  return literal.length > 0 || options.reads ? literal : matching(patternTest);
}

/** Refuses a selector that could never be used. */
export function checkSelector(selector: string): void {
  if (selector.trim() === '') throw usageError('a selector must not be empty');
  for (const { text } of readingsOf(selector)) patternTest(text);
}

/** A clock's name holds colons too, so both readings are tried. */
export function readingsOf(selector: string): Reading[] {
  const [, role, text] = /^([a-z][a-z -]*):(.*)$/is.exec(selector) ?? [];
  return role === undefined ? [{ text: selector }] : [{ text: selector }, { role, text: text! }];
}

function patternTest(pattern: string): (text: string) => boolean {
  const test = parseExpression(pattern) ?? ((text: string) => matchesWildcards(pattern, text));
  return (text) => test(text) || test(comparable(text));
}

/** "AXComboBox" is that role alone, though a toolkit may call a drop-down "combo box". */
export function isOfRole(element: Element, role: string): boolean {
  return role.startsWith('AX') ? element.role === role : answersToRole(element, role);
}

function answersToRole(element: Element, role: string): boolean {
  const plain = (text: string | null): string => (text ?? '').toLowerCase().replace(/^ax|[ -]/g, '');
  return [element.role, element.native_role, roleInWords(element)].some((name) => plain(name) === plain(role));
}

/** A dialog's or a menu's namesake does not make the window's own control ambiguous. */
export function ownFirst<E extends Element>(matches: E[]): E[] {
  return matches.some((element) => !element.layer && isControl(element))
    ? matches.filter(({ layer }) => !layer)
    : matches;
}
