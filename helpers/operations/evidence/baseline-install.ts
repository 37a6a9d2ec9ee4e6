import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { ElementsFile, Sidecar } from '../../base/contracts/capture.ts';
import type { Masks } from '../../base/contracts/verify.ts';
import { hasCode, nullIfUnreadable, SeerError, systemCode } from '../../base/errors.ts';
import { jsonText, sha256, type WriteOptions, writeAtomic, writeTogether } from '../../base/files.ts';
import { randomHex, timeStamp } from '../../base/locations.ts';
import { foldPath } from '../../base/paths.ts';
import { openImage } from '../../core/image/decode.ts';
import {
  type BaselineStore,
  baselineExists,
  baselinePath,
  NO_MASKS,
  refuseOtherName,
  STORE_MARKER,
} from './baselines.ts';
import type { Companions } from './companions.ts';
import { COMPANIONS, JOURNAL, pixelsSha256, readCompanion, readJournal } from './companions.ts';
import { runStem } from './names.ts';

const INSTALL_ATTEMPTS = 50;

export interface NewBaseline {
  png: Buffer;
  sidecar: Sidecar | null;
  elements: ElementsFile | null;
  /** Null records no approval, as Seer 0.9 did not. */
  masks: Masks | null;
  /** Fail with `baseline_exists` rather than replace one, even one that is being created at this moment. */
  onlyFirst?: boolean;
}

/** Returns where the baseline that it replaced is kept, if there was a different one. */
export async function installBaseline(
  store: BaselineStore,
  name: string,
  baseline: NewBaseline,
): Promise<{ path: string; previous: string | null }> {
  const path = baselinePath(store, name);
  await refuseCollision(store, name);
  const options = { durable: true, replacesAnything: true, isShared: store.directory !== null };
  await finishJournal(path, options);
  const companions = await companionsOf(store, name, baseline);
  // Capture times and window IDs say nothing to another machine, and would change with every approval.
  const sidecar = store.directory ? null : baseline.sidecar;
  const files = new Map([['', baseline.png], ...filesOf({ ...companions, sidecar })]);
  const journal = jsonText({ image_sha256: sha256(baseline.png), ...companions });
  const isInstalled = (): boolean => [...files].every(([ending, content]) => holds(path + ending, content));
  if (!baseline.onlyFirst && isInstalled()) return { path, previous: null };
  const previous = baseline.onlyFirst ? claim(path, baseline.png, journal, options) : keepCopy(store.loop, name, path);
  if (store.directory && !existsSync(join(store.directory, STORE_MARKER))) {
    writeAtomic(
      join(store.directory, STORE_MARKER),
      'Approved Seer baselines. Commit this folder; change it with "seer approve".\n',
      options,
    );
  }
  // Racing approvals can interleave their files. Whoever writes last checks last, so they end as one set.
  for (let attempt = 0; attempt < INSTALL_ATTEMPTS && !isInstalled(); attempt++) {
    // The image's rename is the moment of approval: from then on, readers take the rest from the journal.
    replaceFiles(path, new Map([[JOURNAL, Buffer.from(journal)], ...files]), options);
  }
  rmSync(path + JOURNAL, { force: true });
  return { path, previous };
}

/** Throws if this name's file belongs to another name, here or on a disk that ignores letter case. */
export async function refuseCollision(store: BaselineStore, name: string): Promise<void> {
  const path = baselinePath(store, name);
  const png = readIfPresent(path);
  // A damaged image is about to be replaced, and its record with it.
  const image = png && (await openImage(png, path).catch(nullIfUnreadable));
  const approval =
    image &&
    (await readCompanion(path, 'approval', { image, sha256: sha256(png) }).catch((error) =>
      hasCode(error, 'invalid_image') ? null : Promise.reject(error),
    ));
  refuseOtherName(path, approval?.value ?? null, name);
  if (!store.directory) return;
  let folder = store.directory;
  for (const part of relative(folder, path).split(sep)) {
    const lookalike = (entry: string): boolean =>
      entry.normalize() !== part.normalize() && foldPath(entry) === foldPath(part);
    const other = existsSync(folder) ? readdirSync(folder).find(lookalike) : undefined;
    if (other)
      throw new SeerError(
        'name_collision',
        `${JSON.stringify(name)} would share ${join(folder, other)} on a disk that ignores letter case`,
      );
    folder = join(folder, part);
  }
}

async function companionsOf(
  store: BaselineStore,
  name: string,
  { png, elements, masks }: NewBaseline,
): Promise<Companions> {
  const isRecorded = masks !== null || store.directory !== null;
  if (!isRecorded && !elements) return { elements: null, approval: null };
  const hashes = {
    image_sha256: sha256(png),
    pixels_sha256: pixelsSha256(await (await openImage(png, name)).decode()),
  };
  return {
    elements: elements && { ...elements, ...hashes },
    approval: isRecorded
      ? { schema_version: 1, source: 'seer.approval', ...hashes, name, masks: masks ?? NO_MASKS }
      : null,
  };
}

/** By ending. Null is a file that must not exist. */
function filesOf(contents: Partial<Record<keyof typeof COMPANIONS, object | null>>): [string, Buffer | null][] {
  return Object.entries(contents).map(([kind, value]) => [
    COMPANIONS[kind as keyof typeof COMPANIONS],
    value && Buffer.from(jsonText(value)),
  ]);
}

function replaceFiles(path: string, files: Map<string, Buffer | null>, options: WriteOptions): void {
  const present = [...files].flatMap(([ending, content]) => (content ? [[path + ending, content] as const] : []));
  writeTogether(new Map(present), options);
  for (const [ending, content] of files) if (!content) rmSync(path + ending, { force: true });
}

/** Completes an approval that was cut short, before its journal is overwritten. */
async function finishJournal(path: string, options: WriteOptions): Promise<void> {
  const png = existsSync(path + JOURNAL) ? readIfPresent(path) : null;
  const journal = png && (await readJournal(path, sha256(png)));
  if (journal)
    replaceFiles(path, new Map(filesOf({ elements: journal.elements, approval: journal.approval })), options);
  if (png) rmSync(path + JOURNAL, { force: true });
}

function claim(path: string, png: Buffer, journal: string, options: WriteOptions): null {
  try {
    writeAtomic(path + JOURNAL, journal, options);
    writeTogether(new Map([[path, png]]), { ...options, exclusive: true });
    return null;
  } catch (error) {
    rmSync(path + JOURNAL, { force: true });
    throw systemCode(error) === 'EEXIST' && existsSync(path) ? baselineExists(path) : error;
  }
}

export function keepCopy(loop: string, name: string, path: string): string | null {
  const copy = join(loop, 'replaced', `${runStem(name)}-${timeStamp()}-${randomHex(12)}.png`);
  const kept = [...Object.values(COMPANIONS), ''].flatMap((ending) => {
    const content = readIfPresent(path + ending);
    return content ? [[copy + ending, content] as const] : [];
  });
  if (!existsSync(path)) return null;
  writeTogether(new Map(kept), { durable: true });
  return copy;
}

function holds(path: string, content: Buffer | null): boolean {
  const found = readIfPresent(path);
  return found && content ? found.equals(content) : found === content;
}

/** One call, since another approval may remove the file between a test and a read. */
function readIfPresent(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return null;
    throw error;
  }
}
