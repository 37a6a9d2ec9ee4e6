import { appendFileSync, existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { nullIfUnreadable } from '../../base/errors.ts';
import { unlessGone } from '../../base/files.ts';
import { outputPath } from '../../base/locations.ts';
import { makeFoldersFor, PRIVATE_FILE_MODE } from '../../base/privacy.ts';
import type { Session } from '../../base/session.ts';
import { LAST_SUITE_NAME, loopFolder } from '../../operations/evidence/loop.ts';
import { scrapNamesIn } from './scraps.ts';

/**
 * In the output folder, a path a line: outputs that the user gave a name like one of Seer's own, and loop folders
 * elsewhere. Lines are only ever appended, so commands that run at once lose none.
 */
const NAMED_PLACES = '.seer-named';
const RUN_RECORDS = ['report.json', 'manifest.json'];

/** Keeps an output that the user named from being taken for a scrap. */
export function claimOutput(session: Session, path: string): void {
  if (!existsSync(path)) return;
  for (const place of [path, realpathSync(path)]) if (scrapNamesIn(place).length > 0) remember(session, place);
}

/** Lets later commands find the runs of a loop folder that they were not told of. */
export function claimLoop(session: Session, loop: string): void {
  if (loop !== outputPath(session, 'loop') && existsSync(join(loop, 'runs'))) remember(session, loop);
}

/** The names of the scraps that the user named, or that a run refers to. The runs in `doomed` no longer count. */
export function claimedScraps(session: Session, doomed: string[] = []): Set<string> {
  const named = namedPlaces(session);
  const loops = new Set([outputPath(session, 'loop'), loopFolder(session), ...named.filter(isLoop)]);
  const gone = new Set(doomed);
  const records = [...loops]
    .map((loop) => join(loop, 'runs'))
    .flatMap((runs) => (unlessGone(() => readdirSync(runs)) ?? []).map((id) => join(runs, id)))
    .flatMap((run) => (gone.has(run) ? [] : RUN_RECORDS.map((name) => join(run, name))));
  return new Set([...named.flatMap(scrapNamesIn), ...records.flatMap(scrapsNamedInFile)]);
}

/** The last frames and logs that the latest suite's page would show. */
export function scrapsOfLastSuite(loop: string): string[] {
  return scrapsNamedInFile(join(loop, LAST_SUITE_NAME));
}

function scrapsNamedInFile(path: string): string[] {
  try {
    return scrapNamesIn(readFileSync(path, 'utf8'));
  } catch (error) {
    // A run that is closed to this user refers to its owner's files, which are not pruned anyway.
    return nullIfUnreadable(error) ?? [];
  }
}

function isLoop(place: string): boolean {
  return existsSync(join(place, 'runs'));
}

function namedPlaces(session: Session): string[] {
  const list = outputPath(session, NAMED_PLACES);
  const lines = unlessGone(() => readFileSync(list, 'utf8').split('\n')) ?? [];
  return lines.filter(Boolean).map((line) => resolve(dirname(list), line));
}

/** Relative, so that the project can be moved. */
function remember(session: Session, place: string): void {
  if (namedPlaces(session).includes(place)) return;
  const list = outputPath(session, NAMED_PLACES);
  makeFoldersFor(list);
  appendFileSync(list, `${relative(dirname(list), place)}\n`, { mode: PRIVATE_FILE_MODE });
}
