import { existsSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ExploreRequest } from '../../base/contracts/explore.ts';
import type { CheckFields, SuiteFile } from '../../base/contracts/suite-file.ts';
import { FieldError } from '../../base/fields.ts';
import { writeAtomic } from '../../base/files.ts';
import { decodeText, readBytes } from '../../base/input.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { printableJson } from '../../base/words.ts';
import { asPhrase } from '../../core/explore/route.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { resolveChecks, runnable } from '../suite/app-plan.ts';
import { USUAL_STORE } from '../suite/init.ts';
import { appendToList } from '../suite/jsonc.ts';
import { SUITE_LIMITS } from '../suite/limits.ts';
import type { LoadedSuite } from '../suite/suite-file.ts';
import { parseSuite } from '../suite/suite-file.ts';

export type Entry = SuiteFile['checks'][number];

const BYTE_ORDER_MARK = Buffer.from('\ufeff');
/** What exploring takes from a suite's defaults. What opens the sandbox is not among them: it presses everything. */
const INHERITED = [
  'command',
  'cwd',
  'env',
  'screen',
  'home',
  'files',
  'window_size',
  'clock',
  'text_scale',
  'timeout',
  'allow_read',
] as const;
const START = [...INHERITED, 'sandbox', 'clean', 'allow_network', 'allow_write'] as const;

/** The suite file that checks are added to. It need not exist yet. */
export class SuiteTarget {
  readonly path: string;
  private readonly session: Session;
  private text: string | undefined;
  private hasMark: boolean = false;
  private loaded: LoadedSuite | undefined;

  constructor(session: Session, given: string) {
    this.session = session;
    this.path = pathIn(session, given);
  }

  get suite(): SuiteFile {
    return this.loaded?.suite ?? { checks: [] };
  }

  /** Reads the file, and refuses one with a mistake in it. */
  async read(): Promise<this> {
    const bytes = existsSync(this.path) ? await readBytes(this.path, SUITE_LIMITS.fileBytes) : Buffer.alloc(0);
    const shown = relative(this.session.cwd, this.path);
    const text = decodeText(bytes, shown);
    if (text.trim() === '') return this;
    this.hasMark = bytes.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
    [this.text, this.loaded] = [text, parseSuite(text, shown)];
    if (this.suite.checks.length > 0) resolveChecks(this.loaded);
    return this;
  }

  /** The request with the file's defaults under it, since every check that is added will have them. */
  under(request: ExploreRequest): ExploreRequest {
    if (!this.loaded) return request;
    const { defaults = {} } = this.suite;
    const given = runnable(defaults, dirname(this.path));
    const writable = (request.allow_write ?? []).map((path) => pathIn(this.session, path));
    const opened = request.no_sandbox ? undefined : given.allow_write?.find((path) => !writable.includes(path));
    if (opened)
      throw new FieldError(
        'suite',
        `has defaults that let the app change ${opened}, and exploring presses whatever it finds`,
        'Move "allow_write" to the checks that need it, use another suite file, or accept that with --allow-write.',
      );
    const isOwnCommand = request.command !== undefined && !isDeepStrictEqual(request.command, defaults.command);
    const inherited = INHERITED.filter(
      (field) => !(field === 'cwd' && isOwnCommand) && !(field === 'allow_read' && request.no_sandbox),
    );
    const own = Object.entries(request).filter(([, value]) => value !== undefined);
    return {
      ...Object.fromEntries(inherited.map((field) => [field, given[field]])),
      ...Object.fromEntries(own),
      env: (given.env ?? request.env) && { ...given.env, ...request.env },
      steps: [...(defaults.steps ?? []), ...(request.steps ?? [])],
    };
  }

  /** Gives a file that does not exist yet its defaults. */
  begin(start: CheckFields): void {
    if (this.loaded) return;
    const head = Object.entries({
      ...USUAL_STORE,
      defaults: { ...this.entryFor('', start), name: undefined, audit: true },
    });
    const lines = head.map(([field, value]) => `  "${field}": ${oneLineJson(value)},`);
    this.text = ['{', ...lines, '  "checks": []', '}', ''].join('\n');
    this.loaded = parseSuite(this.text, this.path);
  }

  /** A check with these fields, less what it would inherit anyway. */
  entryFor(name: string, { steps, title, only_element, ...fields }: CheckFields): Entry {
    const { defaults = {} } = this.suite;
    const folder = dirname(this.path);
    const [wanted, given] = [runnable(fields, this.session.cwd), runnable(defaults, folder)];
    const fromFile = (path: string): string => relative(folder, path) || '.';
    const written: CheckFields = {
      ...wanted,
      ...{
        cwd: fromFile(wanted.cwd!),
        home: wanted.home && fromFile(wanted.home),
        files: wanted.files && fromFile(wanted.files),
      },
      ...{ allow_read: wanted.allow_read?.map(fromFile), allow_write: wanted.allow_write?.map(fromFile) },
      ...(given.allow_network && !wanted.allow_network && wanted.sandbox && { allow_network: false }),
      ...(given.sandbox && !wanted.sandbox && { sandbox: false }),
    };
    const differing = START.filter(
      (field) => written[field] !== undefined && !isDeepStrictEqual(wanted[field], given[field]),
    );
    const ownSteps = readSteps(steps).slice(defaults.steps?.length).map(asPhrase);
    return {
      name,
      steps: ownSteps.length > 0 ? ownSteps : undefined,
      ...{ title, only_element },
      ...Object.fromEntries(differing.map((field) => [field, written[field]])),
      ...(given.headless === false && { headless: true }),
    };
  }

  /** What `seer suite` would run for this entry, by name: one for each variant. */
  runsOf(entry: Entry): Map<string, CheckFields> {
    const { checks } = resolveChecks({ ...this.loaded!, suite: { ...this.suite, checks: [entry] } });
    return new Map([...checks].map(([name, fields]) => [name, runnable(fields, dirname(this.path))]));
  }

  /** Adds to the file as it is now, which its user may have edited meanwhile. */
  async append(entries: { entry: Entry; comment?: string }[]): Promise<void> {
    if (entries.length === 0) return;
    await this.read();
    const text = appendToList(
      this.text!,
      'checks',
      entries.map(({ entry, comment }) => ({ comment, json: oneLineJson(entry) })),
    );
    resolveChecks(parseSuite(text, this.path));
    writeAtomic(this.path, `${this.hasMark ? '\ufeff' : ''}${text}`, { isShared: true, durable: true });
  }
}

/** Strings hold no raw line break, so those that are there are the layout's. */
function oneLineJson(value: unknown): string {
  return printableJson(value, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
}
