import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { fields, list, text } from '../../base/loose.ts';
import { countOf } from '../../base/words.ts';

const LOG_HEAD = 2000;
const LOG_TAIL = 6000;

/** What a check that made no run has left in a loop folder. */
export interface Leftovers {
  lastFrame?: string;
  appLog?: string;
  /** The picture of each entry of its timeline. */
  moments?: (string | undefined)[];
}

/** The paths of its last frame, its log and its timeline's pictures, as the result has them. An error has them at its top. */
export function recordedLeftovers(result: Record<string, unknown>): (string | undefined)[] {
  const pathOf = (role: string): string | undefined => text(fields(result.artifacts)[role]) ?? text(result[role]);
  const moments = list(result.timeline).map(
    (entry, index) => text(fields(entry).picture) ?? pathOf(`timeline_${index + 1}`),
  );
  return [pathOf('last_frame'), pathOf('app_log'), ...moments];
}

/** It looks only in "unfinished" folders, so that a result cannot put any file of this machine on a page. */
export function findLeftovers(result: Record<string, unknown>, loops: string[]): Leftovers {
  const [lastFrame, appLog, ...moments] = recordedLeftovers(result).map((recorded) => {
    const places = recorded ? loops.map((loop) => join(loop, 'unfinished', basename(recorded))) : [];
    return places.find(existsSync) ?? places[0];
  });
  return { lastFrame, appLog, moments };
}

/** The start and the end of a log. */
export function excerptOf(log: Buffer | null): string | undefined {
  const whole = stripVTControlCharacters(log?.toString() ?? '').trim();
  const rest = whole.length - LOG_HEAD - LOG_TAIL;
  if (rest <= 0) return whole || undefined;
  return `${whole.slice(0, LOG_HEAD)}\n[${countOf(rest, 'character')} left out]\n${whole.slice(-LOG_TAIL)}`;
}
