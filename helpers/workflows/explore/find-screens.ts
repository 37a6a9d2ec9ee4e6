import { join } from 'node:path';
import type {
  Crash,
  ExploredScreen,
  ExploreRequest,
  ExploreResult,
  NotPressed,
  Restraint,
} from '../../base/contracts/explore.ts';
import type { Finding } from '../../base/contracts/finding.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import { asSentence, countOf } from '../../base/words.ts';
import type { Chart, LeftOut, Stop } from '../../core/explore/chart.ts';
import { keyOf } from '../../core/explore/route.ts';
import type { Structure } from '../../core/explore/sight.ts';
import { decodeImage } from '../../core/image/decode.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import { cropAround, focusReport } from '../../operations/audit/audit-view.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { crashesOf, isClockToBlame } from './crashes.ts';
import type { CrawlPlan } from './crawl.ts';
import { Crawl } from './crawl.ts';
import { planCrawl, withWayOut } from './plan.ts';
import type { Portrait } from './portrait.ts';

/** With these left, there may be more screens. */
const UNFINISHED: readonly Restraint[] = ['unsafe', 'unreachable', 'failed', 'depth', 'time'];

/** A row's label may be a whole paragraph. */
const MAX_LABEL_LETTERS = 80;

export interface FoundScreen extends ExploredScreen {
  /** What it is made of. `isSameScreen` and `likeness` compare two. */
  structure: Structure;
  /** All that `check` needs to start the app and compare just this screen, but a name. */
  check: CheckFields;
  /** With those that an earlier screen has too. */
  allFindings: Finding[];
}

export interface Exploration extends Pick<ExploreResult, 'complete' | 'not_pressed' | 'effort' | 'notes'> {
  /** Each comes after the one that it is reached from. */
  screens: FoundScreen[];
  /** Drop-downs' lists and messages, which are no screens but have words of their own. */
  details: Pick<ExploredScreen, 'name' | 'steps'>[];
  crashes: Crash[];
  plan: CrawlPlan;
  /** What cut it short after the first screen, such as Ctrl-C. */
  stoppedBy?: SeerError;
}

/** Explores an app, and saves a picture of each screen. It throws only if it could not see the first. */
export async function findScreens(session: Session, request: ExploreRequest): Promise<Exploration> {
  const plan = planCrawl(session, request);
  const startMs = performance.now();
  const crawl = new Crawl(plan);
  const notes = new Set<string>();
  // Each start would say the same.
  const once = { ...session, warn: (message: string) => void (notes.has(message) || notes.add(message)) };
  const stoppedBy = await crawl.run(once).then(
    () => undefined,
    (error) => (crawl.chart && error instanceof SeerError ? error : Promise.reject(withWayOut(error))),
  );
  const chart = crawl.chart!;
  const prefix = readSteps(plan.start.steps);
  const met = await crashesOf(once, plan, crawl.incidents);
  if (await isClockToBlame(once, plan, met))
    notes.add(`the first ${met[0]!.kind} did not happen again with the real time; try --clock real`);
  const crashes = met.map((crash) => ({
    ...crash,
    steps: [...prefix, ...crash.steps],
  }));
  const not_pressed = notPressed(chart);
  const treeless = chart.screens.filter(
    ({ sight }) => sight.kind !== 'menu' && (sight.isDrawn || sight.skeleton === ''),
  );
  if (treeless.length > 0)
    notes.add(
      `${countOf(treeless.length, 'screen')} had no accessibility tree, so only the menus and tabs that OCR could read were tried there`,
    );
  const offered = [...chart.stops.values()].flatMap(({ sight }) => sight.moves);
  if (plan.avoid.length > 0 && !offered.some(({ restraint }) => restraint === 'avoided'))
    notes.add('no control that was seen is among those to avoid');
  return {
    screens: await screensOf(chart, crawl.portraits, plan, outputPath(session, 'explore', runStamp())),
    details: chart.details.map(({ trail, steps }) => ({ name: trail.join('/'), steps: [...prefix, ...steps] })),
    crashes,
    not_pressed,
    complete: !stoppedBy && treeless.length === 0 && !not_pressed.some(({ reason }) => UNFINISHED.includes(reason)),
    effort: { ...crawl.effort, seconds: secondsSince(startMs) },
    notes: [...notes].map(asSentence),
    plan,
    stoppedBy,
  };
}

async function screensOf(
  chart: Chart,
  portraits: Map<string, Portrait>,
  { start }: CrawlPlan,
  folder: string,
): Promise<FoundScreen[]> {
  const told = new Set<string>();
  const places = chart.screens.map(({ place }) => place);
  const screens: FoundScreen[] = [];
  for (const [index, stop] of chart.screens.entries()) {
    const { png, scale, title, findings, rules_not_run, focus_order, aim } = portraits.get(keyOf(stop.steps))!;
    const { kind, controls, texts, pages, skeleton, isDrawn } = stop.sight;
    const stem = join(folder, `screen-${index + 1}`);
    writeAtomic(`${stem}.png`, png);
    // A named part is the same one wherever it shows. One without a name is known only by its place.
    const keyFor = ({ rule, summary, element, bounds }: Finding): string =>
      JSON.stringify(
        element?.name
          ? [rule, element]
          : [rule, summary.replace(/\d+/g, '#'), places.indexOf(stop.place), bounds.x, bounds.width],
      );
    const own = findings.filter((finding) => !told.has(keyFor(finding)));
    for (const finding of own) told.add(keyFor(finding));
    const image = own.length > 0 || focus_order ? await decodeImage(png, stem) : undefined;
    for (const [turn, finding] of own.entries()) {
      finding.crop = `${stem}-finding-${turn + 1}.png`;
      writeAtomic(finding.crop, await cropAround(image!, finding.bounds, scale));
    }
    const steps = [...readSteps(start.steps), ...stop.steps];
    screens.push({
      ...{ name: stop.name!, parent: stop.parent ? screenAt(stop.parent) : null, kind, title, steps },
      ...{ picture: `${stem}.png`, findings: own, rules_not_run, allFindings: findings },
      ...(focus_order && (await focusReport(focus_order, image!, scale, `${stem}-focus-order.png`))),
      structure: { kind, controls, texts, pages, skeleton, isDrawn },
      check: { ...start, steps, ...aim },
    });
  }
  return screens;
}

function screenAt(stop: Stop): string {
  return stop.name ?? screenAt(stop.parent!);
}

function notPressed({ leftOut, open, waiting }: Chart): NotPressed[] {
  const untried = [...open, ...waiting].map(({ from, move }): LeftOut => ({ from, move, reason: 'time' }));
  return [...leftOut, ...untried].map(({ from, move, reason, detail }) => ({
    screen: screenAt(from),
    control:
      move.kind === 'scroll' || move.kind === 'context'
        ? describeStep(move.step)
        : [...move.label].slice(0, MAX_LABEL_LETTERS).join('') || describeStep(move.step),
    reason,
    detail,
  }));
}
