import { appendFileSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SeerError, systemCode } from '../../base/errors.ts';
import { randomHex } from '../../base/locations.ts';
import { PRIVATE_FOLDER_MODE } from '../../base/privacy.ts';
import { lastLines, requireInstalled, runProgram, startProgram } from '../../base/program.ts';
import { type Session, withCleanup } from '../../base/session.ts';
import { shellCommand } from '../../base/shell.ts';
import type { NoticeProcesses } from '../common/backend.ts';
import { PS_TABLE } from '../processes/tables.ts';
import { SWEEP_SECONDS, withLastWill } from '../processes/watchdog.ts';
import { identityOf } from './launch.ts';
import { nullIfBroken, quickly, runScript, SYSTEM_PATH_HINT } from './osascript.ts';
import { type RawApp, refuseAgentSandbox } from './windows.ts';

/** `defaults` would take anything else for a flag, a path or the global domain. */
const DOMAIN = /^(?![-.~]|NSGlobalDomain$)[^/\n]+$/;
const EXPORT = 'defaults export "$1" - >"$0/$1.part" && [ -s "$0/$1.part" ] && mv "$0/$1.part" "$0/$1.plist"; true';

// $1 is a run's folder. It holds a copy of each domain, empty for one that was not there, and lists the app's in "own".
// Importing merges, so a domain is deleted first. Only a copy that could not be put back stays.
const RESTORE = `while IFS= read -r domain; do
  copy=$1/$domain.plist
  defaults export "$domain" - | cmp -s - "$copy" && continue
  defaults delete "$domain"
  [ ! -s "$copy" ] || defaults import "$domain" "$copy" || cp "$copy" "$1-$domain.plist" || exit
done <"$1/own"
rm -rf "$1"`;

/**
 * cfprefsd keeps an app's preferences in the user's real home, whatever HOME says. So they are copied before the work, and
 * put back after it. Which app a wrapper starts shows only later, so then all are copied but Apple's, which are hundreds.
 */
export async function keepPreferences<T>(
  session: Session,
  command: string[],
  cacheIn: (home: string) => string,
  work: (notice: NoticeProcesses) => Promise<T>,
): Promise<T> {
  await refuseAgentSandbox(session);
  requireInstalled(session, 'defaults', SYSTEM_PATH_HINT);
  const home = await realHome(session);
  const folder = join(cacheIn(home), 'preferences', randomHex(16));
  const copyOf = (domain: string): string => join(folder, `${domain}.plist`);
  const hasContainer = (domain: string): boolean => existsSync(join(home, 'Library', 'Containers', domain));
  const earlier = namesIn(join(home, 'Library', 'Preferences')).flatMap((name) => /.*(?=\.plist$)/.exec(name) ?? []);
  const claimed = new Set<string>();
  const claim = (domain: string): void => {
    if (claimed.has(domain) || !DOMAIN.test(domain)) return;
    claimed.add(domain);
    // The disk, as a rule, ignores case.
    const wasThere = hasContainer(domain) || earlier.some((name) => name.toLowerCase() === domain.toLowerCase());
    if (!wasThere && !existsSync(copyOf(domain))) writeFileSync(copyOf(domain), '');
    if (existsSync(copyOf(domain))) appendFileSync(join(folder, 'own'), `${domain}\n`);
    else session.warn(`Seer could not copy the preferences of ${domain}, so what the app changes in them will stay`);
  };
  const known = new Set<number>();
  const notice: NoticeProcesses = async (all) => {
    const pids = [...all].filter((pid) => !known.has(pid));
    if (pids.length === 0) return;
    const answer = await runScript<{ apps: RawApp[] }>(session, 'apps', { pids }).catch(nullIfBroken);
    for (const { pid, bundleId, executable } of answer?.apps ?? []) {
      known.add(pid);
      claim(bundleId || executable || '');
    }
  };
  const restore = async (): Promise<void> => {
    const options = { stdio: 'ignore', detached: true } as const;
    await (await startProgram({ ...session, cwd: '/' }, '/bin/sh', ['-c', RESTORE, 'seer', folder], options)).exited;
    for (const domain of claimed) {
      const kept = [`${folder}-${domain}.plist`, copyOf(domain)].find((path) => existsSync(path));
      if (kept)
        session.warn(
          `The preferences could not be put back. Run: ${shellCommand(['defaults', 'import', domain, kept])}`,
        );
    }
  };
  // The app's own watchdog has ended it by then.
  return withLastWill(session, `sleep ${SWEEP_SECONDS + 1}\n${RESTORE}`, [folder], () =>
    withCleanup(session, restore, async () => {
      mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER_MODE });
      writeFileSync(join(folder, 'own'), '');
      const { name, isBundle } = await identityOf(session, command);
      // Reading a container's preferences can make macOS ask the user.
      const mayBeOwn = (domain: string): boolean =>
        (isBundle ? domain.startsWith(`${name}.`) : !domain.startsWith('com.apple.')) && !hasContainer(domain);
      const inherited = await inheritCopies(session, folder);
      const domains = [...new Set([name, ...earlier.filter(mayBeOwn)])].filter((domain) => DOMAIN.test(domain));
      await exportAll(
        session,
        domains.filter((domain) => !inherited.includes(domain)),
        folder,
      );
      await inheritCopies(session, folder);
      claim(name);
      return work(notice);
    }),
  );
}

/** Not HOME, which anyone may have set: a domain that seemed not to be there would be deleted. */
async function realHome(session: Session): Promise<string> {
  const { stdout, stderr } = await runProgram(session, 'id', ['-P'], { installHint: SYSTEM_PATH_HINT });
  const home = stdout.split(':').at(-2);
  if (home?.startsWith('/')) return home;
  throw new SeerError('subprocess_failed', `id cannot name your home folder: ${lastLines(stderr)}`);
}

/** A domain that fails has no copy. */
async function exportAll(session: Session, domains: string[], folder: string): Promise<void> {
  if (domains.length === 0) return;
  const args = ['-0', '-n', '1', '-P', '8', '/bin/sh', '-c', EXPORT, folder];
  await quickly(session, 'defaults', (limited) =>
    runProgram(limited, 'xargs', args, { input: domains.join('\0'), installHint: SYSTEM_PATH_HINT }),
  );
}

/** While another run has yet to put a domain back, its copy is the real one. A run lives as long as its watchdog. */
async function inheritCopies(session: Session, folder: string): Promise<string[]> {
  const others = namesIn(dirname(folder)).filter((name) => name !== basename(folder) && !name.includes('.'));
  const table = others.length > 0 ? await PS_TABLE.list(session) : [];
  const inherited: string[] = [];
  for (const other of others.filter((name) => table.some((entry) => entry.environment().includes(name)))) {
    unlessGone(() => {
      for (const domain of readFileSync(join(dirname(folder), other, 'own'), 'utf8')
        .split('\n')
        .filter(Boolean)) {
        copyFileSync(join(dirname(folder), other, `${domain}.plist`), join(folder, `${domain}.plist`));
        inherited.push(domain);
      }
    });
  }
  return inherited;
}

function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder)) ?? [];
}

function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
