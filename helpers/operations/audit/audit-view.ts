import { join } from 'node:path';
import type { AuditReport, Finding, FocusStop } from '../../base/contracts/finding.ts';
import type { Recovery } from '../../base/envelope.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { type Box, boxOf, centre, containsPoint, grow, intersect, translate } from '../../base/geometry.ts';
import { countOf } from '../../base/words.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
import { isKeyboardRule } from '../../core/audit/choice.ts';
import type { Examination } from '../../core/audit/examine.ts';
import { examine } from '../../core/audit/examine.ts';
import { errorsFirst } from '../../core/audit/rules.ts';
import type { Image, Rgba } from '../../core/image/image.ts';
import { crop } from '../../core/image/image.ts';
import { withMarks } from '../../core/image/marks.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { findingsInPassing } from '../../core/timeline/findings.ts';
import { onStage, stageOf } from '../../core/timeline/scene.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import type { KeyboardTrial } from '../keyboard/try-keyboard.ts';
import type { AppSession, LiveView } from '../observe/watched.ts';
import type { Story } from '../timeline/story.ts';

const MAX_FINDINGS = 50;
const CROP_MARGIN_POINTS = 16;
const COLOURS: Record<Finding['severity'], Rgba> = { error: [220, 0, 40, 255], warning: [230, 140, 0, 255] };

export interface Audited {
  report: AuditReport;
  /** The picture with the findings marked, if there are any. */
  marked: string | null;
  /** What pressing Tab changed in the app. */
  notes: string[];
  outcome: {
    status: 'pass' | 'fail' | 'error';
    summary: string;
    error?: { code: string; message: string };
    recovery?: Recovery;
  };
}

/** What the rules find in a view. It writes nothing. */
export async function examineView(
  { desktop, signal }: DesktopSession,
  view: LiveView,
  choice: RuleChoice,
): Promise<Examination> {
  const read = (image: Image): ReturnType<typeof desktop.readText> =>
    desktop.readText(image, { languages: [], scale: view.scale }, signal);
  const { findings, ...rest } = await examine(view, view.windows[0].frontmost, choice, read);
  // Stripes are Seer's own drawing.
  const isOwn = ({ bounds }: Finding): boolean => !view.covers?.some((cover) => containsPoint(cover, centre(bounds)));
  return { ...rest, findings: findings.filter(isOwn) };
}

/** Undefined unless a keyboard rule is chosen. It moves the app's focus, so all else must have been seen. */
export async function keyboardTrialOf(
  session: AppSession,
  view: LiveView,
  choice: RuleChoice,
): Promise<KeyboardTrial | undefined> {
  if (!choice.rules.some(isKeyboardRule)) return undefined;
  return (await import('../keyboard/try-keyboard.ts')).tryKeyboard(session, view, choice);
}

/** Saves a picture with the stops numbered, if there are any. */
export async function focusReport(
  stops: FocusStop[],
  image: Image,
  scale: number,
  path: string,
): Promise<Pick<AuditReport, 'focus_order' | 'focus_picture'>> {
  if (stops.length === 0) return { focus_order: stops };
  writeAtomic(path, await (await import('../keyboard/try-keyboard.ts')).drawStops(image, stops, scale));
  return { focus_order: stops, focus_picture: path };
}

function lackIn(trial: KeyboardTrial | undefined): Examination['lack'] {
  const [first] = trial?.rules_not_run ?? [];
  return (
    first && {
      message: `the focus could not be followed through the whole view: ${first.reason}`,
      nextAction: 'Remove that obstacle, or leave out --keyboard for this screen.',
    }
  );
}

export interface Circumstances {
  /** How it is not the view that was asked for. */
  unlike?: { message: string; nextAction: string };
  /** What came and went on the way to it. */
  story?: Story;
}

/** Audits a view, and saves the pictures of the findings in `folder`. */
export async function auditView(
  session: AppSession,
  view: LiveView,
  choice: RuleChoice,
  folder: string,
  { unlike, story }: Circumstances = {},
): Promise<Audited> {
  const { scale, picture } = view;
  const atRest = await examineView(session, view, choice);
  const crops: Map<Finding, Buffer | undefined> = story ? await passingIn(story, view, choice) : new Map();
  const trial = await keyboardTrialOf(session, view, choice);
  for (const { closeUp, ...finding } of trial?.findings ?? [])
    crops.set(finding, closeUp && (await encodePng(closeUp)));
  const found = [...atRest.findings, ...crops.keys()].sort(errorsFirst);
  const lack = atRest.lack ?? lackIn(trial) ?? unlike;
  const notes = trial?.notes ?? [];
  const findings = await Promise.all(
    found.slice(0, MAX_FINDINGS).map(async (finding, index) => {
      const path = join(folder, `finding-${index + 1}.png`);
      writeAtomic(path, crops.get(finding) ?? (await cropAround(picture.image, finding.bounds, scale)));
      return { ...finding, crop: path };
    }),
  );
  const marked = findings.length > 0 ? join(folder, 'marked.png') : null;
  const marks = findings.map(({ bounds, severity }, index) => ({
    box: grow(bounds, 2),
    number: index + 1,
    colour: COLOURS[severity],
  }));
  if (marked) writeAtomic(marked, await encodePng(withMarks(picture.image, marks.reverse(), scale)));
  const report = {
    findings,
    findings_omitted: found.length - findings.length,
    rules_not_run: [...atRest.rules_not_run, ...(trial?.rules_not_run ?? [])],
    ...(trial && (await focusReport(trial.stops, picture.image, scale, join(folder, 'focus-order.png')))),
  };
  const errors = found.filter(({ severity }) => severity === 'error').length;
  if (errors === 0 && lack) {
    const unproven = new SeerError('insufficient_evidence', `the audit cannot pass: ${lack.message}`, lack);
    const { status, error, recovery } = errorEnvelope('audit', unproven);
    return { report, marked, notes, outcome: { status, summary: error.message, error, recovery } };
  }
  const counts = [
    errors > 0 && countOf(errors, 'error'),
    found.length > errors && countOf(found.length - errors, 'warning'),
  ]
    .filter(Boolean)
    .join(' and ');
  const summary = `The audit found ${counts || 'nothing'}${errors > 0 ? `: ${found[0]!.summary}` : ''}.`;
  return { report, marked, notes, outcome: { status: errors > 0 ? 'fail' : 'pass', summary } };
}

/** The findings in brief states, placed where their window lies in the view, each with a crop of that state. */
async function passingIn(
  { moments, footage }: Story,
  view: LiveView,
  choice: RuleChoice,
): Promise<Map<Finding, Buffer>> {
  const crops = new Map<Finding, Buffer>();
  for (const moment of moments)
    for (const finding of findingsInPassing(moment, choice)) {
      const { shot, place, happening } = moment;
      const stage = stageOf([shot])!;
      await footage.prepare([shot]);
      const layer = view.windows.findIndex(({ id }) => id === happening!.pane.id);
      const { x, y } = view.layers[Math.max(0, layer)]!.bounds;
      crops.set(
        { ...finding, bounds: translate(finding.bounds, x, y) },
        await cropAround(footage.draw(stage, shot), onStage(stage, place!), stage.scale),
      );
    }
  return crops;
}

/** A PNG of a finding, with a little of what is around it. */
export function cropAround(image: Image, bounds: Box, scale: number): Promise<Buffer> {
  return encodePng(crop(image, intersect(grow(bounds, Math.round(CROP_MARGIN_POINTS * scale)), boxOf(image))!));
}
