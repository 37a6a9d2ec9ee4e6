import type { Element } from '../../base/contracts/element.ts';
import { usageError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';

const DATE = /(?<year>\d{4})-(?<month>\d\d)(-(?<day>\d\d))?/.source;
const TIME = /(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(:(?<second>[0-5]\d))?/.source;
const ISO: RegExp = new RegExp(`^(${DATE})?((^|(?<=\\d)[T ])${TIME})?$`);
const PART: RegExp = /^(year|month|day|hour|minute|second|am\/pm)/;

/** The keys for one part of a date or time field, and the value that it then has. */
export interface PartEntry {
  keys: string;
  value: number;
}

/** What to type into each part of a field, given their names in its own order and a text such as "2031-07-24T14:30". */
export function entriesFor(field: string, names: string[], text: string): PartEntry[] {
  const kinds = names.map((name) => PART.exec(name.toLowerCase())?.[0]);
  if (kinds.length === 0 || kinds.includes(undefined))
    throw usageError(
      `the date field ${quoted(field)} does not name its parts in a way that Seer knows`,
      'Click its first part, and "type" the digits in the order that it shows.',
    );
  const given: Record<string, string | undefined> = ISO.exec(text.trim())?.groups ?? {};
  const wanted = kinds.filter((kind) => kind !== 'am/pm');
  if (Object.values(given).filter(Boolean).length !== wanted.length || !wanted.every((kind) => given[kind!])) {
    const form = (parts: Record<string, string>): string =>
      Object.entries(parts)
        .map(([kind, letters]) => (kinds.includes(kind) ? letters : ''))
        .join('');
    const forms = [
      form({ year: 'YYYY', month: '-MM', day: '-DD' }),
      form({ hour: 'HH', minute: ':MM', second: ':SS' }),
    ];
    throw usageError(`the field ${quoted(field)} takes ${forms.filter(Boolean).join('T')}`);
  }
  const hour = Number(given.hour);
  return kinds.map((kind) => {
    if (kind === 'am/pm') return hour < 12 ? { keys: 'A', value: 1 } : { keys: 'P', value: 2 };
    const value = kind === 'hour' && kinds.includes('am/pm') ? hour % 12 || 12 : Number(given[kind!]);
    return { keys: String(value).padStart(kind === 'year' ? 4 : 2, '0'), value };
  });
}

/** What a field's parts hold, in the form that `entriesFor` takes. Null if one is empty or unknown. */
export function momentOf(parts: Pick<Element, 'name' | 'value'>[]): string | null {
  const held = new Map(
    parts.map(({ name, value }) => [PART.exec(name?.toLowerCase() ?? '')?.[0], Number(value ?? Number.NaN)]),
  );
  // A part that is empty gives 0, which only a time can hold.
  const isUnknown = ([kind, value]: [string | undefined, number]): boolean =>
    !kind || Number.isNaN(value) || (value === 0 && /year|month|day|am/.test(kind));
  if (held.size === 0 || [...held].some(isUnknown)) return null;
  if (held.has('am/pm')) held.set('hour', (held.get('hour')! % 12) + 12 * (held.get('am/pm')! - 1));
  const joined = (kinds: string[], mark: string): string =>
    kinds.flatMap((kind) => held.get(kind)?.toString().padStart(2, '0') ?? []).join(mark);
  return [joined(['year', 'month', 'day'], '-'), joined(['hour', 'minute', 'second'], ':')].filter(Boolean).join('T');
}

const SHOWN_DATE: RegExp = /\b(?=\d{4}|\d\d?\D+\d\d?\D+\d\d)(\d{1,4})([-./] ?)(\d\d?)\2(\d{1,4})/;
const SHOWN_TIME: RegExp = /(\d\d?):\d\d(:\d\d)?(?:(\s?)[AP]M)?/i;

/** Whether a field's text is a date, a time or both. Such a field may edit one part at a time. */
export function isMoment(shown: string): boolean {
  return shown.trim() !== '' && shown.replace(SHOWN_DATE, '').replace(SHOWN_TIME, '').replace(',', '').trim() === '';
}

/** A text such as "2031-07-24T14:30" in the form that a field shows now; null unless both have the same parts. */
export function inFormOf(field: string, shown: string, text: string): string | null {
  const { year, month, day, hour, minute, second = '00' } = ISO.exec(text.trim())?.groups ?? {};
  if (!isMoment(shown) || SHOWN_DATE.test(shown) !== Boolean(day) || SHOWN_TIME.test(shown) !== Boolean(hour))
    return null;
  const like = (model: string, part: string | number): string => String(Number(part)).padStart(model.length, '0');
  return shown
    .replace(SHOWN_DATE, (_, first: string, mark: string, middle: string, last: string) => {
      if (first.length === 4) return [year, like(middle, month!), like(last, day!)].join(mark);
      // Nobody writes the month first with dots, and a short year could itself be what comes first.
      const isDayFirst = mark.startsWith('.') || (Number(first) > 12 && last.length === 4);
      if (!isDayFirst && Number(middle) <= 12)
        throw usageError(
          `the field ${quoted(field)} shows ${quoted(shown)}, which does not tell its day from its month`,
          'Give the date in the form that the field shows.',
        );
      const padded = first.length === 2 && middle.length === 2 ? '00' : '0';
      const parts = (isDayFirst ? [day!, month!] : [month!, day!]).map((part) => like(padded, part));
      return [...parts, year!.slice(-last.length)].join(mark);
    })
    .replace(SHOWN_TIME, (_, hours: string, seconds?: string, gap?: string) => {
      const clock = gap === undefined ? hour! : Number(hour) % 12 || 12;
      const half = gap === undefined ? '' : `${gap}${Number(hour) < 12 ? 'AM' : 'PM'}`;
      return `${like(hours, clock)}:${minute}${seconds ? `:${second}` : ''}${half}`;
    });
}
