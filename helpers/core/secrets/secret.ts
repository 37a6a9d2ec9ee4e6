import type { TypedField } from './typed-field.ts';

/** Ends the marker of a text that is only part of a secret, or like it. */
export const INEXACT = '…';
/** Anything shorter is all over every screen, and no secret. */
const MIN_SECRET_LENGTH = 3;
/** From this many letters on, a text that differs only in case, spacing and punctuation is the secret too. */
const MIN_LOOSE_LETTERS = 8;
/** An app may cut a long secret short, so this many letters of either end give it away. */
const END_LETTERS = 12;
/** Beside an ellipsis this many characters do. They get one hash, which leaves thousands of guesses at them. */
const ELIDED = { characters: 6, ofAtLeast: 10 };
const ELLIPSIS = /…|\.{3}/g;
/** A shorter word is like a long secret by chance. */
const MIN_MISREAD_LENGTH = 6;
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
  /** Where it was typed, in a window that has no tree. */
  fields?: (TypedField & { windowId: number })[];
}

interface Print {
  /** A "word" is exact, and so short that it is part of other words by chance. */
  form: 'exact' | 'word' | 'loose' | 'end' | 'head' | 'tail';
  length: number;
  hashes: number[];
}

interface Span {
  start: number;
  end: number;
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
  const print = (form: Print['form'], codes: number[], count: number = bases.length): Print => ({
    form,
    length: codes.length,
    hashes: bases
      .slice(0, count)
      .map((base, at) => codes.reduce((hash, code) => (hash * base + code) % MODULI[at]!, 0)),
  });
  // Tab and Return send the parts of a text to different fields.
  const parts = new Set([text, ...text.split(/[\t\r\n]/)].map((part) => part.trim()));
  const prints = [...parts].flatMap((part) => {
    const { codes } = lettersOf(part);
    const units = unitsOf(part);
    const isWord = part.length < MIN_LOOSE_LETTERS && /^[a-z]+$/i.test(part);
    return [
      ...(part.length >= MIN_SECRET_LENGTH ? [print(isWord ? 'word' : 'exact', units)] : []),
      ...(part.length >= ELIDED.ofAtLeast
        ? [print('head', units.slice(0, ELIDED.characters), 1), print('tail', units.slice(-ELIDED.characters), 1)]
        : []),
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
  const spans = secrets.flatMap(({ marker, bases, prints }) => {
    const longest = Math.max(...prints.map(({ length }) => length));
    const found = prints.flatMap((print) => {
      const { form, length } = print;
      const isLoose = form === 'loose' || form === 'end';
      return find(isLoose ? letters.codes : units, print, bases).flatMap((at) => {
        const [start, end] = isLoose ? [letters.starts[at]!, letters.ends[at + length - 1]!] : [at, at + length];
        const span = spanOf(text, form, { start, end }, longest);
        return span ? { ...span, isExact: form === 'exact' || form === 'word' } : [];
      });
    });
    const inExact = new Uint8Array(found.length > 0 ? text.length : 0);
    for (const { start, end, isExact } of found) if (isExact) inExact.fill(1, start, end);
    return found
      .filter(({ start, end, isExact }) => isExact || !inExact.subarray(start, end).includes(1))
      .map((span) => ({ ...span, marker: span.isExact || marker.endsWith(INEXACT) ? marker : marker + INEXACT }));
  });
  let [result, done] = ['', 0];
  for (const { marker, start, end } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) result += text.slice(done, start) + marker;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** What a match stands for, if anything. */
function spanOf(text: string, form: Print['form'], { start, end }: Span, longest: number): Span | null {
  if (form === 'end') return wholeWord(text, { start, end });
  if (form === 'word') return /[a-z]/i.test(text.charAt(start - 1) + text.charAt(end)) ? null : { start, end };
  if (form !== 'head' && form !== 'tail') return { start, end };
  const from = form === 'head' ? end : Math.max(0, start - longest);
  const marks = [...text.slice(from, form === 'head' ? start + longest + 3 : start).matchAll(ELLIPSIS)];
  const mark = form === 'head' ? marks[0] : marks.at(-1);
  if (!mark) return null;
  const at = from + mark.index;
  return wholeWord(text, form === 'head' ? { start, end: at + mark[0].length } : { start: at, end });
}

/** The words of a line that OCR may have made of this text. */
export function misreadingsOf(line: string, text: string): string[] {
  return line.split(/\s+/).filter((word) => word.length >= MIN_MISREAD_LENGTH && resembles(word, text));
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
  const [first, second = first] = bases.slice(0, hashes.length).map((base, at) => {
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

function wholeWord(text: string, { start, end }: Span): Span {
  while (start > 0 && /\S/.test(text[start - 1]!)) start--;
  while (end < text.length && /\S/.test(text[end]!)) end++;
  return { start, end };
}

function unitsOf(text: string): number[] {
  return Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
}

/** Folds what apps restyle and what OCR confuses. */
export function lettersOf(text: string): Letters {
  const letters: Letters = { codes: [], starts: [], ends: [] };
  for (const { 0: letter, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const plain = letter.normalize('NFD')[0]!.toLowerCase();
    letters.codes.push((LOOK_ALIKES[plain] ?? plain).charCodeAt(0));
    letters.starts.push(index);
    letters.ends.push(index + letter.length);
  }
  return letters;
}
