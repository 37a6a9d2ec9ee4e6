import { type Static, Type } from 'typebox';
import { Count, Texts } from './common.ts';
import { ANY_TEXT, Filled, FLAG, field, request, SECONDS, TEXT, TEXTS, WINDOW_ID } from './fields.ts';
import { conditionFields, STEPS } from './steps.ts';
import { checkFields, compareFields, timingFields } from './suite-file.ts';

const { ignore_rects, ignore_elements, max_diff_percent } = compareFields;
const { source, region, lang } = conditionFields;
const storeFields = { loop_dir: ANY_TEXT, baseline_dir: TEXT, per_platform: FLAG, no_stored_masks: FLAG };
const baselineFields = { ...storeFields, create_baseline: FLAG, update_baseline: FLAG, max_age: SECONDS };
const resultFields = { html: TEXT, junit: TEXT, allow_unused: FLAG, loop_dir: ANY_TEXT };
const queryFields = { window_id: WINDOW_ID, app: TEXT, title: TEXT, timeout: SECONDS };

/** For the operations that take nothing. */
export const EmptyRequest = request('empty', {});
export type EmptyRequest = Record<never, never>;

export const CheckRequest = request('check', {
  name: Filled,
  window_id: WINDOW_ID,
  source,
  no_clean: FLAG,
  no_sandbox: FLAG,
  video: TEXT,
  ...checkFields,
  ...baselineFields,
});
export type CheckRequest = Static<typeof CheckRequest>;

export const VerifyRequest = request('verify', {
  image: Type.String(),
  name: Type.String(),
  no_explain: FLAG,
  ocr: FLAG,
  fail_on_warning: FLAG,
  ...compareFields,
  ...baselineFields,
});
export type VerifyRequest = Static<typeof VerifyRequest>;

export const CompareRequest = request('compare', {
  baseline: Type.String(),
  current: Type.String(),
  diff_out: TEXT,
  json_out: TEXT,
  ocr: FLAG,
  max_age: SECONDS,
  ...compareFields,
});
export type CompareRequest = Static<typeof CompareRequest>;

export const CaptureRequest = request('capture', {
  window_id: WINDOW_ID,
  process: TEXT,
  app: TEXT,
  title: TEXT,
  out: TEXT,
  elements: FLAG,
  popups: FLAG,
});
export type CaptureRequest = Static<typeof CaptureRequest>;

const { command, cwd, env, headless, screen, clean, clock, home, window_size } = checkFields;
const { sandbox, allow_network, allow_read, allow_write, files, text_scale } = checkFields;
const sandboxFields = { sandbox, allow_network, allow_read, allow_write, home, files };
const launchFields = { command, cwd, env, headless, screen, clean, clock, text_scale, ...sandboxFields, window_size };
export const LookRequest = request('look', {
  ...queryFields,
  ...launchFields,
  steps: STEPS,
  source,
  marks: FLAG,
  out: TEXT,
});
export type LookRequest = Static<typeof LookRequest>;

export const AuditRequest = request('audit', {
  ...queryFields,
  ...launchFields,
  steps: STEPS,
  keyboard: FLAG,
  rule: TEXTS,
  ignore: TEXTS,
});
export type AuditRequest = Static<typeof AuditRequest>;

const { audit, audit_rules, audit_ignore } = checkFields;
export const ActRequest = request('act', {
  ...queryFields,
  ...timingFields,
  ...{ audit, audit_rules, audit_ignore },
  steps: STEPS,
  out: TEXT,
  video: TEXT,
});
export type ActRequest = Static<typeof ActRequest>;

export const InspectRequest = request('inspect', { ...queryFields, source, region, lang });
export type InspectRequest = Static<typeof InspectRequest>;

export const AssertRequest = request('assert', { ...queryFields, ...conditionFields });
export type AssertRequest = Static<typeof AssertRequest>;

export const WaitRequest = request('wait', {
  ...AssertRequest.properties,
  ...{ stable: FLAG, interval: SECONDS, stable_for: SECONDS, out: TEXT, elements: FLAG },
  ...{ ignore_rects, ignore_elements, max_diff_percent },
});
export type WaitRequest = Static<typeof WaitRequest>;

export const TypeRequest = request('type-into-app', {
  ...{ app: TEXT, bundle_id: TEXT, window_id: WINDOW_ID, no_activate: FLAG, timeout_sec: SECONDS },
  ...{ click: ANY_TEXT, click_rel: ANY_TEXT, text: ANY_TEXT, enter: FLAG },
  delay_ms: field<number>({ type: 'number', minimum: 0 }),
  tabs: field<number>({ type: 'integer', minimum: 0, maximum: 1000 }),
});
export type TypeRequest = Static<typeof TypeRequest>;

export const SuiteRequest = request('suite', {
  ...{ file: ANY_TEXT, images: TEXT, only: TEXTS, shard: TEXT, keep_passed: FLAG, build: TEXT, fail_on_warning: FLAG },
  repeat: field<number>({ type: 'integer', minimum: 2, maximum: 1000 }),
  sandbox: FLAG,
  webp: FLAG,
  ocr: FLAG,
  jobs: field<number>({ type: 'integer', minimum: 1, maximum: 64 }),
  ...resultFields,
  ...storeFields,
  ...compareFields,
});
export type SuiteRequest = Static<typeof SuiteRequest>;

export const MergeRequest = request('merge', { shards: Type.Array(Type.String(), { minItems: 1 }), ...resultFields });
export type MergeRequest = Static<typeof MergeRequest>;

export const ApproveRequest = request('approve', {
  ...{ name: TEXTS, run: TEXTS, all: FLAG, despite_faults: FLAG, remove_unused: FLAG, from: TEXT },
  ...{ loop_dir: TEXT, baseline_dir: TEXT, per_platform: FLAG },
});
export type ApproveRequest = Static<typeof ApproveRequest>;

export const ReportRequest = request('report', { input: Type.String(), out: TEXT, export: TEXT, html: TEXT });
export type ReportRequest = Static<typeof ReportRequest>;

export const CleanRequest = request('clean', {
  keep: Type.Optional(Count),
  older_than: TEXT,
  dry_run: FLAG,
  loop_dir: TEXT,
});
export type CleanRequest = Static<typeof CleanRequest>;

export const RunRequest = request('run', {
  command: Type.Optional(Texts),
  size: ANY_TEXT,
  detach: FLAG,
  stop: FLAG,
  ...sandboxFields,
});
export type RunRequest = Static<typeof RunRequest>;

export const InitRequest = request('init', { command: Type.Optional(Texts) });
export type InitRequest = Static<typeof InitRequest>;

export const SelftestRequest = request('selftest', { typing: FLAG, save: TEXT });
export type SelftestRequest = Static<typeof SelftestRequest>;
