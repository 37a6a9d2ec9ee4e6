import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { rulesFor } from '../../helpers/desktop/common/sandbox.ts';
import { mountsFor } from '../../helpers/desktop/x11/sandbox-mounts.ts';
import { tempDir } from '../support/cli.ts';

const CHURN = `const fs = require('fs');
console.log();
for (const end = Date.now() + 3000; Date.now() < end; ) {
  fs.mkdirSync('desktop/bus', { recursive: true });
  fs.rmSync('desktop', { recursive: true });
}`;

test("a sandbox is planned although another program's hidden path comes and goes", async () => {
  const folder = realpathSync(tempDir());
  const grants = [
    { path: folder, access: 'write' },
    { path: join(folder, 'desktop/bus'), access: 'none' },
  ];
  const other = spawn(process.execPath, ['-e', CHURN], { cwd: folder });
  await once(other.stdout, 'data');
  try {
    for (let turn = 0; turn < 5000; turn++)
      assert.deepEqual(mountsFor(rulesFor(grants), grants, 'empty').slice(0, 3), ['--bind', folder, folder]);
  } finally {
    other.kill();
    await once(other, 'close');
  }
});
