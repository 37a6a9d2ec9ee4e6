import { type Static, Type } from 'typebox';
import { BoxSchema, Count, nullable } from './common.ts';
import { RULE_NAMES } from './rule-names.ts';

export const FindingSchema = Type.Object({
  rule: Type.Enum(RULE_NAMES),
  severity: Type.Enum(['error', 'warning']),
  summary: Type.String(),
  element: nullable(Type.Object({ role: nullable(Type.String()), name: nullable(Type.String()) })),
  bounds: BoxSchema,
  crop: nullable(Type.String()),
});
export type Finding = Static<typeof FindingSchema>;

const FocusStopSchema = Type.Object({
  role: nullable(Type.String()),
  name: nullable(Type.String()),
  bounds: nullable(BoxSchema),
  visible: nullable(Type.Boolean({ description: 'Whether the focus shows there' })),
});
export type FocusStop = Static<typeof FocusStopSchema>;

export const focusFields = {
  focus_order: Type.Optional(
    Type.Array(FocusStopSchema, { description: 'With keyboard: the stops that Tab goes through' }),
  ),
  focus_picture: Type.Optional(Type.String({ description: 'The picture with those stops numbered' })),
};

export const AuditReportSchema = Type.Object({
  findings: Type.Array(FindingSchema, { description: 'Errors first' }),
  findings_omitted: Count,
  rules_not_run: Type.Array(Type.Object({ rule: Type.Enum(RULE_NAMES), reason: Type.String() })),
  ...focusFields,
});
export type AuditReport = Static<typeof AuditReportSchema>;
