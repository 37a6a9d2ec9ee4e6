import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { shellQuote } from '../../helpers/base/shell.ts';
import { linesOf } from '../diff/support.ts';
import { project } from '../suite/support.ts';
import { expectExit, tempDir } from '../support/cli.ts';
import { onMac, sampleCommand } from './support.ts';

test('diff runs a ready folder and the working tree in turn, from the cache where macOS keeps those', async () => {
  const mac = onMac();
  const home = tempDir();
  const [base, here] = [project(), project({ env: { ...mac.env, HOME: home } })];
  const script = `exec ${sampleCommand(mac).map(shellQuote).join(' ')}`;
  base.write('app.sh', script);
  here.write('app.sh', script.replace('"label":"Total"', '"label":"Sum"'));
  here.write('seer.suite.json', {
    checks: [{ name: 'order', command: ['sh', 'app.sh'], stable_for: 0.05, timeout: 90 }],
  });
  const result = expectExit(await here.seer('diff', '--base-dir', base.cwd), 1);
  assert.deepEqual(linesOf(result), ['"Total" now reads "Sum" [order]']);
  assert.ok(existsSync(join(home, 'Library/Caches/Seer/diff')));
});
