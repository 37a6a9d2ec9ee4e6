import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { PNG } from 'pngjs';
import { isAliveInProc, readProcessFile } from '../../helpers/desktop/processes/facts.ts';
import { cleanEnv, eventually, run, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';
import { DIALOG, expectOutput, SEEN, user } from './support.ts';

let desktop;
let me;
let dialog;

before(async () => {
  desktop = await startDesktop({ size: '640x480' });
  dialog = await desktop.launch(DIALOG);
  me = user(desktop.env);
});
after(() => desktop.stop());

/** The official client, which always asks for its newest version unless that is changed on the way out. */
async function connect(context, { env, home }, protocolVersion = '2025-06-18') {
  const transport = new StdioClientTransport({ command: SEEN, args: ['mcp'], cwd: home, env: cleanEnv(env) });
  const send = transport.send.bind(transport);
  transport.send = (message) =>
    send(message.method === 'initialize' ? { ...message, params: { ...message.params, protocolVersion } } : message);
  let agreed;
  transport.setProtocolVersion = (version) => {
    agreed = version;
  };
  const client = new Client({ name: 'test', version: '1' });
  context.after(() => client.close());
  await client.connect(transport);
  assert.equal(agreed, protocolVersion);
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert.ok(!isError, content[0].text);
    return content;
  };
  return { client, call, json: async (...args) => JSON.parse((await call(...args))[0].text) };
}

for (const version of ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25']) {
  test(`the official client lists and calls every tool under ${version}`, async (context) => {
    const { client, call, json } = await connect(context, me, version);
    assert.equal(client.getServerVersion().name, 'seen');
    assert.deepEqual(client.getServerCapabilities(), { tools: {} });
    assert.deepEqual(await client.ping(), {});
    assert.deepEqual(
      (await client.listTools()).tools.map(({ name }) => name),
      ['capture_screen', 'list_targets', 'start_watch', 'stop_watch', 'watch_status'],
    );

    assert.equal((await json('list_targets')).apps.apps[0].id, dialog.id);
    const [image, text, ...more] = await call('capture_screen', { target: `window:${dialog.id}` });
    const [, path] = /^Path: (.+)\nText: (?:Export\n {2})?Export finished\n/.exec(text.text) ?? assert.fail(text.text);
    assert.deepEqual([image, more], [{ type: 'image', mimeType: 'image/png', data: readFileSync(path, 'base64') }, []]);

    const { id, request } = await json('start_watch', {
      interval_seconds: 5,
      duration_seconds: 60,
      target: 'app:zenity',
    });
    assert.deepEqual(request, { interval: 5, duration: 60, capture: { target: { app: 'zenity' } } });
    assert.equal((await json('watch_status')).sessions[0].id, id);
    assert.deepEqual(await call('stop_watch', { session_id: id }), [{ type: 'text', text: `Stopped session ${id}` }]);
    assert.deepEqual(await json('watch_status'), { sessions: [] });
  });
}

test('output, format and max_dimension take effect', async (context) => {
  const { call } = await connect(context, me);
  const [text, ...none] = await call('capture_screen', { target: ' Display: 1 ', output: 'text', format: null });
  assert.deepEqual([text.type, none], ['text', []]);
  const [image, path] = await call('capture_screen', {
    target: 'all',
    output: 'image',
    format: 'jpeg',
    max_dimension: 64,
  });
  assert.equal(image.mimeType, 'image/jpeg');
  assert.match(path.text, /^Path: .*display-1(-\d)?\.jpg$/);
  assert.equal(
    (await run('identify', ['-format', '%wx%h', '-'], { input: Buffer.from(image.data, 'base64') })).stdout,
    '64x48',
  );
});

test("bad arguments capture nothing, and errors keep the service's message", async (context) => {
  const { client } = await connect(context, me);
  const saved = me.saved();
  for (const [name, input, message] of [
    ...['zenity', '', 'app:', 'app: ', 'all:1', { app: 'zenity' }].map((target) => [
      'capture_screen',
      { target },
      /"target" must be/,
    ]),
    ['capture_screen', { target: 'window:12x' }, /whole number/],
    ['capture_screen', { app: 'zenity' }, /unknown argument "app".*target/],
    ['capture_screen', { output: 'pixels' }, /"output" must be one of/],
    ['capture_screen', { format: 'webp' }, /png, jpeg/],
    ['capture_screen', { max_dimension: 0 }, /bad_request/],
    ['capture_screen', { target: 'app:Safari' }, /target_not_found.*on screen now: zenity/],
    ['start_watch', { interval_seconds: 5 }, /"duration_seconds" must be a number/],
    ['start_watch', { interval_seconds: 1, duration_seconds: 9 }, /at least 5 s/],
    ['stop_watch', {}, /"session_id"/],
    ['type', {}, /unknown tool "type"/],
  ]) {
    const { isError, content } = await client.callTool({ name, arguments: input });
    assert.deepEqual([isError, content.length], [true, 1]);
    assert.match(content[0].text, message);
  }
  assert.deepEqual(me.saved(), saved);
});

