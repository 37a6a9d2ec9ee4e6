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

/** The rules that judge a walk through the Tab order. */
export const KEYBOARD_RULES = ['keyboard_unreachable', 'focus_invisible', 'focus_trap', 'focus_order'] as const;
export type KeyboardRule = (typeof KEYBOARD_RULES)[number];

export const RULE_NAMES = [...VIEW_RULES, 'layout_jump', ...KEYBOARD_RULES] as const;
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
