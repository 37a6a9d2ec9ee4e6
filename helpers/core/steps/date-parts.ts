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
