import { join } from 'node:path';
import type { DifferenceKind, MatchRequest, MatchResult } from '../../base/contracts/match.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { type Box, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { countOf } from '../../base/words.ts';
import { contentOf } from '../../core/elements/nodes.ts';
import type { Image } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import type { Difference } from '../../core/match/part.ts';
import { AT_REST, forVerdict } from '../../operations/observe/patience.ts';
import { awaitScreen, sizeUnlike } from '../check/arrive.ts';
import { describeWindow } from '../check/findings.ts';
import { endingOf, savePicture, visit } from '../look/visit.ts';
import { type Comparison, compareWithPicture, compareWithSketch, ignoredIn, type Pane } from './comparison.ts';
import { openMockup } from './mockup-file.ts';
import { bothSides, cropOf } from './pictures.ts';

const MAX_DIFFERENCES = 50;
/** A clock or a spinner is waited for until this, and then compared as it is. */
const MOTION_SECONDS = 10;
/** What catches the eye first. Within a rank, the larger does. */
const RANKS: Record<DifferenceKind, number> = {
  window_size: 0,
  missing: 1,
  extra: 2,
  role: 2,
  text: 2,
  order: 2,
  colour: 3,
  size: 4,
  position: 4,
  style: 5,
};
const UNREAD = 'Export the mock-up larger, such as at 2x. If its text is not English, name the language with --lang.';
const STILL_MOVING = 'Wait for the app with a step, such as "wait Done", or turn its animation off.';

/** Says how an app's view differs from a picture of its design, or from a wireframe. */
export async function match(session: Session, request: MatchRequest): Promise<MatchResult> {
  checkRequest('match', request);
  ignoredIn(request);
  const mockup = await openMockup(session, request);
  const { ignore_rects: _, ...destination } = request;
  const { view, progress } = await visit(session, destination, async (there, progress) => {
    const patience = progress.failure
      ? AT_REST
      : { ...forVerdict(), limitMs: 1000 * (request.timeout ?? MOTION_SECONDS) };
    const plan = { patience, elements: 'wanted', live: 'outside', isKept: true } as const;
    return { progress, view: await awaitScreen(there, progress.failure ? {} : destination, plan) };
  });
  const folder = outputPath(session, 'match', runStamp());
  const current = await savePicture(session, join(folder, 'current.png'), view.picture);
  const unjudged: MatchResult = {
    ...endingOf(progress, view.unmet ?? ''),
    operation: 'match',
    window: describeWindow(view.windows[0]),
    settled: view.isSettled,
    mockup: { path: mockup.path, kind: mockup.kind, scale: null, size: null },
    differences: [],
    differences_omitted: 0,
    paired: { texts: 0, shapes: 0 },
    not_compared: [],
    notes: [progress.sizeMissed, !view.isSettled && 'The picture was still changing.'].filter(
      (note) => typeof note === 'string',
    ),
    artifacts: { current, marked: null },
  };
  // The screen that was asked for was never reached, so there is nothing to say of it.
  if (progress.failure !== undefined) return unjudged;
  if (!view.isAwaited) return { ...unjudged, status: 'fail' };

  const comparison =
    mockup.kind === 'picture'
      ? await compareWithPicture(session, mockup.file, view, request)
      : await compareWithSketch(session, mockup.sketch, view, request);
  const ranked = comparison.differences.toSorted((a, b) => RANKS[a.kind] - RANKS[b.kind] || b.weight - a.weight);
  const shown = ranked.slice(0, MAX_DIFFERENCES);
  const [marked, ...differences] = await Promise.all([
    save(join(folder, 'marked.png'), bothSides({ ...comparison, differences: shown })),
    ...shown.map((difference, at) => recorded(difference, comparison, join(folder, `difference-${at + 1}.png`))),
  ]);
  const { paired, size, panes, lack } = comparison;
  const result: MatchResult = {
    ...unjudged,
    mockup: { ...unjudged.mockup, scale: size && panes.mock.scale, size },
    differences,
    differences_omitted: ranked.length - shown.length,
    paired,
    not_compared: comparison.notCompared,
    notes: [...unjudged.notes, ...comparison.notes],
    artifacts: { current, marked },
  };
  const name = mockup.kind === 'picture' ? 'mock-up' : 'wireframe';
  if (differences[0])
    return {
      ...result,
      status: 'fail',
      summary: `${countOf(ranked.length, 'difference')} from the ${name}: ${differences[0].summary}.`,
    };
  const isInFlux = !view.isSettled && !view.stillness.motion.report()?.suggested_flags.length;
  const doubt = isInFlux
    ? { message: 'much of the window was still changing', nextAction: STILL_MOVING }
    : lack
      ? {
          message: lack,
          nextAction: size
            ? UNREAD
            : 'Label more of the wireframe. If its text is not English, name the language with --lang.',
        }
      : sizeUnlike(destination, progress, view);
  if (!doubt) {
    const compared = size
      ? `${countOf(paired.texts, 'text')} and ${countOf(paired.shapes, 'shape')}`
      : countOf(paired.texts, 'label');
    return { ...result, summary: `The app matches the ${name} in ${compared}.` };
  }
  const { status, error, recovery } = errorEnvelope(
    'match',
    new SeerError('insufficient_evidence', `nothing was seen to differ, but ${doubt.message}`, doubt),
  );
  return { ...result, status, summary: error.message, error, recovery };
}

async function recorded(
  difference: Difference,
  comparison: Comparison,
  path: string,
): Promise<MatchResult['differences'][number]> {
  const { kind, summary, node, pushed, mock, app } = difference;
  const inPixels = (box: Box | null, { origin, scale }: Pane): Box | null =>
    box && roundOutward(translate(scaleBox(box, scale), origin.x, origin.y));
  const moved = [...(pushed ?? [])].filter((part) => part.kind === 'text').length;
  const image = cropOf(comparison, difference);
  return {
    kind,
    summary: summary + (moved > 0 ? `, which moves ${countOf(moved, 'text')} along` : ''),
    element: node ? { role: node.role, name: contentOf(node).name || null } : null,
    bounds: inPixels(app, comparison.panes.app),
    mockup_bounds: inPixels(mock, comparison.panes.mock),
    crop: image && (await save(path, image)),
  };
}

async function save(path: string, image: Image): Promise<string> {
  writeAtomic(path, await encodePng(image));
  return path;
}
