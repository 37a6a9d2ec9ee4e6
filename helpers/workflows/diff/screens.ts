import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { DiffRequest } from '../../base/contracts/diff.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { nullIfUnreadable, SeerError } from '../../base/errors.ts';
import { FieldError, givenFields, listOf, pickFields } from '../../base/fields.ts';
import { pathIn } from '../../base/locations.ts';
import { landingPath } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { FIRST_SCREEN } from '../../core/explore/names.ts';
import { menuPath } from '../../core/steps/phrase.ts';
import { backendOf } from '../../desktop/registry.ts';
import { launchRequestOf } from '../../operations/launch/launch-request.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { validateFields } from '../check/request.ts';
import { usualClock } from '../explore/plan.ts';
import { resolveChecks, runnable } from '../suite/app-plan.ts';
import { type LoadedSuite, loadSuiteFile, USUAL_NAMES } from '../suite/suite-file.ts';
import type { Builds, Recipe } from './builds.ts';

/** Something to look at on both sides. Its paths are the working tree's. */
export interface Screen {
  name: string;
  fields: CheckFields;
  /** How the base gets there, if `fields` do not take it there. */
  baseFields?: CheckFields;
  /** Only the base's suite lists it, or only the base was found to have it. */
  isOld?: boolean;
  /** The two ways are known to lead to one screen, so neither side tries the other's. */
  isPaired?: boolean;
  /** A list or a message that exploring came across, perhaps only after other presses. */
  isDetail?: boolean;
  description?: string;
  variant?: string;
}

export interface Listing {
  screens: Screen[];
  recipe: Omit<Recipe, 'outputs'>;
  suite?: LoadedSuite;
  /** How the app is started to be explored. */
  start: CheckFields;
}

/** The screens that the request or its suite names, with every mistake in them refused. */
export async function listScreens(session: Session, request: DiffRequest): Promise<Listing> {
  const flags = flagsOf(session, request);
  validateFields(flags);
  for (const field of request.explore ? [] : givenFields(request, 'max_time', 'depth', 'avoid', 'no_sandbox'))
    throw new FieldError(field, (spell) => `goes with ${spell('explore')}`);
  for (const field of request.explore ? givenFields(request, 'title', 'wait_text') : [])
    throw new FieldError(
      field,
      (spell) => `does not go with ${spell('explore')}, which sees many screens`,
      'To wait for the app, give a first step such as "wait Ready".',
    );
  const own = {
    prepare: request.prepare === undefined ? undefined : { line: request.prepare, cwd: session.cwd },
    copy: listOf(request.copy).map((path) => pathIn(session, path)),
  };
  if (request.command !== undefined && request.suite === undefined) {
    const start = { cwd: session.cwd, ...flags };
    const fields = steady(session, start);
    if (!request.explore) launchRequestOf(session, fields);
    return { screens: request.explore ? [] : [{ name: FIRST_SCREEN, fields }], recipe: own, start };
  }
  if (request.suite === undefined && !USUAL_NAMES.some((name) => existsSync(pathIn(session, name))))
    throw new FieldError(
      [],
      (spell) => `give ${spell('command')} or ${spell('suite')}, since there is no ${USUAL_NAMES[0]} here`,
      'For every screen of an app, run: seer diff main --explore -- ./my-app',
    );
  const suite = await loadSuiteFile(session, request.suite);
  const folder = folderOf(session, suite);
  const { prepare, copy = [], defaults = {} } = suite.suite;
  const screens = request.explore && suite.suite.checks.length === 0 ? [] : screensOf(session, suite, request);
  // What opens the sandbox is not inherited: exploring presses everything.
  const {
    allow_write: _,
    allow_network: __,
    ...usual
  } = defaults.command === undefined && screens[0]
    ? { ...screens[0].fields, steps: undefined }
    : runnable(defaults, folder);
  return {
    screens,
    suite,
    recipe: {
      prepare: own.prepare ?? (prepare === undefined ? undefined : { line: prepare, cwd: folder }),
      copy: [...own.copy, ...copy.map((path) => resolve(folder, path))],
    },
    start: { ...usual, ...flags, steps: [...(usual.steps ?? []), ...(flags.steps ?? [])] },
  };
}

/** Adds what the base's own suite knows: the screens that have been taken out, and the old ways to the others. */
export async function withBaseSuite(
  session: Session,
  request: DiffRequest,
  { screens, suite }: Listing,
  builds: Builds,
): Promise<Screen[]> {
  const path = suite && suite.path !== '-' && builds.pathIn('base', pathIn(session, suite.path));
  if (!path || !existsSync(path)) return screens;
  let old: Screen[];
  try {
    old = screensOf(session, { ...(await loadSuiteFile(session, path)), path: suite.path }, request);
  } catch (error) {
    // The working tree's suite serves alone if the base's was empty or broken.
    return (error instanceof SeerError ? null : nullIfUnreadable(error)) ?? screens;
  }
  const isSameWay = (a: Screen, b: Screen): boolean => isDeepStrictEqual(a.fields, b.fields);
  return [
    ...screens.map((screen): Screen => {
      const twin = old.find((other) => other.name === screen.name) ?? old.find((other) => isSameWay(screen, other));
      return twin && !isSameWay(screen, twin) ? { ...screen, baseFields: twin.fields } : screen;
    }),
    ...old
      .filter((other) => !screens.some((screen) => screen.name === other.name || isSameWay(screen, other)))
      .map((screen): Screen => ({ ...screen, isOld: true })),
  ];
}

/** Equal for two starts that lead to one screen. */
export function wayOf({ command, env = {}, window_size, steps }: CheckFields): string {
  const moves = readSteps(steps).map(({ timeout: _, ...step }) => (step.menu ? menuPath(step.menu) : step));
  return JSON.stringify([command, env, window_size, moves]);
}

/** Whatever a check leaves open is fixed, so that both sides see the same fonts, home and clock. */
export function steady(session: Session, fields: CheckFields): CheckFields {
  if (fields.command === undefined) return fields;
  const headless = backendOf(session).isolation ? (fields.headless ?? true) : fields.headless;
  return {
    ...fields,
    headless,
    clean: fields.clean ?? true,
    clock: fields.clock ?? usualClock(session),
    audit: fields.audit ?? true,
  };
}

function screensOf(session: Session, suite: LoadedSuite, request: DiffRequest): Screen[] {
  const { checks, labels } = resolveChecks(suite, flagsOf(session, request), request.sandbox);
  return [...checks].map(([name, fields]) => ({
    name,
    ...labels.get(name),
    fields: steady(session, runnable(fields, folderOf(session, suite))),
  }));
}

function folderOf(session: Session, { path }: LoadedSuite): string {
  return landingPath(dirname(pathIn(session, path)));
}

/** The request's fields that a check has too, with absolute paths. */
function flagsOf(session: Session, request: DiffRequest): CheckFields {
  const placed = runnable(request, session.cwd);
  return {
    ...pickFields(request, 'command', 'env', 'screen', 'window_size', 'clock', 'timeout', 'wait_text', 'title'),
    ...pickFields(request, 'steps', 'sandbox', 'allow_network', 'ignore_elements', 'ignore_rects'),
    ...pickFields(placed, 'home', 'files', 'allow_read', 'allow_write'),
    ...((request.cwd ?? request.command) === undefined ? {} : { cwd: placed.cwd }),
  };
}
