import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { expectError, expectExit } from '../support/cli.ts';
import { MARKED, PLAIN, project } from './support.ts';

test('an earlier pass in --json-out does not outlive an error', async () => {
  const here = project({ 'a.png': PLAIN });
  expectExit(await here.seer(['compare', 'a.png', 'a.png', '--json-out', 'r.json']), 0);
  expectError(await here.seer(['compare', 'a.png', 'gone.png', '--json-out', 'r.json']), 'image_not_found');
  assert.equal(existsSync(here.path('r.json')), false);
  here.write('package.json', '{"name": "mine"}');
  expectError(await here.seer(['compare', 'a.png', 'a.png', '--json-out', 'package.json']), 'output_exists');
  assert.equal(String(here.read('package.json')), '{"name": "mine"}');
});

test('after a verify that could not read its image, approve takes no older one', async () => {
  const here = project({ baseline: PLAIN, 'now.png': MARKED });
  const approved = here.read('.seer/loop/baselines/home.png');
  expectExit(await here.verify(), 1);
  here.write('now.png', 'not a picture');
  expectExit(await here.verify(), 2);
  expectExit(await here.seer(['approve', 'home']), 2);
  assert.deepEqual(here.read('.seer/loop/baselines/home.png'), approved);
});
