import type { Flag } from '../../terminal/command.ts';

export const WINDOW_CHOICE_FLAGS: Record<string, Flag> = {
  'window-id': { value: 'ID', help: 'the window, as "seer windows" lists it', mcp: true },
  app: { value: 'APP', help: 'a running app', mcp: true },
  title: { value: 'TEXT', help: 'only a window whose title contains this', mcp: true },
};
export const STEP_FLAG: Flag = {
  value: 'STEP',
  help: 'first do this, such as "menu File > Open"',
  repeatable: true,
  field: 'steps',
  mcp: 'input',
};
export const BRIEF_FLAG: Flag = { help: 'print a few lines for a model, in place of the JSON', mcp: true };
export const RULE_FLAGS = {
  rule: { value: 'RULE', help: 'audit only by this rule', repeatable: true, mcp: true },
  ignore: {
    value: 'RULE:SELECTOR',
    help: "leave out that rule's findings on these elements",
    repeatable: true,
    mcp: true,
  },
} satisfies Record<string, Flag>;
export const KEYBOARD_FLAG: Flag = {
  help: 'also press Tab through the view, and find what it cannot reach, show or leave',
  mcp: 'input',
};
export const AUDIT_FLAGS: Record<string, Flag> = {
  audit: { help: 'also look for visual bugs, in brief states too; an error among them fails', mcp: true },
  rule: { ...RULE_FLAGS.rule, field: 'audit_rules' },
  ignore: { ...RULE_FLAGS.ignore, field: 'audit_ignore' },
};
export const TIMELINE_FLAGS: Record<string, Flag> = {
  never: { value: 'TEXT', help: 'fail if this shows at any moment', repeatable: true, mcp: true },
  'max-response': { value: 'MS', help: 'fail if a step is not answered within this', mcp: true },
  video: { value: 'FILE', help: 'film the steps, as a .gif or .mp4', writes: true, mcp: true },
};
export const SANDBOX_FLAGS = {
  sandbox: { help: 'start the command clean, with no network or credentials, and the project read-only' },
  'allow-network': { help: 'with --sandbox, let the app use the network' },
  'allow-read': { value: 'PATH', help: 'with --sandbox, let the app read this too', repeatable: true },
  'allow-write': { value: 'PATH', help: 'with --sandbox, let the app change this', repeatable: true },
  home: { value: 'DIR', help: "copy this folder into a clean or sandboxed app's home" },
  files: { value: 'DIR', help: 'start the command in a fresh copy of this folder' },
} satisfies Record<string, Flag>;
export const LAUNCH_FLAGS: Record<string, Flag> = {
  clean: { help: 'start the command with a fresh home, and fixed fonts, theme and locale' },
  clock: { value: 'TIME', help: "stop the command's clock at this time, such as 2030-01-15T10:00" },
  'text-scale': { value: 'N', help: "with --clean or --sandbox, enlarge the app's text by this factor, such as 1.5" },
  ...SANDBOX_FLAGS,
  'window-size': { value: 'WxH', help: 'give the window this size first', mcp: 'input' },
};
