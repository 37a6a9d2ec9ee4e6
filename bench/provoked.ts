import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { openSession } from '../helpers/base/session.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { FIELD_APPS, type FieldApp } from './field-apps.ts';
import { type Figure, shareAtLeast } from './measure.ts';
import { PROVOKED, type Provoked, WITHOUT_TREE } from './provoked-changes.ts';

/** Says no more than that pixels differ, which they do. */
const VAGUE = /looks different$|is drawn differently$|differ faintly/;
/** These repeat the sizes of the two pictures, and the focus that the app reports. */
const MEASURED = /, from \d+x\d+ to \d+x\d+$|(gained|lost) the focus/;
const LEADING_ENTRIES = 3;

type Score = 'right' | 'vague' | 'false';

/** Scores the sentences for changes to real apps. With FIELD_DIR, captures that are there already are used again. */
export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (temporary) => {
    const root = process.env.FIELD_DIR ?? temporary;
    const scores: { app: string; score: Score }[] = [];
    for (const app of FIELD_APPS.filter(({ name }) => new RegExp(process.env.FIELD_ONLY ?? '').test(name)))
      for (const change of PROVOKED[app.name]!) {
        // A change that could not be made counts against the score.
        const score = await scoreOf(root, app, change).catch((error): Score => {
          console.error(`not made: ${error.message}`);
          return 'vague';
        });
        scores.push({ app: app.name, score });
      }
    const share = (
      what: string,
      among: (app: string) => boolean,
      isGood: (score: Score) => boolean,
      min: number,
    ): Figure => {
      const own = scores.filter(({ app }) => among(app));
      return shareAtLeast(what, own.filter(({ score }) => isGood(score)).length, own.length, min);
    };
    const isRight = (score: Score): boolean => score === 'right';
    return [
      share(
        'No false sentence',
        () => true,
        (score) => score !== 'false',
        100,
      ),
      share('Right, with a tree', (app) => !WITHOUT_TREE.includes(app), isRight, 90),
      share('Right, with none', (app) => WITHOUT_TREE.includes(app), isRight, 70),
    ];
  });
}

async function scoreOf(cwd: string, app: FieldApp, change: Provoked): Promise<Score> {
  const { label, at = [], right, also } = change;
  const baseline = await picture(cwd, app, `at ${at.at(-1) ?? 'start'}`, { at });
  const current = await picture(cwd, app, label, change);
  const result = await perform('compare', openSession({ cwd }), { baseline, current, ocr: true });
  const sentences = ('changes' in result ? (result.changes ?? []) : []).map(({ summary }) => summary);
  const unfounded = sentences.filter(
    (sentence) => ![VAGUE, MEASURED, right, also].some((pattern) => pattern?.test(sentence)),
  );
  const isNamed = sentences.slice(0, LEADING_ENTRIES).some((sentence) => right.test(sentence));
  const score = unfounded.length > 0 ? 'false' : isNamed ? 'right' : 'vague';
  if (score !== 'right')
    console.error(
      [
        `${score}: ${app.name}, ${label}`,
        ...sentences.map((text) => `${unfounded.includes(text) ? '?' : ' '} ${text}`),
      ].join('\n  '),
    );
  return score;
}

async function picture(root: string, app: FieldApp, label: string, change: Partial<Provoked>): Promise<string> {
  const { at = [], steps = [], env, shell = ':' } = change;
  const name = `${app.name}-${label.replace(/\W+/g, '-')}`;
  const path = join(root, 'pictures', `${name}.png`);
  if (existsSync(path)) return path;
  // Always the same folder, since apps show its name.
  const cwd = join(root, app.name);
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  execFileSync('sh', ['-c', app.prepare ?? ':'], { cwd });
  // Swing stands for the toolkits that give no tree.
  const check = {
    name,
    command: `unset JDK_JAVA_OPTIONS; ${shell}; exec ${app.command}`,
    cwd,
    env,
    steps: [...at, ...steps],
    ...app.fields,
  };
  const suite = { baseline_dir: 'pictures', defaults: { clean: true, timeout: 15 }, checks: [check] };
  writeFileSync(join(root, 'seer.suite.json'), JSON.stringify(suite));
  const session = openSession({ cwd: root });
  const [result] = (await perform('suite', session, { allow_unused: true })).checks;
  if (result!.status !== 'needs_baseline') throw new Error(`${name}: ${result!.summary}`);
  await perform('approve', session, { all: true });
  return path;
}
