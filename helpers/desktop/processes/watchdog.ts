import { startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import type { Family } from './family.ts';
import { stampOf } from './tables.ts';

/** A watchdog has killed a family this long after Seer's death. */
export const SWEEP_SECONDS = 2;

const endingFamily = (sweep: string): string => `for signal in TERM KILL; do
  [ -z "$2" ] || kill -s $signal -- "-$2"
  ${sweep}
  sleep ${SWEEP_SECONDS / 2}
done
[ -z "$3" ] || remove "$3"`;

/** Ends the family, and removes its folder, if this process is killed outright during the work. */
export function withWatchdog<T>(
  session: Session,
  { mark, group, folder, table }: Family,
  work: () => Promise<T>,
): Promise<T> {
  const args = [mark, String(group ?? ''), folder ?? '', stampOf(folder ?? mark)];
  return withLastWill(session, endingFamily(table.sweep), args, work);
}

/** Has a shell run the script if this process is killed outright during the work. The script may call `remove FOLDER`. */
export async function withLastWill<T>(
  session: Session,
  script: string,
  args: string[],
  work: () => Promise<T>,
): Promise<T> {
  return withCleanup(session, (await leaveLastWill(session, script, args)).revoke, work);
}

/** The same until it is revoked. Meanwhile it does not keep this process running. */
export async function leaveLastWill(
  session: Session,
  script: string,
  args: string[],
): Promise<{ revoke(): Promise<void> }> {
  // Our end of the pipe closes however we die. "done" means that we cleaned up ourselves.
  const whole = `read -r word; [ "$word" = done ] && exit
remove() { chmod -R u+rwX "$1"; rm -rf "$1"; }
${script}`;
  const { child, exited } = await startProgram(
    { ...session, cwd: '/' },
    '/bin/sh',
    ['-c', whole, 'seer-watchdog', ...args],
    { stdio: ['pipe', 'ignore', 'ignore'], detached: true },
  );
  child.unref();
  const revoke = async (): Promise<void> => {
    child.ref();
    child.stdin?.on('error', () => {}).end('done\n');
    await exited;
  };
  return { revoke };
}
