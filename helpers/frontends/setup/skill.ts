import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type { StepResult } from '../../base/contracts/setup.ts';
import { writeAtomic } from '../../base/files.ts';
import { launcherPath, packagePath } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import type { Confirm } from './confirm.ts';

/** Read by the skill's scripts/seer, so that a copy of the skill finds the Seer that installed it. */
const LOCATION_FILE = 'scripts/.seer-location';

export interface SkillRequest {
  name: string;
  skillsFolder: string;
  recordLocation: boolean;
  confirm: Confirm;
}

/** Copies skills/NAME into a skills folder. Files that the user added there are left alone. */
export async function installSkill({ name, skillsFolder, recordLocation, confirm }: SkillRequest): Promise<StepResult> {
  const source = packagePath('skills', name);
  const target = join(skillsFolder, name);
  const detail = join(target, 'SKILL.md');
  if (existsSync(target) && realpathSync(target) === realpathSync(source))
    return { outcome: 'already current', detail };

  const files = new Map(skillFiles(source).map((file) => [file, readFileSync(join(source, file))]));
  if (recordLocation) files.set(LOCATION_FILE, Buffer.from(launcherPath()));
  const exists = (file: string): boolean => existsSync(join(target, file));
  const stale = [...files.keys()].filter(
    (file) => !exists(file) || !readFileSync(join(target, file)).equals(files.get(file)!),
  );
  if (stale.length === 0) return { outcome: 'already current', detail };

  const differing = stale.filter((file) => file !== LOCATION_FILE && exists(file));
  if (differing.length > 0 && !(await confirm(`${target} has a different ${differing.join(', ')}`))) {
    return { outcome: 'skipped', detail: `kept ${target}` };
  }
  // SKILL.md goes last, so that a harness never finds a skill whose scripts are missing.
  for (const file of stale.sort((a, b) => Number(a === 'SKILL.md') - Number(b === 'SKILL.md'))) {
    const content = files.get(file)!;
    writeAtomic(join(target, file), content);
    if (content.toString('latin1', 0, 2) === '#!') chmodSync(join(target, file), 0o755);
  }
  return { outcome: 'applied', detail };
}

/** An agent that reads both folders would list the skill twice, and one of them would never be updated. */
export function moveSkill(session: Session, from: string, to: string): void {
  if (!existsSync(join(from, 'SKILL.md'))) return;
  if (existsSync(to) || lstatSync(from).isSymbolicLink()) {
    if (!existsSync(to) || realpathSync(to) !== realpathSync(from))
      session.warn(`there is another copy of the skill in ${from}; remove it, or the agent lists both`);
    return;
  }
  // Not a rename, since the two may be on different disks.
  cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  rmSync(from, { recursive: true });
  session.note(`note: moved ${from} to ${to}`);
}

function skillFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => !/(^|\/)(\.|__pycache__)/.test(file) && statSync(join(folder, file)).isFile())
    .sort();
}
