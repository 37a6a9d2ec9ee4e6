import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SuiteCheck } from '../helpers/base/contracts/suite.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { openSession } from '../helpers/base/session.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { FIELD_APPS } from './field-apps.ts';
import { type Figure, shareAtLeast } from './measure.ts';

// Needs mousepad, featherpad, featherpad-l10n, geany, galculator, gnome-text-editor, qt6ct, libreoffice-writer,
// libreoffice-gtk3, gitk, default-jdk, openjdk-17-demo and fltk1.3-games.

/** Unchanged rechecks, in all. FIELD_ONLY picks apps by a pattern. */
const RECHECKS = Number(process.env.FIELD_RECHECKS ?? 1000);
const APPS = FIELD_APPS.filter(({ name }) => new RegExp(process.env.FIELD_ONLY ?? '').test(name));

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (temporary) => {
    const cwd = process.env.FIELD_DIR ?? temporary;
    for (const { name, prepare = ':' } of APPS) {
      mkdirSync(join(cwd, name), { recursive: true });
      execFileSync('sh', ['-c', prepare], { cwd: join(cwd, name) });
    }
    const first = await runSuite(cwd, false);
    await perform('approve', openSession({ cwd }), { all: true });
    const reached = report('not reached', first, ({ status }) => status === 'needs_baseline');
    const isReached = ({ name }: SuiteCheck): boolean => reached.some((check) => check.name === name);
    const rechecks: SuiteCheck[] = [];
    while (reached.length > 0 && rechecks.length < RECHECKS)
      rechecks.push(...(await runSuite(cwd, false)).filter(isReached));
    const elsewhere = (await runSuite(cwd, false, otherUser(cwd))).filter(isReached);
    const provoked = (await runSuite(cwd, true)).filter(isReached);
    const passes = ({ status }: SuiteCheck): boolean => status === 'pass';
    // A step that could not be done is no catch.
    const isCaught = ({ status, changes = [] }: SuiteCheck): boolean => status !== 'pass' && changes.length > 0;
    return [
      shareAtLeast('Screens reached', reached.length, first.length, 100),
      shareAtLeast(
        'Unchanged rechecks that pass, with every core busy',
        report('failed unchanged', rechecks, passes).length,
        rechecks.length,
        100,
      ),
      shareAtLeast(
        "The same under another user's fonts, theme and locale",
        report('failed elsewhere', elsewhere, passes).length,
        elsewhere.length,
        100,
      ),
      shareAtLeast('Provoked changes caught', report('not caught', provoked, isCaught).length, provoked.length, 100),
    ];
  });
}

async function runSuite(cwd: string, provokes: boolean, env: NodeJS.ProcessEnv = {}): Promise<SuiteCheck[]> {
  const checks = APPS.flatMap(({ name, command, screens, fields }) =>
    Object.entries(screens).map(([screen, [steps, provoke]]) => ({
      name: `${name}/${screen}`,
      command: `exec ${command}`,
      cwd: name,
      ...fields,
      steps: provokes ? [...steps, provoke] : steps,
    })),
  );
  writeFileSync(join(cwd, 'seer.suite.json'), JSON.stringify({ defaults: { clean: true, timeout: 15 }, checks }));
  return (await perform('suite', openSession({ cwd, env: { ...process.env, ...env } }), { allow_unused: true })).checks;
}

function otherUser(cwd: string): NodeJS.ProcessEnv {
  const HOME = join(cwd, 'other-home');
  for (const folder of ['gtk-3.0', 'fontconfig']) mkdirSync(join(HOME, '.config', folder), { recursive: true });
  writeFileSync(join(HOME, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-font-name=Serif 14\n');
  writeFileSync(
    join(HOME, '.config/fontconfig/fonts.conf'),
    '<fontconfig><match><edit name="antialias"><bool>false</bool></edit></match></fontconfig>',
  );
  return {
    HOME,
    GTK_THEME: 'Adwaita:dark',
    QT_STYLE_OVERRIDE: 'Windows',
    LANG: 'de_DE.UTF-8',
    LANGUAGE: 'de',
    TZ: 'Asia/Tokyo',
  };
}

/** Returns the checks that are as they should be, and names the rest. */
function report(what: string, checks: SuiteCheck[], isRight: (check: SuiteCheck) => boolean): SuiteCheck[] {
  for (const { name, summary } of checks.filter((check) => !isRight(check)))
    console.error(`${what}: ${name}: ${summary}`);
  return checks.filter(isRight);
}
