import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative } from 'node:path';
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { outputPath } from '../../base/locations.ts';
import { isInside, isTaken, landingPath } from '../../base/paths.ts';
import { DEFAULT_OUTPUT_FOLDER } from '../../base/privacy.ts';
import { lastLines } from '../../base/program.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { namesInWords, quoted } from '../../base/words.ts';
import { SEARCH_PATHS } from '../../desktop/common/variables.ts';
import { withApp } from '../../operations/launch/app.ts';
import { describeExit } from '../../operations/launch/exits.ts';
import { recall, remember } from './cache.ts';
import { exportCommit, ignoredPaths, repositoryRoot, standAt, trackFiles, workingFiles } from './git.ts';
import { differingFiles, equaliseTimes, filesBelow, identityOf, type Ledger, mirror, type Source } from './mirror.ts';
import type { Project } from './project.ts';
import type { Side, Stage } from './stage.ts';

const BUILT = ['base', 'head'] as const;
type Built = (typeof BUILT)[number];
const POLL_MS = 50;
const LOG_LINES = 15;
const LISTED_IGNORED = 6;
/** What any tool leaves behind, and no app needs. */
const LITTER = /(^|\/)(\.seer|__pycache__|\.DS_Store)$/;

/** How a side's copy is made ready to run. Paths are the working tree's. */
export interface Recipe {
  prepare?: { line: string; cwd: string };
  /** Ignored files and folders that both sides get from the working tree. */
  copy: string[];
  /** What this call writes, which is no part of either side. */
  outputs: string[];
}

/** Seer's own copies of the two sides. The user's files are only read. */
export class Builds {
  readonly project: Project;
  readonly stage: Stage;
  readonly ledgers: Record<Built, Ledger>;
  /** The files that both sides have from the working tree. */
  readonly copied: string[];
  private readonly session: Session;
  private readonly cache: string;
  private readonly recipe: Recipe;
  private readonly prepared: Map<Side, Promise<void>> = new Map();

  constructor(session: Session, project: Project, cache: string, stage: Stage, recipe: Recipe) {
    this.session = session;
    this.project = project;
    this.cache = cache;
    this.stage = stage;
    this.recipe = recipe;
    const ledgerOf = (side: Built): Ledger => new Map(recall<[]>(this.fileOf(side, 'ledger')));
    this.ledgers = { base: ledgerOf('base'), head: ledgerOf('head') };
    this.copied = recipe.copy.flatMap((path) => {
      if (!isTaken(path) || !isInside(project.root, path) || path === project.root)
        throw new FieldError('copy', `must name something inside ${project.root}; got ${path}`);
      return filesBelow(project.root, relative(project.root, path));
    });
  }

  /** All that the base's build depends on. */
  get baseIdentity(): unknown {
    return [identityOf(this.ledgers.base), this.recipe.prepare, this.project.base.commit];
  }

  get changedFiles(): string[] {
    return differingFiles(this.ledgers.base, this.ledgers.head);
  }

  /** Brings both copies up to date. */
  async copy(): Promise<void> {
    const { session, stage, ledgers } = this;
    const { root, base } = this.project;
    session.progress('copying both sides…');
    const sources = {
      base: await this.sourceOf(base.folder ?? (await this.exported())),
      head: await this.sourceOf(root),
    };
    const nowMs = Date.now();
    for (const side of BUILT) {
      const folder = stage.folderOf(side);
      const isStale = this.mayHoldStale(side, sources[side]);
      rmSync(this.fileOf(side, 'ledger'), { force: true });
      if (isStale) {
        ledgers[side].clear();
        removeTree(folder);
        mkdirSync(folder);
      }
      remember(this.fileOf(side, 'recipe'), this.recipe.prepare ?? null);
      const isInPlace =
        recall(this.fileOf(side, 'commit')) === base.commit && existsSync(join(folder, '.git')) === !!base.commit;
      if (!mirror(sources[side], folder, ledgers[side], nowMs) && isInPlace) continue;
      rmSync(this.fileOf(side, 'built'), { force: true });
      if (base.commit) {
        if (!isInPlace) await standAt(session, root, base.commit, folder);
        const copied = new Set(this.copied);
        await trackFiles(
          session,
          folder,
          [...ledgers[side].keys()].filter((file) => !copied.has(file)),
        );
      } else removeTree(join(folder, '.git'));
      remember(this.fileOf(side, 'commit'), base.commit);
    }
    equaliseTimes(BUILT.map((side) => ({ folder: stage.folderOf(side), ledger: ledgers[side] })));
    for (const side of BUILT) remember(this.fileOf(side, 'ledger'), [...ledgers[side]]);
  }

