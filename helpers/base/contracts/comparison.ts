import { type Static, Type } from 'typebox';
import { BoxArraySchema, BoxSchema, Count, head, nullable, PassedOrFailed, SizeSchema } from './common.ts';

export const DpiSchema = nullable(Type.Object({ x: Type.Number(), y: Type.Number() }));
export const Thresholds = Type.Object({ max_diff_percent: Type.Number() });

const ScaleFacts = Type.Object({
  coordinate_grid: Type.Literal('baseline'),
  size_match: Type.Boolean(),
  png_dpi_comparable: Type.Boolean(),
  dpi_mismatch: Type.Boolean(),
});

export const MismatchSchema = Type.Object({
  baseline_size: SizeSchema,
  current_size: SizeSchema,
  baseline_dpi: DpiSchema,
  current_dpi: DpiSchema,
  scale_evidence: ScaleFacts,
});
export type Mismatch = Static<typeof MismatchSchema>;

export const MetricsSchema = Type.Object({
  pixels_image_total: Count,
  pixels_excluded: Count,
  pixels_total: Count,
  pixels_changed: Count,
  pixels_forgiven: Type.Integer({ minimum: 0, description: 'Pixels that differ but fall within the opt-in tolerance' }),
  percent_changed: Type.Number(),
  avg_diff_percent: Type.Number(),
  size: SizeSchema,
  ...MismatchSchema.properties,
  scale_evidence: Type.Object({
    ...ScaleFacts.properties,
    resize_requested: Type.Boolean(),
    normalization_applied: Type.Boolean(),
  }),
  resized: Type.Boolean(),
  options: Type.Object({
    resize: Type.Boolean(),
    ignore_rects: Type.Array(BoxArraySchema),
    max_diff_percent: Type.Number(),
  }),
});
export type Metrics = Static<typeof MetricsSchema>;

export const ProfileMismatchSchema = nullable(
  Type.Object({ baseline: nullable(Type.String()), current: nullable(Type.String()), message: Type.String() }),
);
export type ProfileMismatch = Static<typeof ProfileMismatchSchema>;

export const ComparisonSchema = Type.Object({
  ...head('verify', PassedOrFailed),
  ...MetricsSchema.properties,
  thresholds: Thresholds,
  diff_image: nullable(Type.String()),
});
export type ComparisonResult = Static<typeof ComparisonSchema>;

const Described = Type.Union([Type.String(), Type.Number(), Type.Boolean(), Type.Null()]);

export const ChangeSchema = Type.Object({
  id: Type.Integer({ minimum: 1 }),
  kind: Type.Enum(['text', 'state', 'moved', 'resized', 'added', 'removed', 'appearance']),
  summary: Type.String(),
  bounds: BoxSchema,
  pixels_changed: Count,
  element: nullable(Type.Object({ role: nullable(Type.String()), name: nullable(Type.String()) })),
  before: Described,
  after: Described,
  offset: nullable(Type.Object({ dx: Type.Number(), dy: Type.Number() })),
  source: Type.Optional(Type.Literal('ocr', { description: 'Before and after were read from the pixels' })),
  signature: Type.Optional(Type.String({ description: 'The same for one cause, on whichever screen it shows' })),
  follows: Type.Optional(Type.Integer({ minimum: 1, description: 'The id of the change that this is an effect of' })),
  crop: nullable(Type.String({ description: 'A small picture of the place, before and after' })),
});
export type Change = Static<typeof ChangeSchema>;

export const CaretSchema = Type.Object({
  action: Type.Enum(['none', 'ignored_while_settling', 'masked']),
  bounds: Type.Array(BoxSchema),
  note: Type.String(),
});
export type CaretReport = Static<typeof CaretSchema>;
