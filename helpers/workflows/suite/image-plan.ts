import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { SuiteRequest } from '../../base/contracts/requests.ts';
import { nullIfUnreadable, SeerError, usageError } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { LIMITS } from '../../base/limits.ts';
import { pathIn } from '../../base/locations.ts';
import { isInside } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { countOf, quoted } from '../../base/words.ts';
import { type BaselineStore, storeFolder } from '../../operations/evidence/baselines.ts';
import { verifyOptions } from '../../operations/verify/verdict.ts';
import { lookalikes } from './baseline-files.ts';
import { checkImages } from './image-pool.ts';
import { SUITE_LIMITS } from './limits.ts';
import type { Plan } from './plan.ts';
import { walkFiles } from './walk.ts';

const USUAL = /\.(png|jpe?g)$/i;
/** WebP only on request, since a folder that passes may hold some. */
const WITH_WEBP = /\.(png|jpe?g|webp)$/i;
const UNREADABLE = /\.(avif|bmp|gif|hei[cf]|jxl|tiff?|webp)$/i;

/** One check for each screenshot under --images, named by its path without the ending. */
export async function planImages(session: Session, request: SuiteRequest): Promise<Plan> {
  const { jobs = availableParallelism(), keep_passed: keepPassed = false } = request;
  const folder = pathIn(session, request.images!);
  const { settings, useStoredMasks, failOnWarning, store: flat } = verifyOptions(session, request);
  const nested = { ...flat, nested: true };
  const { files, skipped } = findImages(folder, nested, request.webp ? WITH_WEBP : USUAL);
  const store = { ...nested, apart: await lookalikes(nested, [...files.keys()]) };
  const notes = skipped.length === 0 ? [] : [describeSkipped(skipped)];
  if (files.size === 0) throw new SeerError('suite_empty', [`${folder} holds no PNG or JPEG`, ...notes].join('. '));
  return {
    title: basename(folder),
    store,
    names: [...files.keys()].sort(),
    definition: [settings, useStoredMasks, failOnWarning],
    hashInputs: () =>
      sha256(
        [...files]
          .map(([name, file]) => `${name} ${hashOfFile(resolve(folder, file))}`)
          .sort()
          .join(),
      ),
    notes,
    async run(names, report): Promise<void> {
      const images = names.map((name) => ({ name, path: resolve(folder, files.get(name)!) }));
      const options = { store, settings, useStoredMasks, failOnWarning, keepPassed };
      notes.push(...(await checkImages(session, images, options, jobs, report)));
    },
  };
}

function findImages(
  folder: string,
  store: BaselineStore,
  readable: RegExp,
): { files: Map<string, string>; skipped: string[] } {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SeerError('image_not_found', `--images ${folder} is not a folder`, {
      nextAction: 'Give the folder that holds the screenshots.',
    });
  }
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  const baselines = real(store.directory ?? join(store.loop, 'baselines'));
  if (isInside(baselines, real(folder)) || real(storeFolder(store)) === real(folder)) {
    throw usageError(`--images ${folder} is in the folder of baselines, which would be compared with themselves`);
  }
  const ours = [baselines, real(store.loop)];
  const files = new Map<string, string>();
  const skipped: string[] = [];
  for (const file of walkFiles(folder, (name, path) => !name.startsWith('.') && !ours.includes(path))) {
    if (basename(file).startsWith('.')) continue;
    if (UNREADABLE.test(file) && !readable.test(file)) skipped.push(file);
    if (!readable.test(file)) continue;
    // macOS and Linux may spell one accented name in two ways.
    const name = file.replace(readable, '').normalize();
    if (files.has(name))
      throw new SeerError('name_collision', `${files.get(name)} and ${file} would both be the check ${quoted(name)}`);
    if (files.set(name, file).size > SUITE_LIMITS.images) {
      throw new SeerError('input_too_large', `${folder} is over the limit of ${countOf(SUITE_LIMITS.images, 'image')}`);
    }
  }
  return { files, skipped: skipped.sort() };
}

/** A file that cannot be read is reported by the shard that checks it. */
function hashOfFile(path: string): string {
  try {
    return statSync(path).size > LIMITS.imageFileBytes ? 'too large' : sha256(readFileSync(path));
  } catch (error) {
    return nullIfUnreadable(error) ?? 'unreadable';
  }
}

function describeSkipped(files: string[]): string {
  const some = files.slice(0, 3).join(', ') + (files.length > 3 ? ', …' : '');
  return `Left out ${countOf(files.length, 'image')} that Seer cannot read (${some}); save screenshots as PNG${files.some((file) => /\.webp$/i.test(file)) ? ', or pass --webp' : ''}.`;
}
