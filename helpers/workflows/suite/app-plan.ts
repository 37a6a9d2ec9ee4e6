import { setMaxListeners } from 'node:events';
import { basename, dirname, resolve } from 'node:path';
import type { CheckRequest, SuiteRequest } from '../../base/contracts/requests.ts';
import type { SuiteCheck } from '../../base/contracts/suite.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import type { FieldPath } from '../../base/fields.ts';
import { inField } from '../../base/fields.ts';
import { sha256 } from '../../base/files.ts';
import { groupBy } from '../../base/lists.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { backendOf } from '../../desktop/registry.ts';
import { storeOf } from '../../operations/evidence/baselines.ts';
import { OPENING_FIELDS, START_FIELDS } from '../../operations/launch/launch-request.ts';
import { overlapping } from '../../operations/launch/overlap.ts';
import { asksAboutTime } from '../check/between.ts';
import { check } from '../check/check.ts';
import { validateFields } from '../check/request.ts';
import { entryOf, runIsolated } from './entry.ts';
import type { Plan } from './plan.ts';
import { repeated } from './repeat.ts';
import { type LoadedSuite, loadSuiteFile, withinFile } from './suite-file.ts';

/** The checks of a suite file. */
export async function planApps(session: Session, request: SuiteRequest): Promise<Plan> {
  const { signal } = session;
  const { repeat, loop_dir, no_stored_masks = false } = request;
  const loaded = await loadSuiteFile(session, request.file);
  const { path, suite } = loaded;
  const folder = dirname(pathIn(session, path));
  const { checks, labels } = resolveChecks(loaded, defaultsOf(request), request.sandbox);
  // Such checks share nothing, so none can disturb another.
  const areApart =
    backendOf(session).isolation &&
    [...checks.values()].every(
      ({ clean, sandbox, command, headless }) => (clean || sandbox) && command && headless !== false,
    );
  const { jobs = areApart ? undefined : 1 } = request;
  const baseline_dir = request.baseline_dir ?? (suite.baseline_dir && resolve(folder, suite.baseline_dir));
  const storage = { loop_dir, baseline_dir, per_platform: request.per_platform || suite.per_platform, no_stored_masks };
  const requestFor = (name: string): CheckRequest => ({ ...runnable(checks.get(name)!, folder), ...storage, name });
  const isParallel = (name: string): boolean =>
    Boolean(jobs !== 1 && backendOf(session).isolation && requestFor(name).command && requestFor(name).headless);
  const names = [...checks.keys()];
  const notes =
    jobs !== 1 && !names.some(isParallel) ? ['These checks share one desktop, so they ran one at a time.'] : [];
  return {
    title: suite.name ?? basename(path),
    store: storeOf(session, storage),
    names,
    definition: [[...checks.values()], !no_stored_masks],
    hashInputs: () => sha256(JSON.stringify(suite)),
    notes,
    async run(wanted, report): Promise<void> {
      const run = async (name: string, onRest?: Session['onRest']): Promise<void> => {
        if (signal.aborted) return;
        const request = requestFor(name);
        const once = (): ReturnType<typeof check> => check({ ...session, onRest, progress() {} }, request);
        const done = await runIsolated(name, async () =>
          repeat ? repeated(repeat, request, once) : entryOf(await once()),
        );
        if (done.stored_masks) notes.push(describeHiddenMasks(done.name, done.stored_masks));
        if (!signal.aborted) report({ ...done, ...labels.get(name) });
      };
      const inTurn = async (some: string[], onRest?: Session['onRest']): Promise<void> => {
        for (const name of some) await run(name, onRest);
      };
      setMaxListeners(0, signal);
      // The suite's own load must not decide a check that is about time.
      const isTimed = (name: string): boolean => asksAboutTime(requestFor(name));
      const untimed = wanted.filter((name) => !isTimed(name));
      // Checks on a shared desktop would take each other's focus, so they have one lane together.
      const lanes = groupBy(untimed, (name) => (isParallel(name) ? name : null)).sort((a, b) => b.length - a.length);
      await overlapping(lanes, jobs, inTurn);
      await inTurn(wanted.filter(isTimed));
      signal.throwIfAborted();
    },
  };
}

/** A check's fields as `check` takes them, with paths from the suite file's folder. */
export function runnable(check: CheckFields, folder: string): CheckFields {
  // Headless even with one job, so that a picture depends neither on --jobs nor on the user's own desktop.
  const { headless = true, cwd = '.', home, files, allow_read, allow_write, ...fields } = check;
  const fromFile = (given: string): string => resolve(folder, given);
  return {
    ...fields,
    headless,
    cwd: fromFile(cwd),
    home: home && fromFile(home),
    files: files && fromFile(files),
    allow_read: allow_read?.map(fromFile),
    allow_write: allow_write?.map(fromFile),
  };
}

