import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { test } from 'node:test';
import { isInside } from '../../helpers/base/paths.ts';
import { onMac, QUICK, sampleCommand } from '../macos/support.ts';
import { expectError, expectExit, seer } from '../support/cli.ts';
import { folderWith } from './support.ts';

const standIn = (mac) => join(mac.env.PATH.split(delimiter)[0], 'sandbox-exec');
const kept = (mac, name) => readFileSync(`${standIn(mac)}.${name}`, 'utf8');

/** A model of the profile language: the last rule that names the operation, and has no filter or one that fits, wins. */
function decides(args) {
  const parameters = Object.fromEntries(
    args.flatMap((word, at) => (args[at - 1] === '-D' ? [word.split(/=(.*)/s, 2)] : [])),
  );
  const asJson = args[args.indexOf('-p') + 1].replace(/"[^"]*"|[()]|[^\s()]+/g, (token) =>
    token === '(' ? '[' : token === ')' ? '],' : token.startsWith('"') ? `${token},` : `"${token}",`,
  );
  const rules = JSON.parse(`[${asJson}]`.replace(/,\s*\]/g, ']'));
  const fits = (target, [kind, value]) => {
    const text = Array.isArray(value) ? (parameters[value[1]] ?? assert.fail(`no parameter ${value[1]}`)) : value;
    return kind === 'subpath' ? target.startsWith('/') && isInside(text, target) : text === target;
  };
  return (operation, target) =>
    rules.findLast(([, ...parts]) => {
      const names = parts.filter((part) => !Array.isArray(part));
      const filters = parts.filter(Array.isArray);
      const isNamed = names.some(
        (name) => name === 'default' || RegExp(`^${name.replace('*', '.*')}$`).test(operation),
      );
      return isNamed && (filters.length === 0 || filters.some((filter) => fits(target, filter)));
    })[0];
}

test("on macOS the app runs under a profile that opens only what it should, and paths never enter the profile's text", async () => {
  const mac = onMac();
  const name = 'a") (allow default) ("';
  const HOME = folderWith({ [`${name}/out/file`]: '' });
  const cwd = join(HOME, name);
  const flags = ['--sandbox', '--allow-write', 'out', ...QUICK];
  const result = await seer(['check', 'mac-sandbox', ...flags, '--', ...sampleCommand(mac)], {
    cwd,
    env: { ...mac.env, HOME, API_TOKEN: 'x' },
  });
  assert.equal(expectExit(result, 3).window.title, 'Order');
  assert.doesNotMatch(kept(mac, 'environment'), /API_TOKEN/);
  const decide = decides(kept(mac, 'arguments').split('\0'));
  const [, home] = /^HOME=(.*)/m.exec(kept(mac, 'environment'));
  const cases = [
    ['allow', 'file-read-data', '/System/Library'],
    ['allow', 'file-read-data', join(cwd, 'source')],
    ['allow', 'file-write-data', join(cwd, 'out/file')],
    ['allow', 'file-write-create', join(home, 'new')],
    ['deny', 'file-write-create', join(cwd, 'new')],
    ['deny', 'file-write-create', '/Applications/new'],
    ['deny', 'file-read-data', join(HOME, '.ssh/key')],
    ['deny', 'network-outbound', 'ip'],
    ['deny', 'network-outbound', join(HOME, 'agent.sock')],
    ['deny', 'mach-lookup', 'com.apple.SecurityServer'],
    ['deny', 'lsopen', ''],
  ];
  assert.deepEqual(
    cases.map(([, ...asked]) => [decide(...asked), ...asked]),
    cases,
  );
});

test('on macOS an app does not start where it would not be confined', async () => {
  const mac = onMac();
  writeFileSync(standIn(mac), '#!/bin/sh\necho "sandbox-exec: sandbox_apply: Operation not permitted" >&2; exit 71');
  const nested = expectError(await mac.seer('look', '--sandbox', '--', 'true'), 'sandbox_unavailable', /sandbox_apply/);
  assert.match(nested.recovery.next_action, /outside any other sandbox/);
  expectError(await mac.seer('look', '--sandbox', '--', 'open', '-a', 'Notes'), 'sandbox_unavailable', /launchd/);
});
