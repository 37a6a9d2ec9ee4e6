/** Anything shorter is all over every screen, and no secret. */
export const MIN_SECRET_LENGTH = 3;
/** From this many letters on, a text that differs only in case, spacing and punctuation is the secret too. */
const MIN_LOOSE_LETTERS = 8;
/** An app may cut a long secret short, so this many letters of either end give it away. */
const END_LETTERS = 12;
/** Two primes of 20 bits. A chance match is one in a million million, and a long secret cannot be worked back from them. */
const MODULI = [1_048_573, 1_048_571] as const;
const LOOK_ALIKES: Record<string, string> = { i: 'l', '1': 'l', '0': 'o' };

/** What recognises a secret without holding it. */
export interface Secret {
  /** Stands in its place. */
  marker: string;
  /** Random, so that equal secrets leave different prints. */
  bases: [number, number];
  prints: Print[];
}

interface Print {
  form: 'exact' | 'loose' | 'end';
  length: number;
  hashes: number[];
}

/** A text as its letters and digits, each with its place. */
interface Letters {
  codes: number[];
  starts: number[];
  ends: number[];
}

/** `seed` is any two random numbers from 0 up to 1. */
export function secretOf(text: string, marker: string, seed: [number, number]): Secret {
  const bases = seed.map((share, at) => 2 + Math.floor(share * (MODULI[at]! - 3))) as Secret['bases'];
  const print = (form: Print['form'], codes: number[]): Print => ({
    form,
    length: codes.length,
    hashes: bases.map((base, at) => codes.reduce((hash, code) => (hash * base + code) % MODULI[at]!, 0)),
  });
  // Tab and Return send the parts of a text to different fields.
  const parts = new Set([text, ...text.split(/[\t\r\n]/)].map((part) => part.trim()));
  const prints = [...parts].flatMap((part) => {
    const { codes } = lettersOf(part);
    return [
      ...(part.length >= MIN_SECRET_LENGTH ? [print('exact', unitsOf(part))] : []),
      ...(codes.length >= MIN_LOOSE_LETTERS ? [print('loose', codes)] : []),
      ...(codes.length >= 2 * END_LETTERS
        ? [codes.slice(0, END_LETTERS), codes.slice(-END_LETTERS)].map((end) => print('end', end))
        : []),
    ];
  });
  return { marker, bases, prints };
}

/** The text with a marker in place of each secret. */
export function blank(text: string, secrets: readonly Secret[]): string {
  if (secrets.length === 0 || text.length < MIN_SECRET_LENGTH) return text;
  const [units, letters] = [unitsOf(text), lettersOf(text)];
  const spans = secrets.flatMap(({ marker, bases, prints }) =>
    prints.flatMap((print) =>
      find(print.form === 'exact' ? units : letters.codes, print, bases).map((at) => {
        if (print.form === 'exact') return { marker, start: at, end: at + print.length };
        const span = { marker, start: letters.starts[at]!, end: letters.ends[at + print.length - 1]! };
        return print.form === 'end' ? wholeWord(text, span) : span;
      }),
    ),
  );
  let [result, done] = ['', 0];
  for (const { marker, start, end } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) result += text.slice(done, start) + marker;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Whether a line that OCR read is mostly made of this text's own pairs of letters. */
export function resembles(line: string, text: string): boolean {
  const pairsOf = (of: string): string[] =>
    lettersOf(of)
      .codes.map((code, at, all) => `${code} ${all[at + 1]}`)
      .slice(0, -1);
  const [own, seen] = [new Set(pairsOf(text)), pairsOf(line)];
  return seen.length >= MIN_SECRET_LENGTH && 2 * seen.filter((pair) => own.has(pair)).length > seen.length;
}

/** Rabin and Karp's search, with no second look at a match, since there is nothing to hold it against. */
function find(codes: number[], { length, hashes }: Print, bases: Secret['bases']): number[] {
  if (codes.length < length) return [];
  const [first, second] = bases.map((base, at) => {
    const modulus = MODULI[at]!;
    let [leaving, hash] = [1, 0];
    for (let turn = 0; turn < length; turn++) leaving = (leaving * base) % modulus;
    const found: number[] = [];
    for (const [end, code] of codes.entries()) {
      hash = (hash * base + code + (modulus - leaving) * (codes[end - length] ?? 0)) % modulus;
      if (end >= length - 1 && hash === hashes[at]) found.push(end - length + 1);
    }
    return found;
  });
  const confirmed = new Set(second);
  return first!.filter((at) => confirmed.has(at));
}

function wholeWord<S extends { start: number; end: number }>(text: string, span: S): S {
  let { start, end } = span;
  while (start > 0 && /\S/.test(text[start - 1]!)) start--;
  while (end < text.length && /\S/.test(text[end]!)) end++;
  return { ...span, start, end };
}

function unitsOf(text: string): number[] {
  return Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
}

/** Folds what apps restyle and what OCR confuses. */
function lettersOf(text: string): Letters {
  const letters: Letters = { codes: [], starts: [], ends: [] };
  for (const { 0: letter, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const plain = letter.normalize('NFD')[0]!.toLowerCase();
    letters.codes.push((LOOK_ALIKES[plain] ?? plain).charCodeAt(0));
    letters.starts.push(index);
    letters.ends.push(index + letter.length);
  }
  return letters;
}
