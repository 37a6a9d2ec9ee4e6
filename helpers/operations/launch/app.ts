import { join } from 'node:path';
import type { Exit } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { endFamily, type Family, familyMembers, newMark } from '../../desktop/processes/family.ts';
import { withWatchdog } from '../../desktop/processes/watchdog.ts';
import { backendOf } from '../../desktop/registry.ts';
import { type LoggedProgram, startLogged } from './logged-program.ts';
import type { Start } from './surroundings.ts';

/** A program that Seer started, with all that it starts in turn. */
export interface App {
  /** Its working folder, by the path that it knows it by. */
  cwd: string;
  pids(): Promise<Set<number>>;
  /** The start and the end of its output so far. */
  log(): Promise<Buffer>;
  /** How its command ended; undefined while that runs. A wrapper that exits with 0 may leave the app running. */
  exit(): Exit | undefined;
  /** Throws `app_exited` once nothing is left that could open a window. */
  assertRunning(): Promise<void>;
}

/** Starts the command, runs the work, then closes whatever the command started. */
export function withApp<T>(session: Session, start: Start, work: (app: App) => Promise<T>): Promise<T> {
  const family: Family = { mark: newMark(), table: backendOf(session).processes };
  let started: LoggedProgram | undefined;
  return withCleanup(
    session,
    () => endFamily(session, family).finally(() => started?.releaseLog()),
    async () => {
      const env = { ...start.env, [family.mark]: '1' };
      const there = { ...session, env: { ...session.env, ...env }, cwd: start.cwd };
      const prepared = await backendOf(session).prepareLaunch?.(there, start.command, family.mark);
      family.adopt = prepared?.adopt;
      const program = await startLogged(
        session,
        { ...start, env, command: prepared?.command ?? start.command },
        {
          installHint: "Check the app's command.",
          owner: family.mark,
          // That folder goes even after a kill, and the app sees only its home and files there.
          recordPath: start.sandbox && join(start.sandbox.folder, 'exit'),
        },
      );
      started = program;
      family.group = program.group;
      const pids = async (): Promise<Set<number>> => {
        const members = await familyMembers(session, family);
        await start.notice?.(members);
        return members;
      };
      const assertRunning = async (): Promise<void> => {
        const exit = program.exit();
        // A wrapper script may start the app and leave.
        if (exit && (exit.exitCode !== 0 || (await familyMembers(session, family)).size === 0))
          throw await program.exitError();
      };
      return withWatchdog(session, family, () =>
        work({
          cwd: program.cwd,
          pids,
          log: program.log,
          exit: program.exit,
          assertRunning,
        }),
      );
    },
  );
}
