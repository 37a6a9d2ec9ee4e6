import { type Static, Type } from 'typebox';
import { Count, commandOutput, ErrorSchema, head, nullable, RecoverySchema, Texts } from './common.ts';
import { FLAG, field, request, SECONDS, TEXT, TEXTS } from './fields.ts';
import { AuditReportSchema, FindingSchema, focusFields } from './finding.ts';
import type { Step } from './steps.ts';
import { STEPS, StepObjectSchema } from './steps.ts';
import { checkFields } from './suite-file.ts';

const { command, cwd, env, screen, home, files, window_size, clock, timeout } = checkFields;
const { allow_network, allow_read, allow_write, keyboard, text_scale } = checkFields;

export const ExploreRequest = request('explore', {
  ...{ command, cwd, env, screen, home, files, window_size, clock, timeout, allow_network, allow_read, allow_write },
  ...{ keyboard, text_scale },
  steps: STEPS,
  no_sandbox: FLAG,
  max_time: SECONDS,
  depth: field<number>({ type: 'integer', minimum: 1, maximum: 100 }),
  jobs: field<number>({ type: 'integer', minimum: 1, maximum: 64 }),
  avoid: TEXTS,
  ignore: TEXTS,
  suite: TEXT,
  html: TEXT,
});
export type ExploreRequest = Static<typeof ExploreRequest>;

const Steps = Type.Array(Type.Unsafe<Step>(StepObjectSchema), {
  description: 'From a fresh start, as a suite file takes them',
});

const ScreenSchema = Type.Object({
  name: Type.String({ description: 'The way to it, such as "edit/preferences/editor"' }),
  parent: nullable(Type.String({ description: 'The screen that it is reached from' })),
  kind: Type.Enum(['window', 'dialog', 'panel', 'menu']),
  title: Type.String(),
  steps: Steps,
  picture: Type.String(),
  findings: Type.Array(FindingSchema, { description: 'Those that no earlier screen has, errors first' }),
  rules_not_run: AuditReportSchema.properties.rules_not_run,
  ...focusFields,
});
export type ExploredScreen = Static<typeof ScreenSchema>;

const CrashSchema = Type.Object({
  kind: Type.Enum(['crash', 'freeze', 'traceback']),
  summary: Type.String(),
  steps: Steps,
  repeats: Type.Boolean({ description: 'These steps brought it about from a fresh start' }),
  log: Type.String({ description: "The end of the app's output" }),
});
export type Crash = Static<typeof CrashSchema>;

const RestraintSchema = Type.Enum([
  ...(['quits', 'external', 'window', 'chooser', 'avoided', 'disabled', 'alike'] as const),
  ...(['unsafe', 'unreachable', 'failed', 'depth', 'time'] as const),
]);
export type Restraint = Static<typeof RestraintSchema>;

const NotPressedSchema = Type.Object({
  screen: Type.String(),
  control: Type.String(),
  reason: RestraintSchema,
  detail: Type.Optional(Type.String()),
});
export type NotPressed = Static<typeof NotPressedSchema>;

const Explained = Type.Array(Type.Object({ name: Type.String(), reason: Type.String() }));
const SuiteChangesSchema = Type.Object({
  path: Type.String(),
  added: Texts,
  covered: Type.Array(Type.String(), { description: 'Screens that a check of the file reaches already' }),
  left_out: Explained,
  stale: Explained,
});
export type SuiteChanges = Static<typeof SuiteChangesSchema>;

const Explore = Type.Object({
  ...head('explore', Type.Enum(['pass', 'fail', 'error'])),
  summary: Type.String(),
  complete: Type.Boolean({ description: 'Nothing was left to try' }),
  screens: Type.Array(ScreenSchema),
  crashes: Type.Array(CrashSchema),
  not_pressed: Type.Array(NotPressedSchema),
  suite: Type.Optional(SuiteChangesSchema),
  effort: Type.Object({ presses: Count, starts: Count, seconds: Type.Number() }),
  notes: Texts,
  artifacts: Type.Object({ html: nullable(Type.String()) }),
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
});
export type ExploreResult = Static<typeof Explore>;
export const ExploreOutput = commandOutput(
  'explore',
  'The screens that an app has, and what is wrong on them',
  Explore,
);
