import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { fitForModel } from '../../helpers/frontends/mcp/model-picture.ts';
import { cleanEnv, eventually, expectExit, ROOT, run, SEER, seer, tempDir } from '../support/cli.ts';
import { BLUE, paint, pixelAt, RED, readPng, WHITE, writePng } from '../support/images.ts';
import { connect, expectRefusal, picturesIn } from './mcp-client.ts';

const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
const runRequest = (id, ...words) => request(id, 'tools/call', { name: 'seer_run', arguments: { arguments: words } });

/** Pipes the input in and closes stdin. Every line that comes back must be JSON-RPC. */
async function exchange(input, options) {
  const { code, stdout, stderr } = await seer(['mcp', '--here'], { input, ...options });
  assert.equal(code, 0);
  assert.doesNotMatch(stderr, /stopped by/);
  const replies = stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  for (const reply of replies.flat()) assert.equal(reply.jsonrpc, '2.0');
  return replies;
}

test('every request is answered, bad ones too, before a closed stdin ends the server', async () => {
  const lines = [
    `\ufeff${request(0, 'initialize', { protocolVersion: '2099-01-01' })}`,
    request('none', 'initialize'),
    '',
    request(undefined, 'notifications/initialized'),
    '{not json',
    '{"id":2}',
    'x'.repeat(5 * 1024 * 1024),
    request(3, 'no/such'),
    `[${request(4, 'ping')},${request(undefined, 'notifications/initialized')},${request(5, 'ping')}]`,
    runRequest(6, 'verify', '-', 'home'),
    runRequest(7, 'verify', '/dev/stdin', 'home'),
    request(8, 'ping'),
  ];
  const replies = await exchange(lines.join('\r\n'));
  const reply = (id) => replies.find((each) => each.id === id);
  assert.equal(replies.length, 10);
  assert.equal(reply(0).result.protocolVersion, '2025-06-18');
  assert.equal(reply('none').result.protocolVersion, '2025-06-18');
  assert.deepEqual(
    replies.filter((each) => each.id === null).map((each) => each.error.code),
    [-32700, -32600],
  );
  assert.deepEqual([reply(2).error.code, reply(3).error.code], [-32600, -32601]);
  assert.deepEqual(
    replies.find(Array.isArray).map((each) => each.id),
    [4, 5],
  );
  assert.equal(reply(6).result.structuredContent.error.code, 'upstream_failed');
  assert.equal(reply(7).result.structuredContent.error.code, 'filesystem_error');
  assert.deepEqual(reply(8).result, {});
});

for (const mode of ['auto', { pin: '2026-07-28' }]) {
  test(`the official client needs no handshake, in mode ${JSON.stringify(mode)}`, async (t) => {
    const open = async (command, ...args) => {
      const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
      await client.connect(new StdioClientTransport({ command, args, env: cleanEnv(), stderr: 'ignore' }));
      t.after(() => client.close());
      assert.equal(client.getNegotiatedProtocolVersion(), '2026-07-28');
      return client;
    };
    const root = tempDir();
    writePng(join(root, 'a.png'), paint(8, 8, RED));
    const client = await open(SEER, 'mcp', '--project-root', root);
    assert.equal(client.getServerVersion().name, 'seer');
    assert.equal((await client.listTools()).tools.length, 2);
    const reply = await client.callTool({ name: 'seer_run', arguments: { arguments: ['verify', 'a.png', 'home'] } });
    assert.deepEqual([reply.structuredContent.status, picturesIn(reply).length], ['needs_baseline', 1]);
    assert.deepEqual((await client.listen({ toolsListChanged: true })).honoredFilter, {});
    assert.ok((await (await open(join(ROOT, 'scripts/seen'), 'mcp')).listTools()).tools.length > 0);
  });
}

