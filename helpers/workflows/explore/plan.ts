import { availableParallelism } from 'node:os';
import type { ExploreRequest } from '../../base/contracts/explore.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError, givenFields, inField, listOf } from '../../base/fields.ts';
import type { Session } from '../../base/session.ts';
import { chooseRules } from '../../core/audit/choice.ts';
import { checkSelector } from '../../core/elements/selector.ts';
import { backendOf } from '../../desktop/registry.ts';
import { launchRequestOf, OPENING_FIELDS } from '../../operations/launch/launch-request.ts';
import { validateFields } from '../check/request.ts';
import type { CrawlPlan } from './crawl.ts';

const USUAL = { maxSeconds: 300, maxSteps: 8, clock: '2030-01-15T10:00' };
/** An app mostly waits to be seen still, so a core serves two. Beyond the most, Seer's own thread is the limit. */
const JOBS = { perCore: 2, most: 6 };

/** Checks a request, and fills in what it leaves out. */
export function planCrawl(session: Session, request: ExploreRequest): CrawlPlan {
  const { no_sandbox = false, max_time, depth, jobs, avoid, ignore, keyboard, suite: _, html: __, ...fields } = request;
  if (fields.command === undefined) throw new FieldError('command', 'is required, to start the app');
  const [opening] = no_sandbox ? givenFields(fields, ...OPENING_FIELDS) : [];
  if (opening) throw new FieldError(opening, (spell) => `does not go with ${spell('no_sandbox')}`);
  const { isolation } = backendOf(session);
  const start: CheckFields = {
    ...fields,
    ...(no_sandbox ? { clean: true } : { sandbox: true }),
    clock: fields.clock ?? usualClock(session),
  };
  validateFields(start);
  launchRequestOf(session, start);
  inField(['avoid'], () => listOf(avoid).forEach(checkSelector));
  // Copies that can reach the same files, servers or screen would get in each other's way.
  const areApart = isolation && !no_sandbox && !fields.allow_write?.length && !fields.allow_network;
  return {
    start,
    isCautious: no_sandbox,
    avoid: listOf(avoid),
    readings: new Map(),
    rules: inField(['ignore'], () => chooseRules([], listOf(ignore), { keyboard })),
    maxSteps: depth ?? USUAL.maxSteps,
    maxSeconds: max_time ?? USUAL.maxSeconds,
    jobs: !isolation ? 1 : (jobs ?? (areApart ? Math.min(JOBS.most, JOBS.perCore * availableParallelism()) : 1)),
  };
}

/** Undefined where an app's clock cannot be stopped. */
export function usualClock(session: Session): string | undefined {
  return backendOf(session).clock.variables(USUAL.clock, {}) && USUAL.clock;
}

/** Exploring presses whatever it finds, so a missing sandbox has a second way out here. */
export function withWayOut(error: unknown): unknown {
  if (!(error instanceof SeerError) || error.code !== 'sandbox_unavailable') return error;
  const cautious = 'Or pass --no-sandbox, which opens only menus, tabs, pages and items that end in "…".';
  return error.with({ nextAction: `${error.nextAction.replace(/\.?$/, '.')} ${cautious}` });
}
