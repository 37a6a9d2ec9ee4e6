import type { LookResult } from '../../base/contracts/look.ts';
import type { LookRequest } from '../../base/contracts/requests.ts';
import { centre, containsPoint, formatSize, scaleBox, translate } from '../../base/geometry.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { countOf, quoted } from '../../base/words.ts';
import { MISPLACED_IN_WORDS } from '../../core/compare/misplaced.ts';
import { popupsAbove } from '../../core/compare/views.ts';
import type { Entry } from '../../core/elements/outline.ts';
import { placeElements } from '../../core/elements/placed.ts';
import type { Rgba } from '../../core/image/image.ts';
import { withMarks } from '../../core/image/marks.ts';
import type { Picture } from '../../core/image/picture.ts';
import { pictureOf } from '../../core/image/picture.ts';
import { observe } from '../../operations/observe/observe.ts';
import { AFTER_INPUT, AFTER_LAUNCH, AT_REST } from '../../operations/observe/patience.ts';
import type { AppSession, LiveView } from '../../operations/observe/watched.ts';
import type { Refs } from '../../operations/steps/refs.ts';
import { describeWindow } from '../check/findings.ts';
import { endingOf, entriesOf, hasMisplacedBoxes, outlineOf, refsOf, savePicture, visit } from './visit.ts';

const MARK_COLOUR: Rgba = [200, 0, 110, 255];

/** Shows an app's view as a picture and an outline, after any steps. It gives no verdict. */
export async function look(session: Session, request: LookRequest): Promise<LookResult> {
  checkRequest('look', request);
  return visit(session, request, async (there, progress, loaded) => {
    const patience = there.watched.launched
      ? AFTER_LAUNCH
      : progress.done.length > 0 || request.window_size
        ? AFTER_INPUT
        : AT_REST;
    const view = await observe(there, { patience, elements: 'wanted', isKept: true });
    const [refs, entries] = [loaded ?? (await refsOf(there)), entriesOf(view)];
    const outline =
      request.source === 'ocr' ? await recognisedOutline(there, view) : outlineOf(refs, view, entries, true);
    const picture = request.marks ? withRefs(refs, view, entries) : view.picture;
    const { advice, issues = [] } = request.source === 'ocr' ? {} : view.tree!;
    const notes = [
      progress.sizeMissed,
      !view.isSettled && 'The picture was still changing.',
      hasMisplacedBoxes(view) && `Steps may refuse refs and names here: ${MISPLACED_IN_WORDS}.`,
      advice ?? (issues.length > 0 && `The outline is incomplete (${issues.join(', ')}).`),
    ].filter((note) => typeof note === 'string');
    const [window] = view.windows;
    const ending = endingOf(progress, `${window.process} shows ${countOf(entries.length, 'element')}.`);
    const artifacts = { current: await savePicture(session, request.out, picture) };
    return {
      ...ending,
      operation: 'look',
      window: describeWindow(window),
      outline,
      settled: view.isSettled,
      notes,
      artifacts,
    };
  });
}

function withRefs(refs: Refs, { picture: { image, dpi }, scale, layers }: LiveView, entries: Entry[]): Picture {
  const marks = entries.flatMap((entry) => {
    const { box } = placeElements({ elements: [entry.element], scale }, image)[0]!;
    const isHidden = !box || popupsAbove(entry.element, layers).some((popup) => containsPoint(popup, centre(box)));
    return isHidden ? [] : { box, number: refs.numberOf(entry), colour: MARK_COLOUR };
  });
  return pictureOf(withMarks(image, marks, scale), dpi);
}

async function recognisedOutline(
  { desktop, signal }: AppSession,
  { picture, scale, layers, windows: [window] }: LiveView,
): Promise<string> {
  const corner = layers[0]!.bounds;
  const lines = (await desktop.readText(picture.image, { languages: [], scale }, signal)).map(({ text, bounds }) => {
    const { x, y } = centre(scaleBox(translate(bounds, -corner.x, -corner.y), 1 / scale));
    return ` text ${quoted(text)} at ${Math.round(x)},${Math.round(y)}`;
  });
  return [`window ${quoted(window.title)} ${formatSize(window.bounds)}`, ...lines].join('\n');
}
