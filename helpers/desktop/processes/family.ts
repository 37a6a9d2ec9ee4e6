import { hasCode } from '../../base/errors.ts';
import { randomHex } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { isAliveInProc, signalProcess } from './facts.ts';
import type { ProcessEntry, ProcessTable } from './tables.ts';
import { stampOf } from './tables.ts';

export const MARK_PREFIX = 'SEER_OWNER_';
const GRACE_MS = 2000;
const POLL_MS = 15;

/** Processes that Seer started, and everything that they started in turn. */
export interface Family {
  /** An environment variable that members inherit; it finds those that detach, or that "open" hands to launchd. */
  mark: string;
  /** The process group that the first member leads, if it has its own. */
  group?: number;
  /** A private desktop's. Its programs are stamped with this, and others with the mark. */
  folder?: string;
  table: ProcessTable;
  /** Finds a member that shows neither mark nor group. */
  adopt?(table: ProcessEntry[]): number | undefined;
}

export function newMark(): string {
  return `${MARK_PREFIX}${randomHex(16)}`;
}

export async function familyMembers(
  session: Session,
  { mark, group, folder, table: source, adopt }: Family,
): Promise<Set<number>> {
  // Zombies have ended, and wait only for their parent.
  const table = (await source.list(session)).filter(({ state }) => state && !state.startsWith('Z'));
  const stamp = stampOf(folder ?? mark);
  const adopted = adopt?.(table);
  const founders = table.filter(
    (entry) =>
      entry.pid === adopted ||
      entry.group === group ||
      entry.hasStamp(stamp) ||
      entry.environment().includes(`${mark}=`),
  );
  const members = new Set(founders.map((entry) => entry.pid));
  // A command may stop the desktop it runs in; it must live to finish the job.
  members.delete(process.pid);
  for (const pid of members) {
    for (const entry of table) if (entry.parent === pid && entry.pid !== process.pid) members.add(entry.pid);
  }
  return members;
}

/** Asks every member to end, kills those that do not, and resolves once none is left. */
export async function endFamily(session: Session, family: Family): Promise<void> {
  const startMs = performance.now();
  const asked = new Set<number>();
  await poll({ timeoutMs: 3 * GRACE_MS, intervalMs: POLL_MS }, async () => {
    const found = await familyMembers(session, family).catch((error) =>
      hasCode(error, 'subprocess_failed', 'dependency_missing') ? wholeGroup(family) : Promise.reject(error),
    );
    // A member whose parent has ended may no longer be traceable, so earlier finds are kept.
    const members = [...found, ...[...asked].filter(isAliveInProc)];
    for (const pid of members) {
      if (performance.now() - startMs > GRACE_MS) signalProcess(pid, 'SIGKILL');
      // A stopped process handles nothing until it is resumed.
      else if (!asked.has(pid)) for (const signal of ['SIGTERM', 'SIGCONT'] as const) signalProcess(pid, signal);
      asked.add(pid);
    }
    return members.length === 0;
  });
}

/** Where processes cannot be listed, the group can still be signalled, by its negated ID. */
function wholeGroup({ group }: Family): number[] {
  return group !== undefined && signalProcess(-group, 0) ? [-group] : [];
}
