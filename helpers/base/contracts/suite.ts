import { type Static, Type } from 'typebox';
import { Motion } from './capture.ts';
import {
  BoxSchema,
  Count,
  commandOutput,
  ErrorSchema,
  head,
  nullable,
  Passed,
  Path,
  RecoverySchema,
  Sha256,
  StatusSchema,
  Texts,
  UtcTime,
} from './common.ts';
import { FindingSchema, focusFields } from './finding.ts';
import { StepResults } from './steps.ts';
import { momentFields } from './timeline.ts';

export const AssertionOutcome = Type.Object({
  status: Type.Enum(['pass', 'fail', 'error']),
  summary: Type.String(),
  condition: Type.Object({}),
  found: Type.Optional(Type.Array(BoxSchema, { description: 'Where the picture shows what it found instead' })),
  warnings: Type.Optional(Texts),
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
});
export type AssertionOutcome = Static<typeof AssertionOutcome>;

const SuiteCheck = Type.Object({
  name: Type.String(),
  description: Type.Optional(Type.String()),
  variant: Type.Optional(Type.String({ description: 'The last part of the name, if that is a variant' })),
  status: StatusSchema,
  summary: Type.String(),
  run_id: nullable(Type.String({ description: 'A folder in runs/. Null if the check kept no run' })),
  elapsed_seconds: Type.Number({ minimum: 0 }),
  changes: Type.Optional(
    Type.Array(
      Type.Object({
        kind: Type.String(),
        summary: Type.String(),
        signature: Type.Optional(Type.String()),
        follows: Type.Optional(Count),
      }),
    ),
  ),
  conditions_changed: Type.Optional(Texts),
  pixels_changed: Type.Optional(Count),
  stored_masks: Type.Optional(Type.Array(Type.String(), { description: 'Masks that came only from the baseline' })),
  warnings: Type.Optional(Texts),
  fail_on_warning: Type.Optional(Type.Literal(true)),
  step_results: Type.Optional(StepResults),
  assertions: Type.Optional(Type.Array(AssertionOutcome)),
  timeline: Type.Optional(Type.Array(Type.Object(momentFields))),
  response_ms: Type.Optional(Count),
  unstable: Type.Optional(
    Type.Object(
      { varies: Texts, ignore_elements: Texts, ignore_rects: Texts },
      { description: 'With --repeat: what differed between runs, and the masks that would cure it' },
    ),
  ),
  motion: Type.Optional(Motion),
  findings: Type.Optional(Type.Array(FindingSchema)),
  focus_order: focusFields.focus_order,
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
  artifacts: Type.Optional(Type.Record(Type.String(), Path, { description: 'Files and folders in loop_dir' })),
});
export type SuiteCheck = Static<typeof SuiteCheck>;

const UnusedBaseline = Type.Object({ name: Type.String(), file: Path });
export type UnusedBaseline = Static<typeof UnusedBaseline>;

const Shard = Type.Object({
  index: Type.Integer({ minimum: 1 }),
  total: Type.Integer({ minimum: 1, maximum: 1000 }),
  suite_checks: Type.Integer({ minimum: 1, description: 'Checks in all shards together' }),
  suite_sha256: Sha256,
  inputs_sha256: Type.Optional(Type.String({ description: "Of the suite file, or of every shard's screenshots" })),
  seer_version: Type.Optional(Type.String()),
  build: Type.Optional(Type.String()),
  unused: Type.Array(UnusedBaseline, { description: 'Baselines that no shard uses, for merge to judge' }),
  allow_unused: Type.Boolean(),
});
export type Shard = Static<typeof Shard>;

const Result = Type.Object({
  schema_version: Type.Literal(1),
  operation: Type.Enum(['suite', 'merge']),
  status: StatusSchema,
  summary: Type.String(),
  title: Type.String(),
  started_at: UtcTime,
  elapsed_seconds: Type.Number({ minimum: 0 }),
  counts: Type.Object({ total: Count, pass: Count, fail: Count, needs_baseline: Count, error: Count }),
  checks: Type.Array(SuiteCheck),
  groups: Type.Optional(
    Type.Array(Type.Object({ summary: Type.String(), screens: Texts }), {
      description: 'One for each cause of a failed check, with the checks that show it',
    }),
  ),
  unused_baselines: Type.Array(Type.String(), { description: 'Names. Empty for a shard, and under --only' }),
  unused_baseline_files: Texts,
  allow_unused: Type.Boolean(),
  filtered: Type.Optional(
    Type.Boolean({ description: 'It ran with --only, so it does not know the unused baselines' }),
  ),
  notes: Texts,
  shard: nullable(Shard),
  missing_shards: Type.Optional(Type.Array(Type.Integer())),
  loop_dir: Path,
  artifacts: Type.Object({ result: Path, html: nullable(Path), junit: nullable(Path) }),
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
});
export type SuiteResult = Static<typeof Result>;

export const SuiteOutput = commandOutput('suite', 'seer suite and seer merge, and the file last-suite.json', Result);

const Init = Type.Object({ ...head('init', Passed), summary: Type.String(), written: Texts });
export type InitResult = Static<typeof Init>;
export const InitOutput = commandOutput('init', 'The files that seer init wrote', Init);
