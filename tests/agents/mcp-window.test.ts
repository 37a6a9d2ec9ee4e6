import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { familyMembers } from '../../helpers/desktop/processes/family.ts';
import { PROC_TABLE } from '../../helpers/desktop/processes/tables.ts';
import { NEEDS_SANDBOX } from '../launch/support.ts';
import { eventually, expectExit, ROOT, tempDir } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';
import { FAULTY } from '../timeline/support.ts';
import { connect, expectRefusal, picturesIn } from './mcp-client.ts';

let desktop;
let good;
let broken;
const QUICK = ['--stable-for', 0.2];

function form(title, enabled) {
  const rows = [[{ type: 'label', text: 'Ready' }], [{ type: 'button', text: 'Save', enabled }]];
  return [PYTHON, join(ROOT, 'tests/apps/scene.py'), 'gtk3', JSON.stringify({ title, size: [300, 140], rows })];
}

before(async () => {
  desktop = await startDesktop();
  good = await desktop.launch(form('Form', true));
  expectExit(await desktop.seer(['check', 'form', '--window-id', good.id, '--create-baseline']), 0);
  await good.close();
  broken = await desktop.launch(form('Form', false));
});
after(() => desktop.stop());

for (const version of ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25']) {
  test(`under ${version} both tools work, and a failed check brings its pictures`, async (t) => {
    const { client, agreed, call, run } = await connect(t, desktop.cwd, { version, env: desktop.env });
    assert.equal(agreed, version);
    assert.equal(client.getServerVersion().name, 'seer');
    const hints = (readOnly) => ({
      readOnlyHint: readOnly,
      idempotentHint: readOnly,
      destructiveHint: false,
      openWorldHint: false,
    });
    assert.deepEqual(
      (await client.listTools()).tools.map((tool) => [tool.name, tool.annotations]),
      [
        ['seer_run', hints(false)],
        ['seer_help', hints(true)],
      ],
    );
    assert.match((await call('seer_help', { command: 'check' })).content[0].text, /--wait-text/);

    const captured = await run(['capture', '--window-id', broken.id]);
    const file = captured.structuredContent.artifacts.current;
    assert.ok(file.startsWith(join(desktop.cwd, '.seer')));
    assert.deepEqual(picturesIn(captured)[0].data, readPng(file).data);
    assert.match(captured.content[1].text, /300x140 \(scale 1\)/);

    const checked = await run(['check', 'form', '--window-id', broken.id, ...QUICK]);
    assert.equal(checked.isError, false);
    assert.equal(checked.structuredContent.status, 'fail');
    assert.deepEqual(JSON.parse(checked.content[0].text), checked.structuredContent);
    assert.match(checked.content[3].text, /button "Save" became disabled/);
    assert.equal(picturesIn(checked).length, 2);
  });
}

test('the reading commands answer, and only pictures worth seeing come along', async (t) => {
  const { run } = await connect(t, desktop.cwd, { env: desktop.env });
  const id = ['--window-id', broken.id];
  for (const [words, status, pictures] of [
    [['doctor'], 'pass', 0],
    [['windows'], 'pass', 0],
    [['diagnostics'], 'pass', 0],
    [['inspect', ...id], 'pass', 0],
    [['assert', ...id, '--enabled', 'Save'], 'fail', 0],
    [['wait', ...id, '--text', 'Ready'], 'pass', 0],
    [['wait', '--stable', ...id, ...QUICK], 'pass', 1],
    [['check', 'new', ...id, ...QUICK], 'needs_baseline', 1],
    [['check', 'form', ...id, ...QUICK, '--max-diff-percent', 100], 'pass', 0],
    [['check', 'form', ...id, '--wait-text', 'Never', '--timeout', 3], 'fail', 1],
  ]) {
    const reply = await run(words);
    assert.deepEqual(
      [reply.structuredContent.status, picturesIn(reply).length],
      [status, pictures],
      reply.content[0].text,
    );
  }
  assert.ok(!readdirSync(join(desktop.cwd, '.seer/loop/baselines')).includes('new.png'));
});

/** A call that would take ten minutes. Its processes are found by a variable that the server passes on. */
async function longCall(t, flags, options) {
  const mark = `MCP_TEST_${process.pid}_${t.name.length}`;
  const server = await connect(t, tempDir(), { env: { ...desktop.env, [mark]: '1' }, flags });
  const reply = server.run(['wait', '--window-id', broken.id, '--text', 'Never', '--timeout', 600], options);
  reply.catch(() => {});
  const workers = async () =>
    [...(await familyMembers(openSession(), { mark, table: PROC_TABLE }))].filter((pid) => pid !== server.pid);
  const commandLine = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  await eventually(async () => /seer-watchdog/.test((await workers()).map(commandLine).join()), 'the command');
  return { ...server, reply, workers, gone: () => eventually(async () => (await workers()).length === 0, 'its end') };
}

test('cancelling ends the command, and the server goes on', async (t) => {
  const cancel = new AbortController();
  const { reply, workers, run } = await longCall(t, ['--command-timeout', '600'], { signal: cancel.signal });
  const waiting = await workers();
  assert.equal((await run(['windows'])).structuredContent.status, 'pass');
  cancel.abort();
  await assert.rejects(reply);
  await eventually(async () => (await workers()).every((pid) => !waiting.includes(pid)), 'its end');
  assert.equal((await run(['windows'])).structuredContent.status, 'pass');
});

