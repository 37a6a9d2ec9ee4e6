import { type Static, Type } from 'typebox';
import {
  BoxSchema,
  Count,
  commandOutput,
  ErrorSchema,
  head,
  nullable,
  RecoverySchema,
  SizeSchema,
  Texts,
} from './common.ts';
import { Filled, field, request, TEXT, TEXTS } from './fields.ts';
import { FindingSchema } from './finding.ts';
import { LookRequest } from './requests.ts';
import { type Step, StepObjectSchema } from './steps.ts';
import { compareFields } from './suite-file.ts';
import { CheckedWindow } from './verify.ts';

const { source: _source, marks: _marks, out: _out, ...visiting } = LookRequest.properties;
export const MatchRequest = request('match', {
  mockup: Filled,
  ...visiting,
  tolerance: field<number>({ type: 'number', minimum: 1, maximum: 100 }, 'In points; 4 by default'),
  scale: field<number>({ type: 'number', minimum: 0.5, maximum: 8 }, "The mock-up's pixels for each point"),
  frame: TEXT,
  ignore_rects: compareFields.ignore_rects,
  lang: TEXTS,
});
export type MatchRequest = Static<typeof MatchRequest>;

const Kind = Type.Enum([
  'window_size',
  'missing',
  'extra',
  'role',
  'text',
  'order',
  'colour',
  'size',
  'position',
  'style',
]);
export type DifferenceKind = Static<typeof Kind>;

const Match = Type.Object({
  ...head('match', Type.Enum(['pass', 'fail', 'error'])),
  summary: Type.String(),
  window: nullable(CheckedWindow),
  settled: Type.Boolean(),
  steps: Type.Array(Type.Unsafe<Step>(StepObjectSchema)),
  failed_step: Type.Optional(Type.Integer({ minimum: 1 })),
  mockup: Type.Object({
    path: Type.String(),
    kind: Type.Enum(['picture', 'wireframe']),
    scale: nullable(Type.Number({ description: "A picture's pixels for each point" })),
    size: nullable(Type.Object(SizeSchema.properties, { description: "Of a picture's window, in points" })),
  }),
  differences: Type.Array(
    Type.Object({
      kind: Kind,
      summary: Type.String(),
      element: FindingSchema.properties.element,
      bounds: nullable(Type.Object(BoxSchema.properties, { description: 'In the pixels of artifacts.current' })),
      mockup_bounds: nullable(Type.Object(BoxSchema.properties, { description: "In the mock-up's own pixels" })),
      crop: nullable(Type.String({ description: 'The place in the mock-up, and then in the app' })),
    }),
    { description: 'The most noticeable first' },
  ),
  differences_omitted: Count,
  paired: Type.Object({ texts: Count, shapes: Count }, { description: 'What was found on both sides' }),
  not_compared: Texts,
  notes: Texts,
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
  artifacts: Type.Object({ current: Type.String(), marked: nullable(Type.String()) }),
});
export type MatchResult = Static<typeof Match>;
export const MatchOutput = commandOutput('match', 'How a view differs from its mock-up or wireframe', Match);
