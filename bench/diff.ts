import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { openSession, type Session } from '../helpers/base/session.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { COPIED_APPS, type Commit, type CopiedApp } from './diff-commits.ts';
import { type Figure, ratioAtMost, shareAtLeast } from './measure.ts';

// Needs meld, zim, gaupol, diffuse and libglib2.0-bin.

/** DIFF_ONLY picks commits by a pattern over "APP: WHAT". DIFF_DIR keeps the copies and the comments. DIFF_UNTIMED runs no suite. */
const ONLY = new RegExp(process.env.DIFF_ONLY ?? '');
const IS_TIMED = process.env.DIFF_UNTIMED === undefined;
const MAX_COMMENT_BYTES = 4096;

interface Score {
  commit: Commit;
  isSilent: boolean;
  reported: number;
  right: number;
  /** Lines that no answer asked for. They are printed, to be read against their pictures. */
  others: number;
  bytes: number;
  /** With the base cached: the first call after the commit, the second, and the suite. */
  ms?: Record<'first' | 'second' | 'suite', number>;
}

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (temporary) => {
    const scores: Score[] = [];
    for (const app of COPIED_APPS) scores.push(...(await scoreApp(app, process.env.DIFF_DIR ?? temporary)));
    const sum = (count: (score: Score) => number, among: Score[] = scores): number =>
      among.reduce((total, score) => total + count(score), 0);
    const answers = sum(({ commit }) => commit.answers.length);
    const quiet = scores.filter(({ commit }) => commit.answers.length === 0);
    const visible = scores.filter((score) => !quiet.includes(score));
    const ratio = (what: string, call: 'first' | 'second', among: Score[]): Figure[] => {
      const timed = among.filter(({ ms }) => ms);
      const mean = (key: typeof call | 'suite'): number => sum(({ ms }) => ms![key], timed) / timed.length;
      return timed.length > 0 ? [ratioAtMost(what, mean(call), mean('suite'), 1.3)] : [];
    };
    const largest = Math.max(...scores.map(({ bytes }) => bytes));
    return [
      shareAtLeast(
        'Visible changes reported',
        sum(({ reported }) => reported),
        answers,
        100,
      ),
      shareAtLeast(
        'By a right sentence',
        sum(({ right }) => right),
        answers,
        90,
      ),
      { what: 'Other lines', measured: String(sum(({ others }) => others)), target: 'none false', met: null },
      shareAtLeast(
        'Invisible commits that report nothing',
        quiet.filter(({ isSilent }) => isSilent).length,
        quiet.length,
        100,
      ),
      {
        what: 'The largest comment',
        measured: `${largest} bytes`,
        target: 'under 4 KB',
        met: largest < MAX_COMMENT_BYTES,
      },
      ...ratio('Against the suite, with no change', 'first', quiet),
      ...ratio('With a change that is new', 'first', visible),
      ...ratio('With a change that an earlier call saw', 'second', visible),
    ];
  });
}

async function scoreApp({ name, copy, suite, commits }: CopiedApp, folder: string): Promise<Score[]> {
  const chosen = commits.filter(({ what }) => ONLY.test(`${name}: ${what}`));
  if (chosen.length === 0) return [];
  const cwd = join(folder, name);
  const sh = (line: string): unknown => execFileSync('sh', ['-ec', line], { cwd });
  const save = 'git add -A && git -c user.name=Bench -c user.email=bench@example.org commit -qm edit';
  const defaults = { clean: true, audit: true, ...suite.defaults };
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, '.gitignore'), '__pycache__\n.seer\n');
  writeFileSync(join(cwd, 'seer.suite.json'), JSON.stringify({ ...suite, defaults }));
  sh(`${copy}\ngit init -qb main && ${save}`);
  const session = openSession({ cwd, env: { ...process.env, SEER_CACHE_DIR: join(folder, 'cache') } });
  if (IS_TIMED) {
    await perform('suite', session, {});
    await perform('approve', session, { name: suite.checks.map((check) => check.name), despite_faults: true });
  }
  await perform('diff', session, { ref: 'main' });
  const scores: Score[] = [];
  for (const commit of chosen) {
    sh('git checkout -qB branch main');
    for (const [file, before, after] of commit.edits) {
      const text = readFileSync(join(cwd, file), 'utf8');
      if (!text.includes(before)) throw new Error(`${name}'s ${file} does not have ${JSON.stringify(before)}`);
      writeFileSync(
        join(cwd, file),
        text.replace(before, () => after),
      );
    }
    sh(save);
    console.error(`${name}: ${commit.what}`);
    scores.push(await scoreCommit(session, commit, join(folder, `${name}-${commits.indexOf(commit) + 1}.md`)));
  }
  return scores;
}

async function scoreCommit(session: Session, commit: Commit, markdown: string): Promise<Score> {
  const { status, groups, screens, effort } = await perform('diff', session, { ref: 'main', markdown });
  const linesFor = ([screen, right]: Commit['answers'][number]): typeof groups =>
    groups.filter(({ summary, screens: names }) => names.includes(screen) && right.test(summary));
  const right = commit.answers.flatMap(linesFor);
  for (const group of groups)
    console.error(`  ${right.includes(group) ? 'right' : 'other'}: ${group.summary} [${group.screens}]`);
  for (const screen of screens.filter((each) => each.status === 'not_compared'))
    console.error(`  ${screen.name}: ${screen.reason}`);
  // A suite that loses its way waits out its timeouts, which would flatter the diff.
  const isTimed = IS_TIMED && screens.every(({ reason, base_steps }) => !reason && !base_steps);
  return {
    commit,
    isSilent: status === 'pass',
    reported: commit.answers.filter(([screen]) => groups.some(({ screens: names }) => names.includes(screen))).length,
    right: commit.answers.filter((answer) => linesFor(answer).length > 0).length,
    others: groups.filter((group) => !right.includes(group)).length,
    bytes: statSync(markdown).size,
    ms: isTimed
      ? {
          first: 1000 * effort.seconds,
          suite: 1000 * (await perform('suite', session, {})).elapsed_seconds,
          second: 1000 * (await perform('diff', session, { ref: 'main' })).effort.seconds,
        }
      : undefined,
  };
}
