import { type Static, Type } from 'typebox';
import { BoxSchema, Count, nullable, Path } from './common.ts';

export const momentFields = {
  kind: Type.Enum(['text', 'jump', 'flash', 'blank', 'window', 'animation', 'slow', 'freeze', 'step']),
  at_ms: Type.Integer({ minimum: 0, description: 'From the first input, or from the start of the app' }),
  duration_ms: Count,
  summary: Type.String(),
  noticeable: Type.Boolean({ description: 'A person would have noticed it' }),
  bounds: nullable(BoxSchema),
};

const TimelineEntry = Type.Object({
  ...momentFields,
  picture: Path,
});
export type TimelineEntry = Static<typeof TimelineEntry>;

export const TimingSchema = Type.Object({
  timeline: Type.Array(TimelineEntry, { description: 'What came and went, in order' }),
  timeline_omitted: Count,
  response_ms: nullable(Type.Integer({ minimum: 0, description: 'Of the slowest step that the app answered' })),
  shortest_state_ms: Type.Integer({ description: 'A state that was shorter than this may have gone unseen' }),
  video: Type.Optional(Path),
});
export type Timing = Static<typeof TimingSchema>;
