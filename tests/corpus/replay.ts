import type { Change } from '../../helpers/base/contracts/comparison.ts';
import type { Finding } from '../../helpers/base/contracts/finding.ts';
import { withTempDir } from '../../helpers/base/files.ts';
import type { Point } from '../../helpers/base/geometry.ts';
import { scaleBox } from '../../helpers/base/geometry.ts';
import { openSession } from '../../helpers/base/session.ts';
import { chooseRules } from '../../helpers/core/audit/choice.ts';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { placeElements } from '../../helpers/core/elements/placed.ts';
import type { Line } from '../../helpers/core/explain/readings.ts';
import { type Moment, witness } from '../../helpers/core/explain/witness.ts';
import { crop, type Image } from '../../helpers/core/image/image.ts';
import { pictureOf } from '../../helpers/core/image/picture.ts';
import type { Desktop, Window } from '../../helpers/desktop/common/desktop.ts';
import { examine } from '../../helpers/operations/audit/examine.ts';
import type { Shot } from '../../helpers/operations/capture/shot.ts';
import { unsavedSubject } from '../../helpers/operations/capture/shot-subject.ts';
import { type Judgement, judge } from '../../helpers/operations/verify/judge.ts';
import type { Recorded } from './store.ts';

/** Gives what OCR reads in the whole picture. */
export type Reader = (image: Image) => Promise<Line[]>;

/** `pixels` is the number that changed, where the windows have one size. */
export async function replayChange(
  before: Recorded,
  after: Recorded,
  read?: Reader,
): Promise<{ changes: Change[]; omitted: number; pixels?: number; warnings: string[] }> {
  const { changes, omitted, measured, warnings } = await judgementOf(before, after, read);
  return { changes, omitted, warnings, pixels: measured?.metrics.pixels_changed };
}

export async function replayAct(
  before: Recorded,
  after: Recorded,
  pointers: Point[],
): Promise<{ summary: string; changes: Change[] }> {
  return witness(await judgementOf(before, after), momentOf(before), momentOf(after), pointers);
}

export function replayAudit(
  view: Recorded,
  read: Reader,
  { rules = [], ignore = [] }: { rules?: string[]; ignore?: string[] } = {},
): Promise<{ findings: Finding[]; rules_not_run: { rule: string }[] }> {
  const session = { ...openSession(), desktop: { readText: read } as unknown as Desktop };
  return withTempDir(session, (folder) => examine(session, shotOf(view), chooseRules(rules, ignore), folder));
}

function judgementOf(before: Recorded, after: Recorded, read?: Reader): Promise<Judgement> {
  const options = { settings: compareSettings({}), masks: [], ignoreCaret: true, skipDiff: true, read };
  return judge(unsavedSubject(shotOf(before)), unsavedSubject(shotOf(after)), options);
}

function momentOf(view: Recorded): Moment {
  const { image, scale, layers } = view;
  const frames = layers.map(({ bounds, corner }) => ({ box: bounds, corner }));
  return { title: layers[0]!.title, image, scale, elements: placeElements(view, image), frames };
}

function shotOf({ image, scale, isActive, layers, elements, issues, advice }: Recorded): Shot {
  const parts = layers.map(({ kind, title, bounds, corner }) => ({
    window: { kind, title, frontmost: isActive, bounds: { ...scaleBox(bounds, 1 / scale), ...corner } } as Window,
    picture: pictureOf(crop(image, bounds)),
    box: bounds,
    text: title,
  }));
  const times = { startedAt: new Date(0), capturedAt: new Date(0) };
  const tree = { elements, issues, advice };
  return { window: parts[0]!.window, picture: pictureOf(image), layers: parts, tree, ...times };
}
