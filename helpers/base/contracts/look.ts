import { type Static, Type } from 'typebox';
import { Count, commandOutput, ErrorSchema, head, nullable, RecoverySchema, Texts } from './common.ts';
import { ChangeSchema } from './comparison.ts';
import { AuditReportSchema } from './finding.ts';
import type { Step } from './steps.ts';
import { StepObjectSchema } from './steps.ts';
import { AssertionOutcome } from './suite.ts';
import { TimingSchema } from './timeline.ts';
import { CheckedWindow } from './verify.ts';

const Seen = {
  summary: Type.String(),
  window: nullable(CheckedWindow),
  outline: Type.String({ description: 'One indented line for each element that means something' }),
  settled: Type.Boolean({ description: 'False if the view was still changing' }),
  steps: Type.Array(Type.Unsafe<Step>(StepObjectSchema), {
    description: 'The steps that were done, as a suite file takes them',
  }),
  failed_step: Type.Optional(Type.Integer({ minimum: 1 })),
  notes: Texts,
  artifacts: Type.Object({ current: nullable(Type.String()) }),
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
};
const Outcome = Type.Enum(['pass', 'fail', 'error']);

const Look = Type.Object({ ...head('look', Outcome), ...Seen });
export type LookResult = Static<typeof Look>;
export const LookOutput = commandOutput('look', 'What an app shows, as a picture and an outline', Look);

const Act = Type.Object({
  ...head('act', Outcome),
  ...Seen,
  changes: Type.Array(ChangeSchema),
  changes_omitted: Count,
  ...TimingSchema.properties,
  assertions: Type.Optional(Type.Array(AssertionOutcome)),
  ...Type.Partial(AuditReportSchema).properties,
});
export type ActResult = Static<typeof Act>;
export const ActOutput = commandOutput('act', 'What some steps changed; the outline holds only what is new', Act);

const { outline: _, ...Audited } = Seen;
const Audit = Type.Object({
  ...head('audit', Outcome),
  ...Audited,
  ...AuditReportSchema.properties,
  artifacts: Type.Object({ current: Type.String(), marked: nullable(Type.String()) }),
});
export type AuditResult = Static<typeof Audit>;
export const AuditOutput = commandOutput('audit', 'The visual bugs that a view shows by itself', Audit);