  /** Builds a side, the first time that it is needed. */
  ready(side: Side): Promise<void> {
    const { prepare } = this.recipe;
    if (!prepare || side === 'bare') return Promise.resolve();
    const isBuilt = recall(this.fileOf(side, 'built')) === true;
    if (!this.prepared.has(side))
      this.prepared.set(side, isBuilt ? Promise.resolve() : this.stage.on(side, () => this.build(side, prepare), true));
    return this.prepared.get(side)!;
  }

  /** Runs the work with a side built and in place, and the start's paths led into it. */
  async run<F extends CheckFields, T>(
    side: Side,
    fields: F,
    work: (session: Session, fields: F) => Promise<T>,
    isAlone?: boolean,
  ): Promise<T> {
    await this.ready(side);
    // What only the working tree has, such as a new fixture, serves both sides.
    const ownOrShared = (path: string): string => (existsSync(this.onStage(path)) ? this.onStage(path) : path);
    const made = (path: string): string => {
      if (this.onStage(path) !== path && !isTaken(this.onStage(path)))
        mkdirSync(this.onStage(path), { recursive: true });
      return this.onStage(path);
    };
    const begin = (): Promise<T> => {
      this.session.signal.throwIfAborted();
      return work(this.sessionOnStage(), {
        ...fields,
        // Git keeps no empty folder.
        cwd: existsSync(fields.cwd!) ? made(fields.cwd!) : fields.cwd,
        home: fields.home && ownOrShared(fields.home),
        files: fields.files && ownOrShared(fields.files),
        allow_read: fields.allow_read?.map(ownOrShared),
        allow_write: fields.allow_write?.map(made),
      });
    };
    return this.stage.on(side, begin, isAlone);
  }

  /** Where a path of the working tree lies in a side's copy; undefined if it is outside the project. */
  pathIn(side: Side, path: string): string | undefined {
    const real = landingPath(path);
    return isInside(this.project.root, real)
      ? join(this.stage.folderOf(side), relative(this.project.root, real))
      : undefined;
  }

  /** For an app or a build that fails in the copies, though it may work in the working tree. */
  async ignoredAdvice(): Promise<string> {
    const { root } = this.project;
    const lacking = (await ignoredPaths(this.session, root)).filter(
      (path) =>
        !LITTER.test(path) && !this.isOutput(join(root, path)) && !isTaken(join(this.stage.folderOf('head'), path)),
    );
    return lacking.length === 0
      ? ''
      : `Both sides run from copies, which lack what git ignores: ${namesInWords(lacking, LISTED_IGNORED)}. Make what the app needs with --prepare, or give it to both with --copy PATH.`;
  }

  /**
   * What a build left in a copy is kept, so that the next is quick. But no build removes what it made of a file that is
   * gone, or what another command made; and without a ledger nothing tells what is whose.
   */
  private mayHoldStale(side: Built, source: Source): boolean {
    const { prepare = null } = this.recipe;
    const ledger = this.ledgers[side];
    if (ledger.size === 0 || !isDeepStrictEqual(recall(this.fileOf(side, 'recipe')), prepare)) return true;
    const files = new Set(source.files);
    return prepare !== null && [...ledger.keys()].some((file) => !files.has(file) || !isTaken(source.pathOf(file)));
  }

