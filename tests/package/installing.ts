import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectExit, run, tempDir } from '../support/cli.ts';

// npm needs the developer's certificates, and its scripts are not ours to measure.
export const env = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS, NODE_V8_COVERAGE: '' };

export async function succeed(cwd, program, ...args) {
  const result = await run(program, args, { cwd, env });
  assert.equal(result.code, 0, `${program} ${args.join(' ')}\n${result.stdout}\n${result.stderr}`);
  return result;
}

export async function install(source) {
  const cwd = tempDir();
  writeFileSync(join(cwd, 'package.json'), '{}');
  await succeed(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  const bin = (name, ...args) => run(join(cwd, 'node_modules/.bin', name), args, { cwd, env });
  return { cwd, bin };
}

export async function doesTheMainJob({ bin }) {
  const check = (text) => bin('seer', 'check', 'order', '--', 'zenity', '--info', '--text', text);
  expectExit(await check('Total 12.50'), 3);
  expectExit(await bin('seer', 'approve', 'order'), 0);
  expectExit(await check('Total 12.50'), 0);
  const failed = expectExit(await check('Total 12.80'), 1);
  assert.equal(failed.changes[0].summary, '"Total 12.50" now reads "Total 12.80"');
  return failed;
}
