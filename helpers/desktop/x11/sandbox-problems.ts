import { existsSync, readFileSync } from 'node:fs';
import { findProgram, lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Problem } from '../common/desktop.ts';
import { missingPrograms } from '../common/packages.ts';

/** The part of the sandbox that a system may forbid. */
export const NAMESPACES: readonly string[] = ['--unshare-all', '--cap-drop', 'ALL', '--proc', '/proc', '--dev', '/dev'];

export async function sandboxProblems(session: Session): Promise<Problem[]> {
  const affects = '--sandbox';
  const bwrap = findProgram(session, 'bwrap');
  if (!bwrap) return missingPrograms(session, ['bwrap'], affects);
  const trial = ['--ro-bind', '/', '/', ...NAMESPACES, '/bin/sh', '-c', ':'];
  const { exitCode, stderr } = await runProgram({ ...session, cwd: '/' }, bwrap, trial);
  if (exitCode === 0) return [];
  const fix = `${permissionFix(bwrap)} (${lastLines(stderr, 1)})`;
  return [{ kind: 'permission', name: 'user namespaces', required: false, affects, fix }];
}

function permissionFix(bwrap: string): string {
  const setting = (name: string): string | undefined => {
    const path = `/proc/sys/${name.replace('.', '/')}`;
    return existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined;
  };
  if (['/.dockerenv', '/run/.containerenv'].some((path) => existsSync(path)))
    return 'Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined';
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1')
    return `Give bubblewrap an AppArmor profile: echo 'abi <abi/4.0>, profile bwrap "${bwrap}" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`;
  if (setting('kernel.unprivileged_userns_clone') === '0') return 'Run: sudo sysctl kernel.unprivileged_userns_clone=1';
  if (setting('user.max_user_namespaces') === '0') return 'Run: sudo sysctl user.max_user_namespaces=10000';
  return 'Run Seer outside any chroot or other sandbox, where it may make user namespaces';
}
