import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { publishPage } from './page-picture.ts';

// Makes the manual's picture of the map, from the tests' app with a bug planted in it.

await withTempDir(openSession(), async (cwd) => {
  const command = ['/usr/bin/python3', 'workshop.py', 'raw'];
  await perform('explore', openSession({ cwd }), { command, cwd: packagePath('tests/apps'), html: 'map.html' });
  await publishPage(join(cwd, 'map.html'), 'map.png', { width: 1500, height: 1280 }, (page) =>
    page.waitForFunction('[...document.images].every((image) => image.naturalWidth > 0)'),
  );
});