  private async build(side: Built, prepare: NonNullable<Recipe['prepare']>): Promise<void> {
    const session = this.sessionOnStage();
    const name = side === 'base' ? `the base (${this.project.base.name})` : 'the working tree';
    session.progress(`building ${name}…`);
    rmSync(this.fileOf(side, 'built'), { force: true });
    mkdirSync(this.onStage(prepare.cwd), { recursive: true });
    const start = { command: ['/bin/sh', '-c', prepare.line], cwd: this.onStage(prepare.cwd), env: {} };
    await withApp(session, start, async (app) => {
      const exit = (await poll({ intervalMs: POLL_MS, signal: session.signal }, app.exit))!;
      if (exit.exitCode === 0) return;
      const output = lastLines(stripVTControlCharacters(String(await app.log())), LOG_LINES);
      const way =
        side === 'base'
          ? 'If the base needs another command, let --prepare choose; or compare with a commit that builds, or with a ready folder (--base-dir).'
          : 'Fix the build.';
      throw new SeerError(
        'prepare_failed',
        `${name} does not build: ${quoted(prepare.line)} ${describeExit(exit)}${output && `; its last output:\n${output}`}`,
        {
          nextAction: [way, await this.ignoredAdvice(), '--fresh builds from nothing.'].filter(Boolean).join(' '),
        },
      );
    });
    remember(this.fileOf(side, 'built'), true);
  }

  /** A search path that led into the working tree would give both sides its code. */
  private sessionOnStage(): Session {
    const moved = (path: string): string =>
      isAbsolute(path) && existsSync(this.onStage(path)) ? this.onStage(path) : path;
    const variables = Object.entries(this.session.env).map(([name, value]) => [
      name,
      SEARCH_PATHS.test(name) ? value?.split(delimiter).map(moved).join(delimiter) : value,
    ]);
    return { ...this.session, cwd: this.stage.path, env: Object.fromEntries(variables) };
  }

  private onStage(path: string): string {
    const real = existsSync(path) ? landingPath(path) : path;
    return isInside(this.project.root, real) ? join(this.stage.path, relative(this.project.root, real)) : path;
  }

  private async exported(): Promise<string> {
    const { root, base } = this.project;
    const [folder, stamp] = [join(this.cache, 'commit'), join(this.cache, 'commit.json')];
    if (recall(stamp) === base.commit && existsSync(folder)) return folder;
    rmSync(stamp, { force: true });
    removeTree(folder);
    await exportCommit(this.session, root, base.commit!, folder);
    remember(stamp, base.commit);
    return folder;
  }

  private async sourceOf(folder: string): Promise<Source> {
    const { root, base } = this.project;
    const isExport = folder !== root && !base.folder;
    // A ready folder is taken with its build, and then so is the working tree. One that will be built leaves its own behind.
    const goesByGit =
      !isExport && (!base.folder || this.recipe.prepare) && (await repositoryRoot(this.session, folder));
    const listed = goesByGit ? await workingFiles(this.session, folder) : [];
    const other = folder === root ? base.folder : root;
    const isOwn = (file: string): boolean =>
      !file.split('/').includes(DEFAULT_OUTPUT_FOLDER) &&
      !this.isOutput(join(root, file)) &&
      !(other && isInside(folder, other) && isInside(other, join(folder, file)));
    const own = new Set((listed.length > 0 ? listed : filesBelow(folder)).filter(isOwn));
    return {
      files: [...new Set([...own, ...this.copied])],
      pathOf: (file) => join(own.has(file) ? folder : root, file),
      origin: isExport ? root : folder,
    };
  }

  private isOutput(path: string): boolean {
    const { root } = this.project;
    return [...this.recipe.outputs, this.cache, outputPath(this.session)].some(
      (output) => !isInside(output, root) && isInside(output, path),
    );
  }

  private fileOf(side: Built, fact: 'ledger' | 'recipe' | 'built' | 'commit'): string {
    return join(this.cache, `${side}.${fact}.json`);
  }
}
