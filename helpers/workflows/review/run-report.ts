import type { Alignment } from '../../base/contracts/verify.ts';
import type { Box } from '../../base/geometry.ts';
import { area, boxToArray, sizeOf } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { fields, list, number, text } from '../../base/loose.ts';
import type { Bundle } from '../../operations/evidence/bundle-read.ts';
import type { Mark, PageMask, Status } from './model.ts';

/** What the page uses of a report.json. Seer 0.9's have fewer fields, and no schema has checked them. */
export interface RunReport {
  runId: string;
  status: Status;
  errorCode: string | undefined;
  pixelsChanged: number | undefined;
  pixelsTotal: number | undefined;
  pixelsForgiven: number | undefined;
  maxDiffPercent: number | undefined;
  resized: boolean;
  baselineUpdated: boolean;
  window: string | undefined;
  profileNote: string | undefined;
  assertionsMet: string[];
  auditFoundNothing: boolean;
  rulesNotRun: string[];
  alignment: Alignment | undefined;
  changes: Mark[];
  changesOmitted: number;
  masks: PageMask[];
}

export function runReportOf({ manifest, report }: Bundle): RunReport {
  return {
    runId: manifest.run_id,
    status: report.status,
    errorCode: text(fields(report.error).code),
    pixelsChanged: number(report.pixels_changed),
    pixelsTotal: number(report.pixels_total),
    pixelsForgiven: number(report.pixels_forgiven),
    maxDiffPercent: number(fields(report.thresholds).max_diff_percent),
    resized: report.resized === true,
    baselineUpdated: report.baseline_updated === true,
    window: text(fields(report.window).title),
    profileNote: text(fields(report.color_profile_mismatch).message),
    assertionsMet: list(report.assertions)
      .map(fields)
      .flatMap(({ status, summary }) => (status === 'pass' && text(summary)?.replace(/^expected /, '')) || []),
    auditFoundNothing: Array.isArray(report.findings) && report.findings.length === 0 && !report.error,
    rulesNotRun: list(report.rules_not_run)
      .map(fields)
      .map(({ rule, reason }) => `${text(rule)} (${text(reason)})`),
    alignment: alignmentOf(report.alignment),
    changes: list(report.changes).map(changeOf),
    changesOmitted: number(report.changes_omitted) ?? 0,
    masks: masksOf(report),
  };
}

function alignmentOf(value: unknown): Alignment | undefined {
  const { size, baseline, current } = fields(value);
  const [old, now] = boxesOf([baseline, current].map((corner) => ({ ...fields(corner), ...fields(size) })));
  const isDrawable =
    old &&
    now &&
    area(old) <= LIMITS.imagePixels &&
    [old, now].flatMap(boxToArray).every((px) => Number.isInteger(px) && px >= 0);
  const withGap = (corner: Box, given: unknown): Alignment['baseline'] => {
    const [x, width] = ['x', 'width'].map((key) => Math.round(number(fields(fields(given).gap)[key]) ?? 0)) as [
      number,
      number,
    ];
    return x > 0 && x < corner.width && width > 0 ? { ...corner, gap: { x, width } } : corner;
  };
  return isDrawable
    ? { size: sizeOf(old), baseline: withGap(old, baseline), current: withGap(now, current) }
    : undefined;
}

function changeOf(value: unknown): Mark {
  const { kind, summary, bounds, signature, follows } = fields(value);
  const boxes = boxesOf([bounds]).filter((box) => area(box) > 0);
  return {
    kind: text(kind) ?? '',
    summary: text(summary) ?? '',
    boxes,
    signature: text(signature),
    follows: number(follows),
  };
}

function masksOf(report: Record<string, unknown>): PageMask[] {
  const caret = fields(report.caret);
  const carets = caret.action === 'masked' ? [{ label: 'text caret', bounds: boxesOf(caret.bounds) }] : [];
  if (Array.isArray(report.masks)) {
    const masks = report.masks.map(fields);
    return [...masks.map((mask) => ({ label: text(mask.value) ?? '', bounds: boxesOf(mask.bounds) })), ...carets];
  }
  return list(fields(report.options).ignore_rects)
    .map((rect) => list(rect).map(number))
    .map(([x, y, width, height]) => ({
      label: [x, y, width, height].join(','),
      bounds: boxesOf([{ x, y, width, height }]),
    }));
}

export function boxesOf(value: unknown): Box[] {
  return list(value)
    .map(fields)
    .map(({ x, y, width, height }) => ({ x, y, width, height }))
    .filter((box): box is Box => Object.values(box).every(Number.isFinite));
}
