import { join } from 'node:path';
import type { AuditReport, Finding } from '../../base/contracts/finding.ts';
import type { Recovery } from '../../base/envelope.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { type Box, boxOf, centre, containsPoint, grow, intersect, translate } from '../../base/geometry.ts';
import { countOf } from '../../base/words.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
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
import type { LiveView } from '../observe/watched.ts';
import type { Story } from '../timeline/story.ts';

const MAX_FINDINGS = 50;
const CROP_MARGIN_POINTS = 16;
const COLOURS: Record<Finding['severity'], Rgba> = { error: [220, 0, 40, 255], warning: [230, 140, 0, 255] };

export interface Audited {
  report: AuditReport;
  /** The picture with the findings marked, if there are any. */
  marked: string | null;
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

export interface Circumstances {
  /** How it is not the view that was asked for. */
  unlike?: { message: string; nextAction: string };
  /** What came and went on the way to it. */
  story?: Story;
}

/** Audits a view, and saves the pictures of the findings in `folder`. */
export async function auditView(
  session: DesktopSession,
  view: LiveView,
  choice: RuleChoice,
  folder: string,
  { unlike, story }: Circumstances = {},
): Promise<Audited> {
  const { scale, picture } = view;
  const { findings: atRest, rules_not_run, lack = unlike } = await examineView(session, view, choice);
  const passing = story ? await passingIn(story, view, choice) : new Map<Finding, Buffer>();
  const found = [...atRest, ...passing.keys()].sort(errorsFirst);
  const findings = await Promise.all(
    found.slice(0, MAX_FINDINGS).map(async (finding, index) => {
      const path = join(folder, `finding-${index + 1}.png`);
      writeAtomic(path, passing.get(finding) ?? (await cropAround(picture.image, finding.bounds, scale)));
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
  const report = { findings, findings_omitted: found.length - findings.length, rules_not_run };
  const errors = found.filter(({ severity }) => severity === 'error').length;
  if (errors === 0 && lack) {
    const unproven = new SeerError('insufficient_evidence', `the audit cannot pass: ${lack.message}`, lack);
    const { status, error, recovery } = errorEnvelope('audit', unproven);
    return { report, marked, outcome: { status, summary: error.message, error, recovery } };
  }
  const counts = [
    errors > 0 && countOf(errors, 'error'),
    found.length > errors && countOf(found.length - errors, 'warning'),
  ]
    .filter(Boolean)
    .join(' and ');
  const summary = `The audit found ${counts || 'nothing'}${errors > 0 ? `: ${found[0]!.summary}` : ''}.`;
  return { report, marked, outcome: { status: errors > 0 ? 'fail' : 'pass', summary } };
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