test('every line on stdout is JSON-RPC: while the service starts, when it cannot, and for bad input', async () => {
  const requests = [
    { id: 1, method: 'initialize', params: { protocolVersion: '1999-01-01' } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'resources/list' },
    { id: 3, method: 'tools/call', params: { name: 'watch_status' } },
  ];
  const input = `${requests.map((request) => JSON.stringify({ jsonrpc: '2.0', ...request })).join('\n')}\nnot json\n`;
  for (const [who, answer] of [
    [user(desktop.env), /^\{"sessions":\[\]\}$/],
    [user(), /DISPLAY is not set/],
    [user({}, { SEEN_SOCKET: join(tempDir(), 'none.sock') }), /not running.*\n.*seen serve/],
  ]) {
    const lines = expectOutput(await run(SEEN, ['mcp'], { env: who.env, input }))
      .trimEnd()
      .split('\n');
    const replies = new Map(lines.map((line) => JSON.parse(line)).map((reply) => [reply.id, reply]));
    assert.equal(lines.length, 4);
    assert.ok([...replies.values()].every(({ jsonrpc }) => jsonrpc === '2.0'));
    assert.equal(replies.get(1).result.protocolVersion, '2025-06-18');
    assert.deepEqual([replies.get(2).error.code, replies.get(null).error.code], [-32601, -32700]);
    assert.match(replies.get(3).result.content[0].text, answer);
  }
});

test('3456x2234 and 400x9000 fit in the reply, with the scale stated, and the files keep their size', async (context) => {
  const displays = [
    { id: 1, name: 'Laptop', bounds: [0, 0, 1728, 1117], scale: 2 },
    { id: 2, name: 'Tower', bounds: [1728, 0, 400, 9000], scale: 1 },
  ];
  const { call } = await connect(context, user(fakeMac({ displays }).env));
  const [first, second, { text }] = await call('capture_screen', { output: 'image', max_dimension: 9000 });
  const sizeOf = ({ width, height }) => [width, height];
  assert.deepEqual(
    [first, second].map(({ data }) => sizeOf(PNG.sync.read(Buffer.from(data, 'base64')))),
    [
      [1728, 1117],
      [89, 2000],
    ],
  );
  const [, ...paths] =
    /^Path: (.+)\nImage: .*scale 0\.5\).*\n\nPath: (.+)\nImage: .*scale 0\.2222.*$/.exec(text) ?? assert.fail(text);
  assert.deepEqual(
    paths.map((path) => sizeOf(readPng(path))),
    [
      [3456, 2234],
      [400, 9000],
    ],
  );
});

test('cancelling a call ends the program that the service was waiting for, and saves nothing', async (context) => {
  const mac = fakeMac({ apps: [notesApp()], faults: { screencapture: 'hangs' } });
  const owner = user(mac.env);
  const { client, json } = await connect(context, owner);
  const cancel = new AbortController();
  const pending = client.callTool({ name: 'capture_screen', arguments: { target: 'app:Notes' } }, undefined, {
    signal: cancel.signal,
  });
  await eventually(() => mac.calls('screencapture').length > 0, 'screencapture');
  const file = mac.calls('screencapture')[0].at(-1);
  const pid = Number(
    readdirSync('/proc').find((name) => /^\d+$/.test(name) && readProcessFile(Number(name), 'cmdline').includes(file)),
  );
  assert.ok(isAliveInProc(pid));
  cancel.abort();
  await assert.rejects(pending);
  // Well short of the 30 s after which the back end gives up on its own.
  await eventually(() => !isAliveInProc(pid), 'screencapture to end', 15_000);
  assert.deepEqual(await json('watch_status'), { sessions: [] });
  assert.deepEqual(owner.saved(), []);
});
