import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../helpers/base/contracts/finding.ts';
import type { AuditResult } from '../helpers/base/contracts/look.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { dependencyPath, launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { USUAL_TIMING } from '../helpers/operations/observe/patience.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { type Figure, medianMs, runOnce, shareAtLeast, type Timed } from './measure.ts';
import { COVERED, chromiumCommand, type Look, plantedBugs, plantedCommand, SOUND } from './planted.ts';
import { REAL_SCREENS } from './real-screens.ts';
import { openApp } from './screenshots.ts';

interface Bug {
  rule: string;
  words: string;
}

interface Screen {
  label: string;
  command: string[];
  bugs: Bug[];
}

const LOOKS: Look[] = (['gtk3', 'gtk4', 'qt', 'chromium'] as const).flatMap((toolkit) =>
  [false, true].flatMap((dark) => ([1, 2] as const).map((scale) => ({ toolkit, dark, scale }))),
);
const LIBRARY_BUGS: Bug[] = Object.entries({
  broken_text: ['undefined', '%d', 'rnson', 'Object'],
  low_contrast: ['Overdue', 'Reserve'],
  text_clipped: ['Harbourside', 'Erinnerung', 'Ausleihe'],
  overlap: ['Return'],
  outside_window: ['Print receipt'],
  unnamed_control: ['button at'],
}).flatMap(([rule, texts]) => texts.map((words) => ({ rule, words })));
const GREYS = ['#ddd', '#bbb', '#aaa', '#999', '#888', '#e66', '#6a6', '#69e'];

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (cwd) => [
    ...(await score(cwd, 'Planted bugs', plantedScreens(cwd))),
    ...(await score(cwd, 'Bugs of the app kept aside', libraryScreens())),
    await untouched(cwd),
    await againstAxe(cwd),
    await cost(cwd),
  ]);
}

function audit(cwd: string, command: string[], steps: string[] = []): Promise<AuditResult> {
  const home = mkdtempSync(join(cwd, 'home-'));
  const env = { HOME: home, XDG_CONFIG_HOME: home, GSK_RENDERER: 'cairo' };
  return perform('audit', openSession({ cwd }), { command, steps, env, headless: true });
}

function plantedScreens(cwd: string): Screen[] {
  return LOOKS.flatMap((look) =>
    [plantedBugs(look), ...(look.dark || look.scale === 2 ? [] : [[COVERED]])].map((bugs) => ({
      label: String(Object.values(look)),
      command: plantedCommand(look, [...SOUND, ...bugs.flatMap((bug) => bug.widgets)], mkdtempSync(join(cwd, 'page-'))),
      bugs,
    })),
  );
}

function libraryScreens(): Screen[] {
  return ['light', 'dark'].flatMap((theme) =>
    [1, 2].map((scale) => ({
      label: `library,${theme},${scale}`,
      command: ['env', `QT_SCALE_FACTOR=${scale}`, '/usr/bin/python3', packagePath('bench/library.py'), theme],
      bugs: LIBRARY_BUGS,
    })),
  );
}

async function score(cwd: string, what: string, screens: Screen[]): Promise<Figure[]> {
  const tells = (bug: Bug, { rule, summary }: Finding): boolean => rule === bug.rule && summary.includes(bug.words);
  let [total, found, alarms] = [0, 0, 0];
  for (const { label, command, bugs } of screens) {
    const { findings } = await audit(cwd, command);
    const missed = bugs.filter((bug) => !findings.some((finding) => tells(bug, finding)));
    const extra = findings.filter(
      (finding) => finding.severity === 'error' && !bugs.some((bug) => tells(bug, finding)),
    );
    for (const { rule, words } of missed) console.error(`${label}: missed ${rule} on "${words}"`);
    for (const { summary } of extra) console.error(`${label}: extra: ${summary}`);
    [total, found, alarms] = [total + bugs.length, found + bugs.length - missed.length, alarms + extra.length];
  }
  return [
    shareAtLeast(`${what}, found under the right rule and element`, found, total, 90),
    { what: 'Other errors on those screens', measured: String(alarms), target: '', met: null },
  ];
}

