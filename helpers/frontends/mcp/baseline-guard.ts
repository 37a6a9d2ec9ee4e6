import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { readText } from '../../base/input.ts';
import { LIMITS } from '../../base/limits.ts';
import { foldPath } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { STORE_MARKER, storeOf } from '../../operations/evidence/baselines.ts';
import { loopFolder } from '../../operations/evidence/loop.ts';
import { USUAL_NAMES } from '../../workflows/suite/suite-file.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Command } from '../terminal/command.ts';
import type { Output } from './outputs.ts';
import { isWithin, landingPlaces } from './real-paths.ts';

const MAX_STORE_ENTRIES = 300_000;

/**
 * Keeps what MCP writes and what counts as a baseline apart, in both directions: no output goes among baselines, and
 * no earlier output is then named as one. Paths are relative to the working directory.
 */
export class BaselineGuard {
  readonly #stores: Set<string> = new Set();
  readonly #written: Set<string> = new Set();

  /** Throws, or remembers the call's paths. */
  async admit(session: Session, command: Command, args: Arguments, outputs: Output[]): Promise<void> {
    const { loop, directory } = storeOf(session, {
      loop_dir: args.text('loop-dir'),
      baseline_dir: args.filled('baseline-dir'),
    });
    if (outputs.length === 0) return;
    const ofSuites = await suiteBaselineFolders();
    const consulted = placesOfStore(directory ?? join(loop, 'baselines'));
    const others = [join(loop, 'baselines'), join(loopFolder(session), 'baselines'), ...ofSuites].flatMap(
      placesOfStore,
    );
    const stores = [...this.#stores, ...consulted, ...others];

    const isAmongBaselines = (place: string): boolean =>
      isNamedAsBaseline(place) || isMarked(place) || stores.some((store) => isWithin(store, place));
    const intruder = outputs.find(({ path }) => landingPlaces(path).some(isAmongBaselines));
    if (intruder) {
      throw new SeerError('baseline_approval_required', `${intruder.label} would write among baselines`, {
        nextAction: 'Write somewhere else. Only a person changes a baseline, with "seer approve".',
      });
    }
    if ('loop-dir' in command.flags) this.#refuseOwnOutput(consulted);
    if (directory) refuseUnapproved(directory);

    for (const store of stores) this.#stores.add(store);
    // The loop folder holds its own baselines, so only its other parts count as output.
    const written = outputs.filter(({ path }) => resolve(path) !== loop).flatMap(({ path }) => landingPlaces(path));
    for (const place of written) this.#written.add(place);
  }

  #refuseOwnOutput(store: string[]): void {
    const overlaps = (place: string): boolean =>
      [...this.#written].some((own) => isWithin(own, place) || isWithin(place, own));
    const shared = store.find((place) => overlaps(place) && !isMarked(place));
    if (!shared) return;
    throw new SeerError('baseline_approval_required', `${shared} holds this server's output, not approved baselines`);
  }
}

/** They have no marker until the first approval. A mistake elsewhere in the file must not lift the protection. */
async function suiteBaselineFolders(): Promise<string[]> {
  const texts = await Promise.all(USUAL_NAMES.filter(existsSync).map((file) => readText(file, LIMITS.jsonBytes)));
  const { parse } = await import('jsonc-parser');
  return texts.map((text) => parse(text)?.baseline_dir).filter((folder) => typeof folder === 'string' && folder !== '');
}

/** Any folder of that name is some --loop-dir's baselines. The folders above the project do not count. */
function isNamedAsBaseline(place: string): boolean {
  const parts = relative(dirname(process.cwd()), place).split(sep).map(foldPath);
  return parts.includes('baselines') || parts.includes(STORE_MARKER);
}

function isMarked(place: string): boolean {
  return existsSync(join(place, STORE_MARKER)) || (basename(place) !== '' && isMarked(dirname(place)));
}

/** The folder, and whatever the links in it lead to. */
function placesOfStore(store: string): string[] {
  const links = entriesBelow(store).filter((entry) => entry.isSymbolicLink());
  return [store, ...links.map((link) => join(link.parentPath, link.name))].flatMap(landingPlaces);
}

/** An earlier session could have put captures anywhere, so images count only where a person has approved. */
function refuseUnapproved(directory: string): void {
  const isImage = (entry: Dirent): boolean => foldPath(entry.name).endsWith('.png') || entry.isSymbolicLink();
  if (landingPlaces(directory).some(isMarked) || !entriesBelow(directory).some(isImage)) return;
  throw new SeerError('baseline_approval_required', `nothing shows that a person approved the images in ${directory}`, {
    nextAction: `If they are baselines, ask a person to create the empty file ${join(directory, STORE_MARKER)}.`,
  });
}

/** Node's own recursion follows links, and cannot be stopped in a folder such as "/". */
function entriesBelow(store: string): Dirent[] {
  const folders = existsSync(store) && statSync(store).isDirectory() ? [store] : [];
  const entries: Dirent[] = [];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else entries.push(entry);
    }
    if (entries.length + folders.length > MAX_STORE_ENTRIES) {
      throw new SeerError('input_too_large', `${store} has over ${MAX_STORE_ENTRIES} files; name the baseline folder`);
    }
  }
  return entries;
}
