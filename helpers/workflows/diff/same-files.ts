import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, relative, resolve } from 'node:path';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import { listOf } from '../../base/fields.ts';
import { groupBy } from '../../base/lists.ts';
import { isTaken, landingPath } from '../../base/paths.ts';
import { removeTree } from '../../base/remove-tree.ts';
import { quoted } from '../../base/words.ts';
import type { Builds } from './builds.ts';
import { contrast } from './differences.ts';
import type { Lookout } from './lookout.ts';
import { mirror } from './mirror.ts';
import { isSeen, joinMasks, masksOf, type Seen, type Shot } from './shot.ts';
import type { Trial } from './trial.ts';

/** Anything larger is no launcher script. */
const MAX_SCRIPT_BYTES = 65_536;
const RUNNABLE = 0o755;
/** With nothing in it that a shell would expand. */
const RELATIVE_PATH = /^[^/~$`*]+\/[^$`*]*$/;
const IMPORT = /^.*\b(import|from|require|use|source)\b.*$/gm;

/** Refuses a start that names the working tree's files outright, or that needs one which the copies lack. */
export async function refuseStrayPaths(builds: Builds, fields: CheckFields): Promise<void> {
  const values = Object.values(fields.env ?? {}).flatMap((value) => value.split(':'));
  for (const word of [...wordsOf(fields), ...values]) {
    const path = resolve(fields.cwd!, word);
    const isProgram = word === wordsOf(fields)[0] && RELATIVE_PATH.test(word) && (!fields.files || existsSync(path));
    const own = isProgram || existsSync(path) ? builds.pathIn('head', path) : undefined;
    if (!own) continue;
    if (word.startsWith('/') && existsSync(own))
      throw new SeerError('same_files', `the command names ${word}, so the base would run the working tree's files`, {
        nextAction: `Give it as a relative path: ${quoted(`./${relative(fields.cwd!, landingPath(path))}`, 200)}.`,
      });
    if (isProgram && !existsSync(own))
      throw new SeerError('prepare_failed', `${word} is not among the files that git knows, and nothing has built it`, {
        nextAction:
          'Build it on both sides with --prepare COMMAND. If it is a tool and no part of the app, give it to both with --copy PATH.',
      });
  }
}

/**
 * "Nothing changed" is false if both sides ran one program from elsewhere, such as an installed copy. So before that is
 * said, each command is started with the project's files emptied. One that shows the same then does not depend on them.
 */
export async function refuseSameFiles(lookout: Lookout, builds: Builds, trials: Trial[]): Promise<void> {
  const { root } = builds.project;
  const changed = builds.changedFiles;
  const seen = trials.filter(({ base }) => isSeen(base));
  for (const group of groupBy(seen, ({ ways: { base } }) => JSON.stringify([base.command, base.cwd]))) {
    const trial = group.sort((a, b) => (a.ways.base.steps?.length ?? 0) - (b.ways.base.steps?.length ?? 0))[0]!;
    const fields = trial.ways.base;
    const named = wordsOf(fields)
      .map((word) => relative(root, resolve(fields.cwd!, word)))
      .filter((file) => builds.ledgers.base.has(file) && !builds.copied.includes(file));
    const scripts = named.flatMap((file) => {
      const path = join(builds.stage.folderOf('base'), file);
      return existsSync(path) && statSync(path).isFile() && statSync(path).size <= MAX_SCRIPT_BYTES
        ? { file, text: readFileSync(path, 'utf8') }
        : [];
    });
    const refusal = (why: string, nextAction?: string): SeerError =>
      new SeerError(
        'same_files',
        `both sides ran the same program, so it says nothing that no screen changed: ${why}`,
        { nextAction },
      );
    if (named.some((file) => changed.includes(file)) && !scripts.some(({ text }) => text.includes(root))) continue;

    const about = ['without files', fields];
    const verdict = lookout.memory.fact<Need>(about) ?? (await needOf(lookout, builds, trial, named));
    lookout.memory.keepFact(about, verdict);
    if (verdict === 'other files') continue;
    if (verdict === 'nothing')
      throw refusal(`${quoted(listOf(fields.command).join(' '))} starts without any of the project's code`);
    for (const { file, text } of scripts) {
      if (text.includes(root))
        throw refusal(`${file} names the working tree, ${root}`, 'Let it find the project from its own place.');
      const imported = new Set(text.match(IMPORT)?.flatMap((line) => line.split(/\W+/)));
      const module = changed.find(
        (path) => path !== file && [...dirname(path).split('/'), parse(path).name].some((part) => imported.has(part)),
      );
      if (module)
        throw refusal(
          `${file} imports ${module}, yet starts when that is empty`,
          "Let it import the project's own code, and not an installed or linked copy; in Python, set PYTHONPATH to a relative path.",
        );
    }
  }
}

/** What of the project a command needs in order to show its screen. */
type Need = 'other files' | 'named files' | 'nothing';

async function needOf(
  { session, camera, loop }: Lookout,
  builds: Builds,
  trial: Trial,
  named: string[],
): Promise<Need> {
  const { stage, project, copied } = builds;
  const { name } = trial.screen;
  const fields = { ...trial.ways.base, audit: false };
  const bare = (): string => stage.folderOf('bare');
  removeTree(bare());
  const cwd = builds.pathIn('bare', fields.cwd!) ?? bare();
  mkdirSync(cwd, { recursive: true });
  mirror(
    { files: copied, pathOf: (file) => join(project.root, file), origin: project.root },
    bare(),
    new Map(),
    Date.now(),
  );
  for (const file of builds.ledgers.base.keys()) {
    const path = join(bare(), file);
    if (isTaken(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    if (named.includes(file)) copyFileSync(join(stage.folderOf('base'), file), path);
    // Were it missing, the app might fall back on an installed copy.
    else writeFileSync(path, '', { mode: RUNNABLE });
  }
  const base = trial.base as Seen;
  const shoot = (): Promise<Shot> =>
    camera.shoot('bare', name, fields, { like: base, masks: trial.unstable }).catch((error) =>
      // A program that was found on the project's own search path is gone.
      error.code === 'dependency_missing' ? { miss: 'error', reason: error.message } : Promise.reject(error),
    );
  const shot = await shoot();
  const masks = joinMasks(masksOf(fields), trial.unstable);
  if (
    !isSeen(shot) ||
    (await contrast(session, { name, fields, masks, loop }, base, shot)).judged.verdict.status !== 'pass'
  )
    return 'other files';
  // A program's own file cannot be emptied. A document can.
  for (const file of named) truncateSync(join(bare(), file));
  return named.length === 0 || isSeen(await shoot()) ? 'nothing' : 'named files';
}

/** The words of a command that may be paths. */
function wordsOf({ command }: CheckFields): string[] {
  const words = listOf(command).flatMap((word) => [word, ...(word.match(/"[^"]*"|'[^']*'|[^\s=;&|()<>]+/g) ?? [])]);
  return [...new Set(words.map((word) => word.replace(/^["']|["']$/g, '').replace(/^\$\{?(SEER_PROJECT|PWD)\}?/, '.')))]
    .filter((word) => word !== '' && !/[\0\n]/.test(word) && word.length < 255)
    .slice(typeof command === 'string' && /\s/.test(command) ? 1 : 0);
}
