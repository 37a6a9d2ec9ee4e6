import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Element } from '../helpers/base/contracts/element.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { DEFAULT_MIN_CONFIDENCE } from '../helpers/core/assert/expectation.ts';
import { type Figure, runOnce, shareAtLeast } from './measure.ts';
import { openApp } from './screenshots.ts';
import { ACCOUNTS } from './seeded-accounts.ts';

const SHOWS_ITS_NAME = /^AX(StaticText|Cell|Tab|Link|CheckBox|RadioButton|Button|ToggleButton)$/;

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (cwd) => [await longList(cwd), ...(await ocrRecall(cwd))]);
}

function inspectCommand(id: string, source: string = 'ax'): string[] {
  return [launcherPath(), 'inspect', '--window-id', id, '--source', source, '--timeout', '60'];
}

async function longList(cwd: string): Promise<Figure> {
  const app = await openApp(['/usr/bin/python3', packagePath('tests/query/apps/gtk3.py'), 'list', 'List']);
  const { complete, elapsed_seconds } = JSON.parse(runOnce({ cwd, command: inspectCommand(app.id) }).stdout);
  app.close();
  return {
    what: '`inspect` of a 10,000-row list',
    measured: `${elapsed_seconds} s, ${complete ? 'complete' : 'marked incomplete'}`,
    target: 'within 30 s, incomplete',
    met: elapsed_seconds < 30 && !complete,
  };
}

async function ocrRecall(cwd: string): Promise<Figure[]> {
  const apps: Record<string, (dark: boolean) => string[]> = {
    'gtk3-widget-factory': () => ['gtk3-widget-factory'],
    'gtk4-widget-factory': () => ['env', 'GSK_RENDERER=cairo', 'gtk4-widget-factory'],
    zenity: () => ['zenity', '--forms', '--text=New address', '--add-entry=Full name', '--add-entry=Post code'],
    Qt: (dark) => ACCOUNTS.command('qt', { ...ACCOUNTS.base, dark }, cwd),
    Chromium: (dark) => ACCOUNTS.command('chromium', { ...ACCOUNTS.base, dark }, mkdtempSync(join(cwd, 'profile-'))),
  };
  const figures: Figure[] = [];
  const all = { found: 0, total: 0 };
  for (const [name, command] of Object.entries(apps)) {
    const sum = { found: 0, total: 0 };
    for (const [scale, dark] of [
      [1, false],
      [1, true],
      [2, false],
      [2, true],
    ] as const) {
      const env = { GDK_SCALE: `${scale}`, QT_SCALE_FACTOR: `${scale}`, GTK_THEME: dark ? 'Adwaita:dark' : 'Adwaita' };
      const app = await openApp(command(dark), env);
      const read = (source: string): Element[] =>
        JSON.parse(runOnce({ cwd, command: inspectCommand(app.id, source) }).stdout).elements;
      const [lines, labels] = [read('ocr'), visibleLabels(read('ax'))];
      app.close();
      const missed = labels.filter((label) => !isFound(label, lines));
      if (missed.length > 0)
        console.error(`missed in ${name} at ${scale}×${dark ? ', dark' : ''}: ${missed.join(' | ')}`);
      for (const tally of [sum, all]) {
        tally.found += labels.length - missed.length;
        tally.total += labels.length;
      }
    }
    figures.push(shareAtLeast(`OCR recall: ${name}`, sum.found, sum.total, null));
  }
  return [shareAtLeast('OCR recall: all apps, light and dark, 1× and 2×', all.found, all.total, 90), ...figures];
}

/** Each distinct one-line label once. The names of icon buttons count too, though no OCR can find them. */
function visibleLabels(elements: Element[]): string[] {
  const names = elements.flatMap(
    ({ role, name, bounds }) => (bounds && SHOWS_ITS_NAME.test(role ?? '') && name?.trim()) || [],
  );
  return [...new Set(names.filter((name) => !name.includes('\n')))];
}

/** The rule by which `assert --source ocr --text` passes, applied to one reading rather than one for each label. */
function isFound(label: string, lines: Element[]): boolean {
  return lines.some(({ value, confidence }) => String(value).includes(label) && confidence! >= DEFAULT_MIN_CONFIDENCE);
}
