import { type Static, Type } from 'typebox';
import {
  BoxArraySchema,
  BoxSchema,
  Count,
  commandOutput,
  head,
  nullable,
  Passed,
  PassedOrFailed,
  Sha256,
  SizeSchema,
  UtcTime,
  WindowId,
} from './common.ts';
import { ComparisonSchema } from './comparison.ts';
import { ElementSchema, LayersSchema } from './element.ts';

const Listed = Type.Object({
  window_id: WindowId,
  process: Type.String(),
  pid: nullable(Type.Integer()),
  index: Type.Integer({ minimum: 1 }),
  title: Type.String(),
  frontmost: Type.Boolean(),
  bounds: BoxSchema,
});
export type ListedWindow = Static<typeof Listed>;

const Windows = Type.Object({
  ...head('windows', Passed),
  partial: Type.Boolean(),
  processes_skipped: Count,
  windows_skipped: Count,
  windows: Type.Array(Listed),
});
export type WindowsResult = Static<typeof Windows>;
export const WindowsOutput = commandOutput('windows', 'seer windows', Windows);

export const DpiPair = nullable(Type.Array(Type.Number(), { minItems: 2, maxItems: 2 }));

export const SidecarSchema = Type.Object(
  {
    schema_version: Type.Literal(1),
    source: Type.Literal('seer.capture'),
    image_sha256: Sha256,
    capture_started_at: UtcTime,
    captured_at: UtcTime,
    window_id: nullable(WindowId),
    process: nullable(Type.String()),
    size: SizeSchema,
    dpi: DpiPair,
    rim: Type.Optional(
      Type.Array(BoxSchema, {
        maxItems: 1000,
        description: "The windows' edges, which comparisons leave out; on macOS",
      }),
    ),
  },
  { $id: 'sidecar', title: 'IMAGE.seer.json: where and when an image was captured' },
);
export type Sidecar = Static<typeof SidecarSchema>;

const ConditionsSchema = Type.Partial(
  Type.Object({
    platform: Type.String(),
    scale: Type.Number(),
    font: Type.String(),
    theme: Type.String(),
    locale: Type.String(),
    active: Type.Boolean(),
    clean: Type.Boolean(),
    sandbox: Type.Boolean(),
    text_scale: Type.Number(),
  }),
  { description: 'What shaped the pixels, as far as it is known' },
);
export type Conditions = Static<typeof ConditionsSchema>;

export const ElementsFileSchema = Type.Object(
  {
    schema_version: Type.Literal(1),
    source: Type.Literal('seer.elements'),
    image_sha256: Sha256,
    pixels_sha256: Type.Optional(Sha256),
    scale: Type.Number({ exclusiveMinimum: 0, description: 'Image pixels per window point' }),
    window_title: Type.String(),
    complete: Type.Boolean(),
    elements: Type.Array(ElementSchema, { maxItems: 5000 }),
    other_windows: Type.Optional(Type.Array(Type.Object({ title: Type.String(), size: SizeSchema }))),
    afterwards: Type.Optional(
      Type.Array(Type.String(), {
        description: 'If the text that was waited for went again: the texts that came then',
      }),
    ),
    conditions: Type.Optional(ConditionsSchema),
    only_element: Type.Optional(Type.String()),
    // In image pixels. Absent where only the window was looked at.
    layers: Type.Optional(LayersSchema),
  },
  { $id: 'elements', title: "IMAGE.elements.json: a window's elements at the time of a capture" },
);
export type ElementsFile = Static<typeof ElementsFileSchema>;

const Artifacts = Type.Object({
  current: Type.String(),
  metadata: Type.String(),
  elements: Type.Optional(Type.String()),
});
export type CaptureArtifacts = Static<typeof Artifacts>;

const Capture = Type.Object({
  ...head('capture', Passed),
  process: nullable(Type.String()),
  window_id: nullable(WindowId),
  artifacts: Artifacts,
  capture: SidecarSchema,
  left_out: Type.Optional(
    Type.Array(Type.Object({ window_id: WindowId, kind: Type.String(), title: Type.String(), bounds: BoxSchema }), {
      description: "The app's open popups and dialogs that the picture does not show",
    }),
  ),
});
export type CaptureResult = Static<typeof Capture>;
export const CaptureOutput = commandOutput('capture', 'seer capture, and capture-window --json', Capture);

export const Motion = Type.Object({
  regions: Type.Array(BoxSchema),
  resized: Type.Boolean(),
  suggested_flags: Type.Array(Type.String()),
  message: Type.String(),
});
export type MotionReport = Static<typeof Motion>;

export const StableWait = Type.Object({
  ...head('wait', PassedOrFailed),
  reason: Type.Enum(['stable', 'timeout']),
  window_id: WindowId,
  samples: Count,
  elapsed_seconds: Type.Number(),
  condition: Type.Object({
    stable_for: Type.Number(),
    interval: Type.Number(),
    timeout: Type.Number(),
    max_diff_percent: Type.Number(),
    ignore_rects: Type.Array(BoxArraySchema),
    ignore_elements: Type.Array(Type.String()),
    reference: Type.Literal('interval_anchor'),
  }),
  last_comparison: nullable(ComparisonSchema),
  artifacts: Type.Partial(Artifacts),
  capture: nullable(SidecarSchema),
  motion: nullable(Motion),
});
export type StableWaitResult = Static<typeof StableWait>;
