import { type Static, Type } from 'typebox';
import { DpiPair, Motion } from './capture.ts';
import {
  BoxSchema,
  Count,
  commandOutput,
  ErrorSchema,
  nullable,
  Path,
  RecoverySchema,
  Sha256,
  SizeSchema,
  StatusSchema,
  Texts,
  UtcTime,
} from './common.ts';
import {
  CaretSchema,
  ChangeSchema,
  ComparisonSchema,
  MetricsSchema,
  MismatchSchema,
  ProfileMismatchSchema,
  Thresholds,
} from './comparison.ts';
import { AuditReportSchema } from './finding.ts';
import { Engine } from './query.ts';
import { StepResults } from './steps.ts';
import { TimingSchema } from './timeline.ts';

const ComparisonOptions = Type.Object({ resize: Type.Boolean(), ignore_rects: Texts, max_diff_percent: Type.Number() });

const Mask = Type.Object({
  kind: Type.Enum(['rect', 'element', 'rim']),
  value: Type.String(),
  source: Type.Enum(['argument', 'baseline', 'capture']),
  bounds: Type.Array(BoxSchema),
});
export type MaskReport = Static<typeof Mask>;

export const StoredMasks = Type.Object({ ignore_rects: Texts, ignore_elements: Texts });
export type Masks = Static<typeof StoredMasks>;

const Corner = Type.Object({
  x: Count,
  y: Count,
  gap: Type.Optional(
    Type.Object(
      { x: Count, width: Count },
      { description: 'Room made at this x of the picture, to line its dialogs up' },
    ),
  ),
});
const AlignmentSchema = Type.Object(
  { size: SizeSchema, baseline: Corner, current: Corner },
  { description: 'Where two pictures with different popups or dialogs lie on the grid of changes, masks and the diff' },
);
export type Alignment = Static<typeof AlignmentSchema>;

const Explanation = {
  summary: Type.String({ description: 'The verdict and its main cause, in a sentence' }),
  changes: Type.Array(ChangeSchema),
  changes_omitted: Count,
  color_profile_mismatch: ProfileMismatchSchema,
  warnings: Type.Optional(Texts),
  alignment: Type.Optional(AlignmentSchema),
};

const Compare = Type.Object({ ...ComparisonSchema.properties, baseline: Path, current: Path, ...Explanation });
export type CompareResult = Static<typeof Compare>;
export const CompareOutput = commandOutput('compare', 'seer compare, the stateless form of loop-compare', Compare);

export const CheckedWindow = Type.Object({
  window_id: Type.Integer(),
  process: Type.String(),
  title: Type.String(),
  bounds: BoxSchema,
});

/** What only `check` knows. */
const CheckFacts = Type.Object({
  window: CheckedWindow,
  other_windows: Type.Array(CheckedWindow),
  elements: Type.Object({ count: Count, complete: Type.Boolean(), note: nullable(Type.String()), engine: Engine }),
  settle: Type.Object({ samples: Count, elapsed_seconds: Type.Number() }),
  caret: CaretSchema,
});
export type CheckFacts = Static<typeof CheckFacts>;

const SinceLast = Type.Object(
  { run_id: Type.String(), changes: Type.Array(ChangeSchema) },
  { description: "What differs from the name's previous run, approved or not" },
);
export type SinceLast = Static<typeof SinceLast>;

const Recorded = Type.Object({
  schema_version: Type.Literal(1),
  operation: Type.Enum(['verify', 'baseline_create', 'check']),
  status: StatusSchema,
  name: Type.String(),
  run_id: Type.String(),
  ...Explanation,
  error: Type.Optional(Type.Object({ ...ErrorSchema.properties, details: Type.Optional(MismatchSchema) })),
  recovery: Type.Optional(RecoverySchema),
  next_action: Type.Optional(Type.String()),
  ...Type.Partial(MetricsSchema).properties,
  ...Type.Partial(CheckFacts).properties,
  ...Type.Partial(AuditReportSchema).properties,
  ...Type.Partial(TimingSchema).properties,
  since_last: Type.Optional(SinceLast),
  step_results: Type.Optional(StepResults),
  fail_on_warning: Type.Optional(Type.Literal(true)),
  conditions_changed: Type.Optional(Texts),
  masks: Type.Array(Mask),
  tolerance: Type.Object({
    max_diff_pixels: Type.Optional(Count),
    ignore_antialiasing: Type.Boolean(),
    color_threshold: nullable(Type.Number()),
  }),
  baseline: Path,
  current: Path,
  diff_image: nullable(Path),
  thresholds: Thresholds,
  comparison_options: ComparisonOptions,
  baseline_updated: Type.Boolean(),
  baseline_created: Type.Optional(Path),
  legacy_baseline: Type.Optional(Path),
  size_evidence: Type.Optional(
    Type.Object({
      ...MismatchSchema.properties,
      baseline_capture_dpi: DpiPair,
      current_capture_dpi: DpiPair,
      resized: Type.Boolean(),
    }),
  ),
  artifacts: Type.Object({
    bundle: Path,
    baseline: nullable(Path),
    current: Path,
    diff: nullable(Path),
    size_comparison: Type.Optional(Path),
    app_log: Type.Optional(Path),
    bundle_report: Path,
    manifest: Path,
    report: Path,
    latest: nullable(Path),
    history: nullable(Path),
    legacy_diff: nullable(Path),
  }),
});
/** A result that has a run folder behind it. */
export type RecordedResult = Static<typeof Recorded>;

