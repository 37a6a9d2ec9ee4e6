import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { nullIfUnreadable } from '../../base/errors.ts';
import { foldPath, isInside } from '../../base/paths.ts';

// Linux gives up after as many.
const MAX_LINKS = 40;

/**
 * Every place that a write to this path could land, whether or not it exists yet. The system follows links before
 * "..", `resolve` does the reverse, and a rename replaces a last link where a plain write follows it.
 */
export function landingPlaces(path: string): string[] {
  return [...new Set([resolve(path), ...realPlaces(path)])];
}

/** The same, without spellings that pass through a link to a folder. */
export function realPlaces(path: string): string[] {
  const spellings = [resolve(path), isAbsolute(path) ? path : `${process.cwd()}${sep}${path}`];
  return spellings.flatMap(followLinks);
}

/** Compares as a disk that ignores letter case and Unicode form would. */
export function isWithin(folder: string, path: string): boolean {
  return isInside(foldPath(folder), foldPath(path));
}

/** The path's end, after each link that its last part passes through. */
function followLinks(absolute: string): string[] {
  const parts = absolute.split(sep);
  const places: string[] = [];
  let reached: string = sep;
  let links = 0;
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    reached = join(reached, part);
    const target = links < MAX_LINKS ? linkTarget(reached) : null;
    if (target === null) continue;
    links++;
    if (parts.length === 0) places.push(reached);
    parts.unshift(...target.split(sep));
    reached = isAbsolute(target) ? sep : dirname(reached);
  }
  return [...places, reached];
}

function linkTarget(path: string): string | null {
  try {
    return lstatSync(path).isSymbolicLink() ? readlinkSync(path) : null;
  } catch (error) {
    // What cannot be looked at cannot be written through either.
    return nullIfUnreadable(error);
  }
}
