import { join } from 'node:path';
import { ROOT, run, tempDir } from '../support/cli.ts';
import { chromiumOn, PYTHON } from '../support/desktop.ts';

const gallery = (file) => join(ROOT, 'tests/matrix/galleries', file);
const python =
  (file, ...variables) =>
  (args) => [
    'env',
    'GSK_RENDERER=cairo',
    'QT_QUICK_BACKEND=software',
    ...variables,
    PYTHON,
    '-B',
    gallery(file),
    ...args,
  ];

let classes;
async function compiled() {
  const folder = tempDir();
  await run('javac', ['-d', folder, gallery('Gallery.java')]);
  return folder;
}

/** For each toolkit, the command that shows its gallery, given a mode and the controls. */
export const TOOLKITS = {
  'GTK 3': python('gtk.py', 'GTK_VERSION=3.0'),
  'GTK 4': python('gtk.py', 'GTK_VERSION=4.0'),
  libadwaita: python('adwaita.py'),
  'Qt widgets': python('qt.py'),
  'Qt Quick': python('quick.py'),
  wxWidgets: python('wxwidgets.py'),
  async Swing(args) {
    classes ??= compiled();
    return ['java', '-XX:TieredStopAtLevel=1', `-Duser.home=${tempDir()}`, '-cp', await classes, 'Gallery', ...args];
  },
  Chromium: (args) => [...chromiumOn(`${gallery('page.html')}#${args}`), '--enable-logging=stderr'],
  WebKitGTK: python('webkit.py'),
};
