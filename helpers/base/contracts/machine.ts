import { type Static, Type } from 'typebox';
import { commandOutput, head, nullable, Passed, SizeSchema } from './common.ts';

const Available = Type.Object({ available: Type.Boolean() });

const Doctor = Type.Object({
  ...head('doctor', Passed),
  frontmost_process: nullable(Type.String()),
  capabilities: Type.Object({
    platform: Type.Object({ available: Type.Boolean(), value: Type.String() }),
    window_query: Type.Object({ available: Type.Boolean(), authorized: Type.Boolean() }),
    screen_capture: Type.Object({ available: Type.Boolean(), permission: Type.Literal('checked_on_capture') }),
    image_diff: Available,
    video: Type.Object({ available: Type.Boolean(), required: Type.Literal(false) }),
    accessibility: Available,
    ocr: Available,
    private_desktop: Available,
    sandbox: Available,
  }),
  problems: Type.Array(
    Type.Object({
      kind: Type.Enum(['program', 'permission', 'service']),
      name: Type.String(),
      required: Type.Boolean(),
      affects: Type.String(),
      fix: Type.String(),
    }),
  ),
});
export type DoctorResult = Static<typeof Doctor>;
export const DoctorOutput = commandOutput('doctor', 'seer doctor', Doctor);

const Run = Type.Object({
  ...head('run', Passed),
  action: Type.Enum(['started', 'reused', 'stopped', 'not_running']),
  desktop: nullable(Type.Object({ size: SizeSchema, environment: Type.Record(Type.String(), Type.String()) })),
  app: nullable(Type.Object({ pid: Type.Integer(), log: Type.String(), window_id: nullable(Type.Integer()) })),
});
export type RunResult = Static<typeof Run>;
export const RunOutput = commandOutput('run', 'seer run --detach and --stop', Run);
