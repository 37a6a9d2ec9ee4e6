import type { Change } from '../../base/contracts/comparison.ts';
import type { Element } from '../../base/contracts/element.ts';
import type { ActResult } from '../../base/contracts/look.ts';
import type { ActRequest } from '../../base/contracts/requests.ts';
import { usageError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import {
  area,
  boxOf,
  boxToArray,
  containsBox,
  containsPoint,
  grow,
  intersect,
  sameSize,
  translate,
  union,
} from '../../base/geometry.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { countOf, quoted } from '../../base/words.ts';
import { listMasks } from '../../core/compare/masks.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { placeElements } from '../../core/elements/placed.ts';
import { scrolls } from '../../core/elements/press-point.ts';
import { isControl } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { hasOtherFace } from '../../core/explain/looks.ts';
import { asEvent, windowPresence } from '../../core/explain/window-presence.ts';
import { countMasked } from '../../core/image/compare.ts';
import { checkWindowChoice, namedWindow } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import type { Shot } from '../../operations/capture/shot.ts';
import { pixelsPerPoint, windowBox } from '../../operations/capture/shot.ts';
import { unsavedSubject } from '../../operations/capture/shot-subject.ts';
import type { Subject } from '../../operations/evidence/subject.ts';
import { Driver } from '../../operations/steps/driver.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { runSteps } from '../../operations/steps/steps.ts';
import { judge } from '../../operations/verify/judge.ts';
import { explanationOf } from '../../operations/verify/summary.ts';
import { describeWindow, windowRemoved } from '../check/findings.ts';
import type { Glance } from './glance.ts';
import { glance } from './glance.ts';
import {
  AFTER_INPUT,
  AT_REST,
  endingOf,
  entriesOf,
  glanceAfter,
  outlineOf,
  savePicture,
  startVisit,
  withoutSecrets,
} from './visit.ts';

/** A hover or a focus ring reaches this far past its control. */
const RING_PX = 8;

/** Anything taller shows content of its own. */
const MAX_CONTROL_POINTS = 64;

/** Runs steps in a running app, and says what a person would have seen happen. */
export async function act(session: Session, request: ActRequest): Promise<ActResult> {
  checkRequest('act', request);
  checkWindowChoice(request);
  const steps = readSteps(request.steps);
  if (steps.length === 0) throw usageError('give at least one step, such as "click Save"');
  return withDesktop(impatient(session, request.timeout ?? Infinity), async (there) => {
    const visit = await startVisit(there, await namedWindow(there, request), request, steps, null);
    // Getting the focus changes how a window looks, which is no effect of the steps.
    const driver = new Driver({ ...visit, startsInFront: true });
    const windows = await driver.windows();
    await driver.activate(driver.front(windows), windows);
    const before = await glance(visit, visit.window, { ...AT_REST, framing: visit.framing });
    const pressed = visit.refs.pointer ? [visit.refs.pointer] : [];
    const progress = await runSteps(
      {
        ...visit,
        startsInFront: true,
        still: before.settled && steps[0]!.sleep === undefined && !steps[0]!.wait ? before.shot.tree : undefined,
        onPointer: (at) => pressed.push(at),
      },
      steps,
    );
    visit.refs.pointer = pressed.at(-1);
    const after = await glanceAfter(visit, progress.done.length > 0 ? AFTER_INPUT : AT_REST);

    const { changes, omitted, highlighted } = await changesBetween(before, after, pressed);

    const known = new Set(entriesOf(before.shot).map(({ identity }) => identity));
    const opened = after
      ? entriesOf(after.shot).filter(({ identity, element }) => !known.has(identity) && !isRetold(element, changes))
      : [];
    const moving =
      after &&
      !after.settled &&
      `The picture was still changing${after.moving[0] ? ` at ${boxToArray(after.moving.reduce(union))}` : ''}.`;
    const result: ActResult = {
      ...endingOf(progress, summarise(changes, omitted, highlighted)),
      operation: 'act',
      window: after && describeWindow(after.shot.window),
      changes,
      changes_omitted: omitted,
      outline: after ? outlineOf(visit, after.shot, opened, false) : '',
      settled: after?.settled ?? true,
      notes: [...progress.notes, ...(moving ? [moving] : [])],
      artifacts: { current: after && (await savePicture(session, request.out, after.shot.picture)) },
    };
    return withoutSecrets(result, progress);
  });
}

async function changesBetween(
  before: Glance,
  after: Glance | null,
  pressed: Point[],
): Promise<{ changes: Change[]; omitted: number; highlighted: Change[] }> {
  const [was, is] = [before.shot.window, after?.shot.window];
  if (!after || was.id !== is!.id) {
    const changes = [
      windowRemoved(was.title),
      ...(is ? [{ ...windowRemoved(is.title), ...windowPresence(is.title, 'added') }] : []),
    ];
    return {
      changes: numbered(changes.map(({ picture: _, ...change }) => asEvent(change))),
      omitted: 0,
      highlighted: [],
    };
  }
  // What moved by itself before the steps, and still does, is no effect of theirs.
  const corner = windowBox(before.shot);
  const restless = before.moving.filter((box) => after.moving.some((other) => intersect(box, other)));
  const rects = [...restless, ...after.moving.filter((box) => restless.some((other) => intersect(box, other)))].flatMap(
    (box) => intersect(translate(box, -corner.x, -corner.y), boxOf(corner)) ?? [],
  );
  const settings = compareSettings({
    ignore_rects: countMasked(rects, corner) < area(corner) ? rects.map(boxToArray) : [],
  });
  const [old, now] = [before, after].map(({ shot }) => unsavedSubject(shot)) as [Subject, Subject];
  const judgement = await judge(old, now, { settings, masks: listMasks(settings), ignoreCaret: true, skipDiff: true });
  const found = explanationOf(judgement).changes.map(asEvent);
  if (was.title !== is!.title)
    found.push({
      ...windowRemoved(was.title),
      kind: 'text',
      summary: `the title now reads ${quoted(is!.title)}`,
      after: is!.title,
    });

  const [oldImage, newImage] = [before.shot.picture.image, after.shot.picture.image];
  const isRedrawn = ({ kind, element, bounds }: Change): boolean =>
    kind === 'appearance' && sameSize(oldImage, newImage) && hasOtherFace(oldImage, newImage, element?.role, bounds);
  const isHighlight = (change: Change): boolean =>
    [before, after].some(({ shot }) => showsOnlyAttention(change, shot, pressed)) && !isRedrawn(change);
  return {
    changes: numbered(found.filter((change) => !isHighlight(change))),
    omitted: judgement.omitted,
    highlighted: found.filter(isHighlight),
  };
}

/** Whether a change is the look that a control or a row takes under the pointer or with the focus, or a scroll bar that fades. */
function showsOnlyAttention({ kind, element, summary, bounds }: Change, shot: Shot, pointers: Point[]): boolean {
  if (kind !== 'appearance') return kind === 'state' && /(gained|lost) the focus/.test(summary);
  const scale = pixelsPerPoint(shot);
  const placed = placeElements({ elements: shot.tree!.elements, scale }, shot.picture.image);
  return placed.some(({ box, layer = 0, role, focused }) => {
    const reach = box && grow(box, RING_PX * scale);
    const barWidth = 3 * RING_PX * scale;
    if (
      box &&
      scrolls({ role }) &&
      !element?.name &&
      containsBox({ ...box, x: box.x + box.width - barWidth, width: barWidth }, bounds)
    )
      return true;
    if (!reach || role === 'AXTextArea' || box.height > MAX_CONTROL_POINTS * scale || !containsBox(reach, bounds))
      return false;
    const { window, box: frame } = shot.layers![layer]!;
    const isPointedAt = pointers.some(({ x, y }) =>
      containsPoint(reach, { x: frame.x + (x - window.bounds.x) * scale, y: frame.y + (y - window.bounds.y) * scale }),
    );
    return (isControl({ role }) || /^AX(Row|Cell)$/.test(role ?? '')) && (isPointedAt || focused === true);
  });
}

function numbered(changes: Change[]): Change[] {
  return changes.map(({ picture: _, ...change }: Change & { picture?: unknown }, index) => ({
    ...change,
    id: index + 1,
  }));
}

/** A label with a new text is a change already, not something that opened. */
function isRetold(element: Element, changes: Change[]): boolean {
  return (
    !isControl(element) &&
    changes.some(({ kind, after }) => kind === 'text' && textsOf(element).includes(String(after)))
  );
}

function summarise(changes: Change[], omitted: number, highlighted: Change[]): string {
  const [first] = changes;
  const others = changes.length - 1 + omitted;
  if (first) return `${first.summary}${others > 0 ? `, and ${countOf(others, 'more change')}` : ''}.`;
  return highlighted.length > 0
    ? `Nothing changed, apart from the pointer and the focus (${highlighted[0]!.summary}).`
    : 'Nothing changed.';
}