test('each request without a handshake is judged by itself', async () => {
  const meta = (protocolVersion, clientCapabilities) => ({
    _meta: {
      'io.modelcontextprotocol/protocolVersion': protocolVersion,
      'io.modelcontextprotocol/clientCapabilities': clientCapabilities,
    },
  });
  const requests = [
    ['tools/list', meta('2099-01-01', {})],
    ['tools/list', meta('2026-07-28')],
    ['server/discover', {}],
    ['ping', meta('2026-07-28', {})],
    ['tools/call', meta('2026-07-28', {})],
    ['tools/list', meta('2026-07-28', {})],
    ['tools/list', {}],
  ];
  const replies = await exchange(requests.map((each, id) => request(id, ...each)).join('\n'));
  replies.sort((a, b) => a.id - b.id);
  assert.deepEqual(
    replies.map(({ error, result }) => error?.code ?? Object.keys(result).join()),
    [-32022, -32602, -32602, -32601, -32602, 'tools,ttlMs,cacheScope,resultType,_meta', 'tools'],
  );
  assert.deepEqual(replies[0].error.data, { supported: ['2026-07-28'], requested: '2099-01-01' });
});

test('a request with ID 0 can be cancelled', async () => {
  const cancel = request(undefined, 'notifications/cancelled', { requestId: 0 });
  const replies = await exchange([runRequest(0, 'doctor'), cancel, request(1, 'ping')].join('\n'));
  assert.deepEqual(
    replies.map((reply) => reply.id),
    [1],
  );
});

test('damaged messages get JSON-RPC replies and never stop the server', async () => {
  const valid = request(1, 'tools/call', { name: 'seer_help', arguments: { command: 'wait' } });
  const damaged = fc
    .tuple(fc.nat(valid.length), fc.nat(12), fc.oneof(fc.string(), fc.json({ maxDepth: 1 })))
    .map(([at, cut, text]) => valid.slice(0, at) + text + valid.slice(at + cut));
  const replies = await exchange(
    [...fc.sample(damaged, { seed: 1, numRuns: 500 }), request('last', 'ping')].join('\n'),
  );
  assert.ok(replies.length > 450);
  assert.deepEqual(replies.find((reply) => reply.id === 'last').result, {});
});

test('a server that cannot start prints nothing on stdout', async () => {
  const unbuilt = tempDir();
  cpSync(join(ROOT, 'scripts/seer'), join(unbuilt, 'scripts/seer'));
  for (const [result, message] of [
    [await seer(['mcp']), /--project-root is required/],
    [await seer(['mcp', '--project-root', '.']), /absolute/],
    [await seer(['mcp', '--project-root', join(unbuilt, 'absent')]), /not a folder/],
    [await seer(['mcp', '--here', '--command-timeout', '0']), /--command-timeout/],
    [await run(join(unbuilt, 'scripts/seer'), ['mcp', '--here']), /not built/],
  ]) {
    assert.deepEqual([result.code, result.stdout], [2, '']);
    assert.match(result.stderr, message);
  }
});

test('tool input is checked, and help shows only what is offered', async (t) => {
  const { call } = await connect(t, tempDir());
  for (const input of [
    undefined,
    { arguments: [] },
    { arguments: 'windows' },
    { arguments: ['windows', 1] },
    { arguments: ['windows'], cwd: '/' },
    { arguments: Array(129).fill('windows') },
    { arguments: ['verify', 'x'.repeat(4097), 'a'] },
  ]) {
    expectRefusal(await call('seer_run', input), 'mcp_invalid_arguments', 'seer_run');
  }
  expectRefusal(await call('seer_help', { command: 'approve' }), 'mcp_invalid_arguments', 'seer_help');
  expectRefusal(await call('constructor', {}), 'mcp_unknown_tool', 'mcp');
  const list = await call('seer_help', {});
  assert.deepEqual(list.structuredContent, { command: '', help: list.content[0].text });
  assert.match(list.content[0].text, /^ {2}capture /m);
  assert.doesNotMatch(list.content[0].text, /type-into-app/);
  assert.doesNotMatch((await call('seer_help', { command: 'check' })).content[0].text, /-- COMMAND|--update-baseline/);
});

for (const [width, height, shown, scale] of [
  [3456, 2234, [1728, 1117], '0.5'],
  [2500, 1000, [2000, 800], '0.8'],
  [400, 9000, [89, 2000], '0.2222'],
]) {
  test(`a ${width}x${height} picture is shrunk for the model and kept whole on disk`, async (t) => {
    const root = tempDir();
    writePng(join(root, 'large.png'), paint(width, height, RED));
    const reply = await (await connect(t, root)).run(['verify', 'large.png', 'home']);
    assert.deepEqual(
      picturesIn(reply).map((image) => [image.width, image.height]),
      [shown],
    );
    assert.ok(reply.content[1].text.endsWith(`(scale ${scale}); the file is ${width}x${height}`));
    assert.equal(readPng(reply.structuredContent.current).height, height);
  });
}

