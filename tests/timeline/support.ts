import { join } from 'node:path';
import { ROOT } from '../support/cli.ts';
import { chromiumOn, PYTHON } from '../support/desktop.ts';

const app = (name) => join(ROOT, 'tests/timeline/apps', name);

export const FAULTY = {
  'GTK 3': () => [PYTHON, app('gtk.py'), '3'],
  'GTK 4': () => ['env', 'GSK_RENDERER=cairo', PYTHON, app('gtk.py'), '4'],
  Qt: () => [PYTHON, app('qt.py')],
  Chromium: () => chromiumOn(app('page.html')),
};