const NeedsBaseline = Type.Object({
  schema_version: Type.Literal(1),
  operation: Type.Literal('verify'),
  status: Type.Literal('needs_baseline'),
  name: Type.String(),
  summary: Type.String(),
  baseline: Path,
  current: Path,
  legacy_baseline: Type.Optional(Path),
  thresholds: Thresholds,
  next_action: Type.String(),
  recovery: RecoverySchema,
});
export type NeedsBaselineResult = Static<typeof NeedsBaseline>;

export const VerifyOutput = commandOutput('verify', 'seer verify', Recorded, NeedsBaseline);
export const LoopCompareOutput = commandOutput(
  'loop-compare',
  'loop-compare, in either form',
  Recorded,
  NeedsBaseline,
  Compare,
);

const Unmet = Type.Object({
  schema_version: Type.Literal(1),
  operation: Type.Literal('check'),
  status: Type.Literal('fail'),
  reason: Type.Literal('timeout'),
  name: Type.String(),
  summary: Type.String(),
  changes: Type.Array(ChangeSchema),
  ...Type.Partial(TimingSchema).properties,
  since_last: Type.Optional(SinceLast),
  step_results: Type.Optional(StepResults),
  motion: nullable(Motion),
  window: CheckedWindow,
  artifacts: Type.Object({ last_frame: Path, app_log: Type.Optional(Path) }),
});
/** The window never showed the awaited text or never settled, so nothing was compared. */
export type UnmetCheck = Static<typeof Unmet>;
export const CheckOutput = commandOutput('check', 'seer check', Recorded, Unmet);

export const ApprovalSchema = Type.Object(
  {
    schema_version: Type.Literal(1),
    source: Type.Literal('seer.approval'),
    image_sha256: Sha256,
    pixels_sha256: Type.Optional(Sha256),
    name: Type.String(),
    masks: StoredMasks,
  },
  { $id: 'approval', title: 'BASELINE.approval.json: the name and masks approved with a baseline' },
);
export type Approval = Static<typeof ApprovalSchema>;

const BundledImage = Type.Object({
  path: Path,
  sha256: Sha256,
  source_path: nullable(Type.String()),
  size: nullable(SizeSchema),
  capture_metadata: Type.Object({ status: Type.Enum(['verified', 'unknown']) }),
});

export const ManifestSchema = Type.Object(
  {
    schema_version: Type.Literal(1),
    run_id: Type.String(),
    created_at: UtcTime,
    operation: Type.Enum(['verify', 'baseline_create', 'check']),
    status: StatusSchema,
    files: Type.Record(Type.String(), Type.Object({ path: Path, sha256: Sha256, size_bytes: Count })),
    paths: Type.Record(Type.String(), Path),
    comparison_options: ComparisonOptions,
    images: Type.Object({ baseline: Type.Optional(BundledImage), current: BundledImage }),
    comparison: Type.Object({
      status: StatusSchema,
      error: Type.Optional(nullable(ErrorSchema)),
      metrics: Type.Object({}),
    }),
    replay: Type.Object({ working_directory: Type.Literal('.'), command: Texts, note: Type.String() }),
    // Absent from Seer 0.9's bundles.
    approval: Type.Optional(
      Type.Object({
        name: Type.String(),
        masks: StoredMasks,
        baseline_dir: nullable(
          Type.String({ description: 'Relative to the working directory where it lies inside it' }),
        ),
        platform: nullable(Type.String()),
        nested: Type.Boolean(),
        apart: Type.Optional(Type.Boolean({ description: "The file's name ends in a hash of the check's" })),
      }),
    ),
  },
  { $id: 'manifest', title: "A run's manifest.json" },
);
export type Manifest = Static<typeof ManifestSchema>;