test('a large picture is shown as it is now, and not as its baseline or the one before', async (t) => {
  const cwd = tempDir();
  const write = (colour) => writePng(join(cwd, 'large.png'), paint(2880, 200, WHITE, [0, 0, 40, 40, colour]));
  expectExit(await seer(['verify', write(WHITE), 'home', '--create-baseline'], { cwd }), 0);
  const server = await connect(t, cwd);
  for (const colour of [RED, BLUE]) {
    const [shown] = picturesIn(await server.run(['verify', write(colour), 'home']));
    assert.deepEqual([shown.width, pixelAt(shown, 19, 19), pixelAt(shown, 20, 20)], [1440, colour, WHITE]);
  }
});

test('a picture of noise is shrunk until it is light enough too', async () => {
  const noise = PNG.sync.write({ width: 300, height: 300, data: randomBytes(360_000) });
  const { block, scale } = await fitForModel(noise, 'noise', 50_000);
  assert.ok(Buffer.from(block.data, 'base64').length <= 50_000 && scale > 0.2);
});

test('a size mismatch is an error that still shows both pictures', async (t) => {
  const cwd = tempDir();
  writePng(join(cwd, 'a.png'), paint(8, 8, RED));
  writePng(join(cwd, 'b.png'), paint(8, 9, RED));
  expectExit(await seer(['verify', 'a.png', 'home', '--create-baseline'], { cwd }), 0);
  const reply = await (await connect(t, cwd)).run(['verify', 'b.png', 'home']);
  expectRefusal(reply, 'image_size_mismatch', 'verify');
  assert.equal(picturesIn(reply).length, 1);
});

test('an install that breaks under a running server never yields a pass', async (t) => {
  const copy = tempDir();
  mkdirSync(join(copy, 'scripts'));
  for (const part of ['dist', 'schemas', 'package.json', 'scripts/seer']) {
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  }
  const launcher = join(copy, 'scripts/seer');
  const server = await connect(t, copy, { launcher, flags: ['--command-timeout', '4'] });
  const original = readFileSync(launcher);
  const answer = (script) => {
    writeFileSync(launcher, `#!/bin/sh\n${script}\n`);
    return server.run(['windows']);
  };
  const result = (operation) => JSON.stringify({ schema_version: 1, operation, status: 'pass' });
  const print = (line) => `printf '%s\\n' '${line}'`;
  const reply = (stdout, exitCode = 0) => print(JSON.stringify({ stdout, exitCode, isSpent: true }));
  assert.equal((await answer(reply(result('windows')))).structuredContent.status, 'pass');
  const slowPictures = `${reply(result('windows'))}; sleep 5; ${print('[{"type":"text","text":"late"}]')}`;
  assert.equal((await answer(slowPictures)).content[1].text, 'late', 'pictures do not count against the time limit');
  for (const script of [
    'true',
    'echo []',
    'yes',
    'head -c 9000000 /dev/zero',
    print(result('windows')),
    reply(result('doctor')),
    reply(result('windows'), 1),
    reply(result('windows').repeat(2)),
  ]) {
    expectRefusal(await answer(script), 'mcp_invalid_output', 'seer_run');
  }

  expectRefusal(await answer("trap '' TERM; sleep 600 & echo $! > child; wait"), 'mcp_command_timeout');
  const state = async () =>
    (await run('ps', ['-o', 'state=', '-p', readFileSync(join(copy, 'child'), 'utf8').trim()])).stdout;
  await eventually(async () => /^Z?\s*$/.test(await state()), 'the grandchild to end');

  writeFileSync(launcher, original);
  rmSync(join(copy, 'dist/lib/boot.cjs'));
  expectRefusal(await server.run(['windows']), 'mcp_cli_unavailable', 'seer_run');
  rmSync(launcher);
  expectRefusal(await server.run(['windows']), 'mcp_cli_unavailable', 'seer_run');
});
