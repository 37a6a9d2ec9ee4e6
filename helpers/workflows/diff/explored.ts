import { isDeepStrictEqual } from 'node:util';
import type { DiffRequest } from '../../base/contracts/diff.ts';
import type { Crash, ExploreRequest } from '../../base/contracts/explore.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { hasCode } from '../../base/errors.ts';
import { pickFields } from '../../base/fields.ts';
import { FIRST_SCREEN, freeName } from '../../core/explore/names.ts';
import { likeness } from '../../core/explore/novelty.ts';
import type { Structure } from '../../core/explore/sight.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import type { Exploration } from '../explore/find-screens.ts';
import { findScreens } from '../explore/find-screens.ts';
import { planCrawl } from '../explore/plan.ts';
import type { Builds } from './builds.ts';
import { inGeneral } from './differences.ts';
import type { Lookout } from './lookout.ts';
import { type Screen, steady, wayOf } from './screens.ts';

/** Two screens that share this much of their controls and texts are one. */
const MIN_LIKENESS = 0.6;

/** What exploring one side found. */
interface Found {
  screens: { name: string; structure: Structure; aim: Pick<CheckFields, 'steps' | 'title' | 'only_element'> }[];
  details: Exploration['details'];
  crashes: Crash[];
  complete: boolean;
  notes: string[];
}

export interface Explored {
  screens: Screen[];
  inheritedCrashes: number;
  complete: boolean;
  notes: string[];
}

/** The screens that exploring finds on either side, and that `listed` lack. A new crash is a screen to compare too. */
export async function exploreBoth(
  { session, memory }: Lookout,
  builds: Builds,
  request: DiffRequest,
  given: CheckFields,
  listed: Screen[],
): Promise<Explored> {
  const crawl: ExploreRequest = {
    ...pickFields(given, 'command', 'cwd', 'env', 'screen', 'home', 'files', 'window_size', 'clock', 'timeout'),
    ...pickFields(given, 'steps', 'text_scale', 'allow_network', 'allow_write'),
    ...pickFields(request, 'no_sandbox', 'max_time', 'depth', 'avoid'),
    // A suite's own is for its sandbox.
    allow_read: request.no_sandbox && !request.allow_read ? undefined : given.allow_read,
  };
  const start = steady(session, {
    ...planCrawl(session, crawl).start,
    ...pickFields(given, 'ignore_elements', 'ignore_rects', 'audit_ignore', 'stable_for'),
  });
  const explore = (side: 'base' | 'head'): Promise<Found | undefined> =>
    builds
      .run(
        side,
        crawl,
        async (there, placed): Promise<Found> => {
          const progress = (message: string): void =>
            there.progress(`${side === 'base' ? 'the base' : 'the working tree'}: ${message}`);
          const found = await findScreens({ ...there, progress }, { ...placed, jobs: request.jobs });
          if (found.stoppedBy) throw found.stoppedBy;
          return {
            screens: found.screens.map(({ name, structure, check: { steps, title, only_element } }) => ({
              name,
              structure,
              aim: { steps, title, only_element },
            })),
            details: found.details,
            crashes: found.crashes.filter(({ repeats }) => repeats),
            complete: found.complete,
            notes: found.notes,
          };
        },
        true,
      )
      // The first screen is compared whatever happens, and then says why the app does not start.
      .catch((error) =>
        hasCode(error, 'app_exited', 'app_unresponsive', 'window_not_found') ? undefined : Promise.reject(error),
      );
  const head = await explore('head');
  const base = memory.fact<Found>(crawl) ?? (head && (await explore('base')));
  if (base) memory.keepFact(crawl, base);
  if (!head || !base)
    return { screens: [{ name: FIRST_SCREEN, fields: start }], inheritedCrashes: 0, complete: false, notes: [] };

  const isInherited = (crash: Crash): boolean =>
    base.crashes.some(
      (old) =>
        inGeneral(old.summary) === inGeneral(crash.summary) &&
        (crash.kind === 'traceback' || isDeepStrictEqual(old.steps, crash.steps)),
    );
  const crashing = head.crashes
    .filter((crash) => !isInherited(crash))
    .map(
      ({ steps: way }): Screen => ({
        name: way.map(describeStep).at(-1) ?? FIRST_SCREEN,
        fields: { ...start, steps: way },
      }),
    );
  const details = [head, base].flatMap((side) =>
    side.details.map(
      ({ name, steps }): Screen => ({ name, fields: { ...start, steps }, isOld: side === base, isDetail: true }),
    ),
  );
  const screens: Screen[] = [];
  // A listed check of one element says nothing of the rest of its screen.
  const isWhole = (one: Screen): boolean => !listed.includes(one) || one.fields.only_element === undefined;
  for (const found of [...pairScreens(base, head, start), ...crashing, ...details]) {
    const known = [...listed, ...screens];
    const way = wayOf(found.fields);
    const goesThere = ({ fields, baseFields }: Screen): boolean => wayOf((found.isOld && baseFields) || fields) === way;
    if (known.some((other) => isWhole(other) && goesThere(other))) continue;
    screens.push({ ...found, name: freeName(found.name, (name) => known.some((other) => other.name === name)) });
  }
  return {
    screens,
    inheritedCrashes: head.crashes.filter(isInherited).length,
    complete: base.complete && head.complete,
    notes: head.notes,
  };
}

/** Screens are one if they are reached alike, or else made alike: a renamed item is a renamed way to the same screen. */
function pairScreens(base: Found, head: Found, start: CheckFields): Screen[] {
  type One = Found['screens'][number];
  const twins = new Map<One, One>();
  const free = (): One[] => base.screens.filter((old) => ![...twins.values()].includes(old));
  for (const now of head.screens) {
    const old = free().find(({ aim }) => isDeepStrictEqual(aim.steps, now.aim.steps));
    if (old) twins.set(now, old);
  }
  const candidates = head.screens
    .flatMap((now) =>
      twins.has(now) ? [] : free().map((old) => ({ now, old, score: likeness(now.structure, old.structure) })),
    )
    .filter(({ now, old, score }) => score >= MIN_LIKENESS && now.structure.kind === old.structure.kind)
    .sort((a, b) => b.score - a.score);
  for (const { now, old } of candidates) if (!twins.has(now) && free().includes(old)) twins.set(now, old);
  const paired = head.screens.map((now): Screen => {
    const old = twins.get(now);
    if (!old) return { name: now.name, fields: { ...start, ...now.aim } };
    // Both pictures must be of the same part.
    const isNarrowed = (field: 'title' | 'only_element'): boolean => Boolean(now.aim[field] && old.aim[field]);
    const fieldsOf = ({ aim }: One): CheckFields => ({
      ...start,
      steps: aim.steps,
      title: isNarrowed('title') ? aim.title : undefined,
      only_element: isNarrowed('only_element') ? aim.only_element : undefined,
    });
    return { name: now.name, fields: fieldsOf(now), baseFields: fieldsOf(old), isPaired: true };
  });
  return [...paired, ...free().map(({ name, aim }): Screen => ({ name, fields: { ...start, ...aim }, isOld: true }))];
}
