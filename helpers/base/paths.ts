import { lstatSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

/** True of a dangling link too. */
export function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** The path itself, or the closest folder above it that exists. */
export function nearestExisting(path: string): string {
  return isTaken(path) ? path : nearestExisting(dirname(path));
}

/** Where a write to this path would land, once links are followed. It need not exist yet. */
export function landingPath(path: string): string {
  const existing = nearestExisting(resolve(path));
  return join(realpathSync.native(existing), relative(existing, path));
}

/** Whether `path` is `folder` or lies below it, by their spelling alone. */
export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** The same, once links are followed. */
export function liesWithin(folder: string, path: string): boolean {
  return isInside(landingPath(folder), landingPath(path));
}

/** Equal for two paths that are one file on a disk that ignores letter case, as macOS's does. */
export function foldPath(path: string): string {
  // Through upper case, as disks fold: it makes one letter of the two small sigmas.
  return path.toUpperCase().toLowerCase().normalize();
}

/** From the folder, if it lies inside. */
export function shortPath(folder: string, path: string): string {
  return isInside(folder, path) ? relative(folder, path) : path;
}