async function untouched(cwd: string): Promise<Figure> {
  let [screens, errors] = [0, 0];
  for (const [command, ...steps] of REAL_SCREENS) {
    const result = await audit(cwd, ['sh', '-c', `exec ${command}`], steps).catch(
      (error: Error) => void console.error(`${command}: ${error.message}`),
    );
    if (!result) continue;
    if (result.failed_step) console.error(`${command}: ${result.summary}`);
    else screens++;
    for (const { severity, summary } of result.findings.filter(({ rule }) => rule !== 'unnamed_control'))
      console.error(`${command} ${steps}: ${severity}: ${summary}`);
    errors += result.findings.filter(({ severity }) => severity === 'error').length;
  }
  return {
    what: 'Errors on untouched screens of real apps, each to be judged by eye',
    measured: `${errors} on ${screens} screens`,
    target: 'at most 1 false',
    met: errors <= 1 || null,
  };
}

async function againstAxe(cwd: string): Promise<Figure> {
  const folder = mkdtempSync(join(cwd, 'axe-'));
  const lines = GREYS.flatMap((colour) =>
    [12, 14, 18].map(
      (px) => `<p style="margin:2px;color:${colour};font-size:${px}px">Sample ${colour.slice(1)} at ${px}</p>`,
    ),
  );
  const page = `<!doctype html><title>Contrast</title><body style="font-family:sans-serif;background:#fff">${lines.join('')}`;
  const ask = `axe.run({ runOnly: ['color-contrast'] }).then(({ violations }) => { document.body.textContent = violations[0].nodes.map(({ html, any }) => html.replace(/<.*?>/g, '') + '=' + any[0].data.contrastRatio).join(';'); })`;
  writeFileSync(join(folder, 'axe.js'), `${readFileSync(dependencyPath('axe-core/axe.min.js'))};${ask}`);
  writeFileSync(join(folder, 'axe.html'), `${page}<script src="axe.js"></script>`);
  const flags = [
    '--headless',
    '--no-sandbox',
    '--disable-background-networking',
    '--virtual-time-budget=9000',
    '--dump-dom',
    `--user-data-dir=${folder}/axe`,
  ];
  const theirs = [
    ...runOnce({ command: ['chromium', ...flags, `file://${folder}/axe.html`] }).stdout.matchAll(
      /(Sample \w+ at \d+)=([\d.]+)/g,
    ),
  ];
  writeFileSync(join(folder, 'page.html'), page);
  const { findings } = await audit(cwd, chromiumCommand(folder, ['--window-size=500,700']));
  const agrees = ([, text, ratio]: RegExpExecArray): boolean => {
    const ours = Number(
      / is ([\d.]+):1/.exec(findings.find(({ summary }) => summary.includes(text!))?.summary ?? '')?.[1],
    );
    return Math.abs(ours - Number(ratio)) <= 0.1 * Number(ratio);
  };
  return shareAtLeast("Contrast within 10% of axe-core's", theirs.filter(agrees).length, theirs.length, 100);
}

async function cost(cwd: string): Promise<Figure> {
  const app = await openApp(['gtk3-widget-factory']);
  const timed = (name: string, ...flags: string[]): Timed => ({
    cwd,
    command: ['sh', '-c', '"$@" || [ $? = 1 ]', 'sh', launcherPath(), name, '--window-id', app.id, ...flags],
  });
  // The first page never comes to rest, and an audit would wait for that.
  runOnce(timed('act', 'click Page 2'));
  const ms = medianMs({ audit: timed('audit'), look: timed('look') });
  app.close();
  const extraMs = ms.audit - ms.look - 1000 * USUAL_TIMING.stable_for;
  return {
    what: '`audit` of gtk3-widget-factory: time more than `look`, beyond the settle time',
    measured: `${Math.round(extraMs)} ms (${Math.round(ms.audit)} against ${Math.round(ms.look)})`,
    target: 'at most 1000 ms',
    met: extraMs <= 1000,
  };
}
