/** "1 pixel", "12,000 pixels". Not toLocaleString, which takes tens of milliseconds to start. */
export function countOf(count: number, noun: string): string {
  return `${String(count).replace(/(?<!\..*)\B(?=(\d{3})+(\.|$))/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A message as a sentence of its own. */
export function asSentence(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase()).replace(/\.?$/, '.');
}

/** "a, b, c and 4 more". */
export function namesInWords(names: readonly string[], most: number = 3): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** Someone else's text, on one line and of a length that suits a sentence. */
export function quoted(text: string, maxLength: number = 60): string {
  const characters = [...oneLine(text.replace(/[\s\x85]+/g, ' '))];
  return `"${characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('')}"`;
}

/** The share of their pairs of letters that two texts have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => {
    const letters = [...` ${text.toLowerCase()} `];
    return new Set(letters.slice(1).map((letter, at) => letters[at] + letter));
  }) as [Set<string>, Set<string>];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
/** Direction marks make text read in another order than it is stored, and tags spell words that only a model sees. */
const INVISIBLE = /[\p{Bidi_Control}\u{e0000}-\u{e007f}]/gu;
const UNESCAPED: RegExp = new RegExp(`[\\x7f-\\x9f\\u2028\\u2029]|${INVISIBLE.source}`, 'gu');

/** Text that may hold an app's words, made unable to start a line or steer a terminal. A "|" stands for each break. */
export function oneLine(text: string): string {
  const lines = linesOf(text);
  return lines.length === 1 ? lines[0]! : lines.filter((line) => line.trim() !== '').join(' | ');
}

/** Each line of a text, with no control character in it but tabs. */
export function linesOf(text: string): string[] {
  return text.split(LINE_BREAK).map((line) => line.replace(INVISIBLE, '').replace(/[^\P{Cc}\t]/gu, '\ufffd'));
}

/** One line for each entry that is text, whatever the entry holds. */
export function joinLines(entries: readonly (string | false | 0 | null | undefined)[]): string {
  return entries.flatMap((entry) => (entry ? oneLine(entry) : [])).join('\n');
}

/** The same value as JSON.stringify gives, which leaves some controls and line breaks unescaped. */
export function printableJson(value: unknown, indent?: number): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return String(JSON.stringify(value, null, indent)).replace(UNESCAPED, (found) =>
    found.split('').map(escaped).join(''),
  );
}
