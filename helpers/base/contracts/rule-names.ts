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
