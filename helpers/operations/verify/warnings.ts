import { stripVTControlCharacters } from 'node:util';
import type { RecordedResult } from '../../base/contracts/verify.ts';
import type { Subject } from '../evidence/subject.ts';

const MAX_LOG_WARNINGS = 3;
const MAX_LOG_CHARACTERS = 200;
const TRACEBACK = /Traceback \(most recent call last\)/;
const CRITICAL =
  /\b(CRITICAL|FATAL)\b|^(Fatal|Critical)\b|Exception in thread|panicked at|\b(Uncaught|Unhandled) ?\w*( |:)|Segmentation fault|Assertion fail(ure|ed)|\b(Type|Reference|Range)Error: /;
/** A logger's own line, whose message is on the next. */
const ONLY_A_LEVEL = /^(?:[\d:., T-]*\d )?(.{0,80}\b(?:CRITICAL|FATAL)\b.{0,80}:)[ \t]*\r?\n\s*/gm;
/** Being read through the accessibility bus makes some toolkits complain. The last is how Java's wrapper does. */
const CAUSED_BY_READING = /\b(atk|atspi|spi|dbind)[_-]|_accessible_|\bg_value_type_compatible: assertion 'src_type'/i;

export function staleWarnings(...subjects: Subject[]): string[] {
  const paths = new Set(subjects.flatMap(({ stale }) => stale.map(({ path }) => path)));
  return [...paths].map((path) => `${path} belongs to another picture than the one beside it, so it was not used.`);
}

export function logWarnings(log: Buffer | undefined, most: number = MAX_LOG_WARNINGS): string[] {
  const found = new Set<string>();
  let inTraceback = false;
  const text = stripVTControlCharacters(log?.toString() ?? '').replace(ONLY_A_LEVEL, '$1 ');
  for (const line of text.split(/\r?\n/)) {
    const add = (what: string): unknown =>
      found.add(
        `The app's log has ${what}: ${line
          .replace(/\(\S+:\d+\): |\d\d:\d\d:\d\d\.\d+: /g, '')
          .trim()
          .slice(0, MAX_LOG_CHARACTERS)}`,
      );
    // Python names the error on the first line after the indented frames.
    if (inTraceback && /^\S/.test(line)) add('a traceback');
    else if (CRITICAL.test(line) && !CAUSED_BY_READING.test(line)) add('a critical message');
    inTraceback = TRACEBACK.test(line) || (inTraceback && !/^\S/.test(line));
    if (found.size === most) break;
  }
  return inTraceback && found.size === 0 ? ["The app's log ends in a traceback."] : [...found];
}

export function failedOnWarnings<V extends Pick<RecordedResult, 'status' | 'summary' | 'warnings'>>(verdict: V): V {
  const [first, ...others] = verdict.warnings ?? [];
  if (verdict.status !== 'pass' || first === undefined) return verdict;
  const count = others.length > 0 ? `${others.length + 1} warnings. The first` : 'a warning';
  return { ...verdict, status: 'fail', summary: `The picture passes, but the check fails on ${count}: ${first}` };
}
