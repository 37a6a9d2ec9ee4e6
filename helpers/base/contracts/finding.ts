import { type Static, Type } from 'typebox';
import { BoxSchema, Count, nullable } from './common.ts';

/** The rules that look at one view. */
export const VIEW_RULES = [
  'text_clipped',
  'overlap',
  'outside_window',
  'low_contrast',
  'broken_text',
  'blank',
  'unnamed_control',
] as const;
export type ViewRule = (typeof VIEW_RULES)[number];

export const RULE_NAMES = [...VIEW_RULES, 'layout_jump'] as const;
export type RuleName = (typeof RULE_NAMES)[number];

export const FindingSchema = Type.Object({
  rule: Type.Enum(RULE_NAMES),
  severity: Type.Enum(['error', 'warning']),
  summary: Type.String(),
  element: nullable(Type.Object({ role: nullable(Type.String()), name: nullable(Type.String()) })),
  bounds: BoxSchema,
  crop: nullable(Type.String()),
});
export type Finding = Static<typeof FindingSchema>;

export const AuditReportSchema = Type.Object({
  findings: Type.Array(FindingSchema, { description: 'Errors first' }),
  findings_omitted: Count,
  rules_not_run: Type.Array(Type.Object({ rule: Type.Enum(RULE_NAMES), reason: Type.String() })),
});
export type AuditReport = Static<typeof AuditReportSchema>;