test('one worker serves call after call, and sees what changed in between', async (t) => {
  const app = await desktop.launch(FAULTY['GTK 3'](), { title: 'Faults' });
  t.after(app.close);
  const { run } = await connect(t, tempDir(), { env: desktop.env });
  const look = async () => (await run(['look', '--window-id', app.id])).structuredContent;
  const first = await look();
  expectExit(await desktop.seer(['act', '--window-id', app.id, 'click Save']), 0);
  const second = await look();
  assert.match(second.outline, /Saved 1 times/);
  const fresh = expectExit(await desktop.seer(['capture', '--window-id', app.id]), 0);
  assert.ok(readPng(second.artifacts.current).data.equals(readPng(fresh.artifacts.current).data));
  const pidOf = ({ artifacts }) => artifacts.current.split('-').at(-2);
  assert.equal(pidOf(second), pidOf(first));
});

test('a timeout is answered once the command has ended', async (t) => {
  const { reply, workers } = await longCall(t, ['--command-timeout', '3']);
  assert.equal(expectRefusal(await reply, 'mcp_command_timeout', 'seer_run').recovery.retryable, true);
  assert.deepEqual(await workers(), []);
});

for (const signal of ['SIGTERM', 'SIGKILL']) {
  test(`${signal} to the server leaves no command running`, async (t) => {
    const { pid, gone } = await longCall(t, ['--command-timeout', '600']);
    process.kill(pid, signal);
    await gone();
  });
}

test('steps need --allow-input, which the annotations own up to', async (t) => {
  const looking = await connect(t, desktop.cwd, { env: desktop.env });
  const seen = await looking.run(['look', '--window-id', broken.id, '--brief']);
  assert.match(seen.content[0].text, /button "Save" disabled/);
  assert.equal(picturesIn(seen).length, 1);
  for (const words of [
    ['act', 'hover Save'],
    ['look', '--step', 'hover Save'],
    ['check', 'form', '--step=hover Save'],
    ['audit', '--step', 'hover Save'],
  ])
    assert.match(
      expectRefusal(await looking.run([...words, '--window-id', broken.id]), 'mcp_invalid_arguments').error.message,
      /--allow-input/,
    );
  const acting = await connect(t, desktop.cwd, { env: desktop.env, flags: ['--allow-input'] });
  assert.equal((await acting.client.listTools()).tools[0].annotations.destructiveHint, true);
  assert.equal((await acting.run(['act', '--window-id', broken.id, 'wait Ready'])).structuredContent.status, 'pass');
  expectRefusal(await acting.run(['look', '--', 'xterm']), 'mcp_invalid_arguments');
});

test('under --brief every reply is text and pictures alone, and says what the JSON would', async (t) => {
  const { run, call } = await connect(t, desktop.cwd, { env: desktop.env, flags: ['--brief'] });
  const id = ['--window-id', broken.id];
  const captured = await run(['capture', ...id]);
  const [shot] = /\S+\.png/.exec(captured.content[0].text);
  const replies = [
    [captured, /^pass: captured /, 1],
    [await run(['check', 'form', ...id, ...QUICK]), /^fail form: .*button "Save" became disabled/, 2],
    [await run(['verify', shot, 'form']), /^fail form: \w/, 2],
    [await run(['inspect', ...id]), /^pass: \d+ elements\..*\nAXButton "Save" \d+,\d+,\d+,\d+ disabled/s, 0],
    [await run(['windows']), /\n\d+ .* Form$/m, 0],
    [await run(['windows', '--json']), /^\{.*"title":"Form"/, 0],
    [await run(['doctor']), NEEDS_SANDBOX.skip ? /^\w+: .*sandbox/s : /^pass: /, 0],
    [await run(['approve', 'form']), /^error: mcp_invalid_arguments: .*\nnext: /, 0],
    [await call('seer_click', {}), /^error: mcp_unknown_tool/, 0],
    [await call('seer_help', {}), /^Commands of seer_run/, 0],
  ];
  for (const [reply, text, pictures] of replies) {
    assert.match(reply.content[0].text, text);
    assert.deepEqual(
      [reply.structuredContent, picturesIn(reply).length, reply.isError],
      [undefined, pictures, reply.content[0].text.startsWith('error')],
    );
  }
});

test('a brief reply about 2,000 elements stays short, and says what it left out and where that is', async (t) => {
  const elements = Array.from({ length: 1990 }, (_, at) => ({
    role: 'AXStaticText',
    value: `row ${at} ${'😀'.repeat(40)}`,
    bounds: [10, 40, 50, 16],
  }));
  const { env } = fakeMac({ apps: [notesApp({}, { elements })] });
  const { run } = await connect(t, tempDir(), { env, flags: ['--brief'] });
  for (const words of [['inspect'], ['inspect', '--json'], ['look']]) {
    const [{ text }] = (await run([...words, '--window-id', 101])).content;
    assert.ok(text.length < 17_000 && text.isWellFormed(), `${words}: ${text.length}`);
    assert.match(text, /pass.*row 0 .*\n\[Left out here: [\d,]+ characters\. /s);
    if (words[0] === 'look') assert.match(text, /\npicture: /);
    else assert.equal(JSON.parse(readFileSync(/whole result is in (.*)\]/.exec(text)[1])).elements.length, 1996);
  }
});
