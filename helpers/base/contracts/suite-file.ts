import { type Static, type TObject, Type } from 'typebox';
import { ANY_TEXT, BOX, CLOSED, Filled, FLAG, FRACTION, field, SECONDS, TEXT } from './fields.ts';
import type { ConditionEntry } from './steps.ts';
import { ConditionEntrySchema, STEPS } from './steps.ts';

export const compareFields = {
  ignore_rects: field<(string | number[])[]>(
    { type: 'array', items: BOX },
    'Areas to leave out, each "X,Y,W,H" in pixels',
  ),
  ignore_elements: field<string[]>({ type: 'array', items: TEXT }, 'Elements to leave out, each [ROLE:]NAME'),
  max_diff_percent: field<number>({ ...FRACTION, maximum: 100 }, 'Share of pixels that may differ (default 0)'),
  max_diff_pixels: field<number>({ type: 'integer', minimum: 0 }, 'Number of pixels that may differ'),
  color_threshold: field<number>(FRACTION, 'Forgive colour differences up to this'),
  ignore_antialiasing: field<boolean>(FLAG, 'Forgive pixels that look like anti-aliasing'),
  resize: field<boolean>(FLAG, "Resample the capture to the baseline's size"),
};

export type CompareFields = Static<TObject<typeof compareFields>>;

export const timingFields = {
  never: field<string[]>({ type: 'array', items: TEXT }, 'Texts that must not show at any moment'),
  max_response: field<number>({ type: 'integer', minimum: 1 }, 'Milliseconds within which each step must be answered'),
};

export const checkFields = {
  command: field<string | string[]>(
    {
      type: ['string', 'array'],
      pattern: '\\S',
      items: { type: 'string' },
      minItems: 1,
    },
    'Starts the app: a list of words, or one line for /bin/sh',
  ),
  app: field<string>(TEXT, 'An app that is already running'),
  title: field<string>(TEXT, 'Only a window whose title contains this'),
  cwd: field<string>(TEXT, "The command's folder, from this file's (default: this file's)"),
  env: field<Record<string, string>>(
    {
      type: 'object',
      additionalProperties: { type: 'string' },
    },
    "Added to the command's environment",
  ),
  headless: field<boolean>(FLAG, 'Linux: give the command a display of its own (default true)'),
  screen: field<string>(TEXT, 'Linux: the size of that display (default "1920x1200")'),
  clean: field<boolean>(FLAG, 'Start the command with a fresh home, and fixed fonts, theme, locale and time zone'),
  clock: field<string>(TEXT, 'Stop the app\'s clock at this time, such as "2030-01-15T10:00", or "real"'),
  text_scale: field<number>(
    { type: 'number', minimum: 1, maximum: 4 },
    "For clean or sandbox, on Linux: enlarge the app's text by this factor, such as 1.5",
  ),
  home: field<string>(TEXT, 'For clean or sandbox: a folder to copy into that home'),
  files: field<string>(TEXT, "A folder; each start gets a fresh copy of it as the command's working folder"),
  sandbox: field<boolean>(FLAG, 'Start the command clean, with no network or credentials, and the project read-only'),
  allow_network: field<boolean>(FLAG, 'For sandbox: let the app use the network'),
  allow_read: field<string[]>(
    { type: 'array', items: TEXT },
    'For sandbox: more folders or files that the app may read',
  ),
  allow_write: field<string[]>({ type: 'array', items: TEXT }, 'For sandbox: folders or files that the app may change'),
  window_size: field<string>(TEXT, 'Give the window this size first, such as "800x600"'),
  only_element: field<string>(TEXT, 'Check this one element, wherever it is'),
  steps: STEPS,
  wait_text: field<string>(TEXT, 'After the steps, wait until the window says this'),
  assert: field<ConditionEntry[]>({ type: 'array', items: ConditionEntrySchema }, 'What must hold after the capture'),
  ...timingFields,
  ...compareFields,
  audit: field<boolean>(FLAG, 'Also look for visual bugs that need no baseline'),
  keyboard: field<boolean>(FLAG, 'Also press Tab through the view, and look for what a keyboard cannot reach or see'),
  audit_rules: field<string[]>({ type: 'array', items: TEXT }, 'For audit and keyboard: only these rules'),
  audit_ignore: field<string[]>(
    { type: 'array', items: TEXT },
    'For audit and keyboard: findings to leave out, each RULE:SELECTOR',
  ),
  fail_on_warning: field<boolean>(FLAG, 'Fail a check that has warnings'),
  timeout: field<number>(SECONDS, 'Seconds for the window to open and settle, and for each step (default 30)'),
  stable_for: field<number>(SECONDS, 'Seconds that the picture must stay the same (default 1)'),
  interval: field<number>(SECONDS, 'Longest pause between samples, in seconds (default 0.25)'),
};
const Defaults = Type.Object(checkFields, {
  ...CLOSED,
  description: 'For every check. Lists and env are added to; other fields are replaced',
});
export type CheckFields = Static<typeof Defaults>;

const CheckEntry = Type.Object(
  {
    name: Type.String({ ...Filled, description: 'Names the baseline; a "/" makes a folder in baseline_dir' }),
    description: field<string>(ANY_TEXT, 'For readers of this file'),
    variants: field<boolean | string[]>(
      { type: ['boolean', 'array'], items: Filled },
      'The variants that it runs in; false for none (default: all)',
    ),
    ...checkFields,
  },
  CLOSED,
);

export const SuiteFileSchema = Type.Object(
  {
    $schema: field<string>(ANY_TEXT, 'For editors'),
    name: field<string>(TEXT, 'The title of reports'),
    baseline_dir: field<string>(TEXT, "The folder of baselines to commit, from this file's folder"),
    per_platform: field<boolean>(FLAG, 'Keep separate baselines for macOS and Linux'),
    prepare: field<string>(
      TEXT,
      "For diff: a line for /bin/sh that builds the app, run in this file's folder on both sides",
    ),
    copy: field<string[]>({ type: 'array', items: TEXT }, 'For diff: ignored files or folders that both sides need'),
    defaults: Type.Optional(Defaults),
    variants: field<Record<string, CheckFields>>(
      { type: 'object', propertyNames: Filled, additionalProperties: Type.Object(checkFields, CLOSED) },
      'Named sets of fields. Each check runs once in each, as NAME/VARIANT',
    ),
    checks: Type.Array(CheckEntry),
  },
  { ...CLOSED, $id: 'suite-file', title: 'seer.suite.json: the checks that seer suite runs' },
);
export type SuiteFile = Static<typeof SuiteFileSchema>;
