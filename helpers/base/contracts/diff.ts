import { type Static, Type } from 'typebox';
import { Count, commandOutput, ErrorSchema, head, nullable, Path, RecoverySchema, Texts } from './common.ts';
import { ChangeSchema } from './comparison.ts';
import { FLAG, field, request, SECONDS, TEXT, TEXTS } from './fields.ts';
import { STEPS } from './steps.ts';
import { checkFields } from './suite-file.ts';

const { command, cwd, env, screen, home, files, window_size, clock, timeout, wait_text, title } = checkFields;
const { sandbox, allow_network, allow_read, allow_write, ignore_elements, ignore_rects } = checkFields;

export const DiffRequest = request('diff', {
  ...{ ref: TEXT, base_dir: TEXT, prepare: TEXT, copy: TEXTS, fresh: FLAG },
  ...{ suite: TEXT, only: TEXTS, explore: FLAG, no_sandbox: FLAG, max_time: SECONDS, avoid: TEXTS },
  depth: field<number>({ type: 'integer', minimum: 1, maximum: 100 }),
  jobs: field<number>({ type: 'integer', minimum: 1, maximum: 64 }),
  ...{ command, cwd, env, screen, home, files, window_size, clock, timeout, wait_text, title, steps: STEPS },
  ...{ sandbox, allow_network, allow_read, allow_write, ignore_elements, ignore_rects },
  ...{ markdown: TEXT, picture_url: TEXT, html: TEXT },
});
export type DiffRequest = Static<typeof DiffRequest>;

const ScreenSchema = Type.Object({
  name: Type.String(),
  status: Type.Enum(['same', 'changed', 'added', 'removed', 'not_compared']),
  summary: Type.String(),
  reason: Type.Optional(Type.String({ description: 'Why it was not compared, or how one side did not reach it' })),
  steps: Type.Array(Type.String(), { description: 'The way to it, without any text that it types' }),
  base_steps: Type.Optional(Type.Array(Type.String(), { description: 'The way to it in the base, if that differs' })),
  changes: Type.Array(ChangeSchema),
  changes_omitted: Count,
  unstable: Type.Array(Type.String(), { description: 'What varies within one build, and so was set apart' }),
  warnings: Texts,
  artifacts: Type.Record(Type.String(), Path),
});
export type DiffScreen = Static<typeof ScreenSchema>;

const GroupSchema = Type.Object({
  kind: Type.Enum(['crash', 'assertion', 'finding', 'change', 'screen_added', 'screen_removed']),
  summary: Type.String(),
  screens: Texts,
  effects: Type.Array(Type.String(), { description: 'What follows from it on the first of them' }),
  crop: nullable(Type.String({ description: 'Before, then after; or the one picture that there is' })),
});
export type DiffGroup = Static<typeof GroupSchema>;

const Diff = Type.Object({
  ...head('diff', Type.Enum(['pass', 'fail', 'error'])),
  summary: Type.String(),
  base: Type.Object({ name: Type.String(), commit: nullable(Type.String()) }),
  counts: Type.Object({ total: Count, same: Count, changed: Count, added: Count, removed: Count, not_compared: Count }),
  groups: Type.Array(GroupSchema, { description: 'One for each cause. Faults come first' }),
  inherited: Type.Object({ crashes: Count, findings: Count }, { description: 'Faults that the base has too' }),
  screens: Type.Array(ScreenSchema),
  complete: Type.Boolean({ description: 'False if exploring left something untried' }),
  notes: Texts,
  effort: Type.Object({ base_starts: Count, head_starts: Count, seconds: Type.Number() }),
  artifacts: Type.Object({ folder: Path, markdown: nullable(Path), html: nullable(Path) }),
  error: Type.Optional(ErrorSchema),
  recovery: Type.Optional(RecoverySchema),
});
export type DiffResult = Static<typeof Diff>;
export const DiffOutput = commandOutput('diff', 'What a branch changed on screen', Diff);