/** A mask that is taken out of the file lives on with the baseline, which no reader of the file would guess. */
function describeHiddenMasks(name: string, masks: string[]): string {
  const listed = masks.map((mask) => quoted(mask)).join(', ');
  return `${quoted(name)} also leaves out ${listed}, as approved with its baseline. To stop that, run it with --no-stored-masks and approve it by name.`;
}

interface Resolved {
  checks: Map<string, CheckFields>;
  /** What a reader of the result is told about each. */
  labels: Map<string, Pick<SuiteCheck, 'description' | 'variant'>>;
}

/** Each check in each of its variants, with what it inherits. */
export function resolveChecks(
  { path, suite, mistake }: LoadedSuite,
  flags: CheckFields = {},
  sandboxesAll: boolean = false,
): Resolved {
  if (suite.checks.length === 0) throw new SeerError('suite_empty', `${path} has no checks`);
  const validate = (fields: CheckFields, at: FieldPath): void => {
    if (fields.command !== undefined && fields.app !== undefined)
      throw mistake(at, 'has both "command" and "app"; keep one');
    withinFile(mistake, () => inField(at, () => validateFields(fields)));
  };
  validate(suite.defaults ?? {}, ['defaults']);
  const defaults = inherit(suite.defaults ?? {}, flags);
  const variants = new Map(Object.entries(suite.variants ?? {}));
  for (const [variant, fields] of variants) validate(fields, ['variants', variant]);
  const checks = new Map<string, CheckFields>();
  const labels: Resolved['labels'] = new Map();
  const taken = new Set<string>();
  for (const [index, { name, description, variants: wish = true, ...own }] of suite.checks.entries()) {
    const at = ['checks', index];
    validate(own, at);
    const chosen = Array.isArray(wish) ? wish : wish ? [...variants.keys()] : [];
    const unknown = chosen.find((variant) => !variants.has(variant));
    if (unknown !== undefined)
      throw mistake([...at, 'variants'], `names ${quoted(unknown)}, which is not among the suite's variants`);
    for (const variant of chosen.length > 0 ? chosen : [undefined]) {
      const [whole, more] = variant === undefined ? [name, {}] : [`${name}/${variant}`, variants.get(variant)!];
      if (taken.has(whole.normalize()))
        throw mistake(
          [...at, 'name'],
          variant
            ? `gives ${quoted(whole)}, which is also the name of an earlier check`
            : 'is also the name of an earlier check',
        );
      taken.add(whole.normalize());
      labels.set(whole, { description, variant });
      // A variant has the last word, but its steps set the scene for the check's own.
      const fields = { ...inherit(inherit(defaults, own), more), steps: inherit(inherit(defaults, more), own).steps };
      if ((fields.command ?? fields.app) === undefined) throw mistake(at, 'needs the field "command" or "app"');
      if (sandboxesAll && fields.command !== undefined) fields.sandbox = true;
      // A check of a running app cannot use the start that the defaults ask for, nor an unconfined one their openings.
      const idle = fields.app ? START_FIELDS : fields.sandbox === false ? OPENING_FIELDS : [];
      for (const field of idle) if (own[field] === undefined) delete fields[field];
      checks.set(whole, fields);
    }
  }
  return { checks, labels };
}

/** Flags count as defaults, above the file's own. */
function defaultsOf(request: SuiteRequest): CheckFields {
  compareSettings(request);
  const {
    ignore_rects,
    ignore_elements,
    max_diff_percent,
    max_diff_pixels,
    color_threshold,
    ignore_antialiasing,
    resize,
    fail_on_warning,
  } = request;
  return {
    ignore_rects,
    ignore_elements,
    max_diff_percent,
    max_diff_pixels,
    color_threshold,
    ignore_antialiasing,
    resize,
    fail_on_warning,
  };
}

/** Lists and the environment add up; for any other field, `own` wins. */
function inherit(defaults: CheckFields, own: CheckFields): CheckFields {
  const both = <T>(first: T[] = [], second: T[] = []): T[] => [...first, ...second];
  const { command, app } = (own.command ?? own.app) === undefined ? defaults : own;
  return {
    ...defaults,
    ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)),
    command,
    app,
    env: { ...defaults.env, ...own.env },
    steps: both(defaults.steps, own.steps),
    assert: both(defaults.assert, own.assert),
    never: (defaults.never ?? own.never) && both(defaults.never, own.never),
    audit_ignore: (defaults.audit_ignore ?? own.audit_ignore) && both(defaults.audit_ignore, own.audit_ignore),
    allow_read: (defaults.allow_read ?? own.allow_read) && both(defaults.allow_read, own.allow_read),
    allow_write: (defaults.allow_write ?? own.allow_write) && both(defaults.allow_write, own.allow_write),
    ignore_rects: both(defaults.ignore_rects, own.ignore_rects),
    ignore_elements: both(defaults.ignore_elements, own.ignore_elements),
  };
}
