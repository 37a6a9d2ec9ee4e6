import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { after, before, test } from 'node:test';
import which from 'which';
import { ROOT, run, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { DIALOG, expectOutput, expectRefusal, identify, SEEN, user } from './support.ts';

let desktop;
let me;
let dialog;

before(async () => {
  desktop = await startDesktop({ size: '640x480' });
  dialog = await desktop.launch(DIALOG);
  me = user(desktop.env);
});
after(() => desktop.stop());

const captured = async (...flags) => JSON.parse(expectOutput(await me.seen('capture', '--json', ...flags))).items;

test('bad usage exits 64, and starts no service', async () => {
  for (const [args, message] of [
    [[], /a command is required/],
    [['watch'], /unknown command/],
    [['capture', '--app', ''], /--app must not be empty/],
    [['capture', '--window', 'abc'], /--window must be a whole number/],
    [['capture', '--format', 'gif'], /png, jpeg, webp/],
    [['capture', '--quality', '80'], /from 0 to 1/],
    [['capture', 'zenity'], /unexpected argument/],
    [['watch', 'start', '--interval', '5'], /--duration is required/],
    [['watch', 'start', '--interval', '5ms', '--duration', '9'], /--interval must be seconds/],
    [['watch', 'stop'], /session ID is required/],
    [['watch', 'stop', ''], /must not be empty/],
  ]) {
    expectRefusal(await me.seen(...args), 64, message);
  }
  assert.ok(!existsSync(me.socket));
});

test('the first capture just works, and prints the path and the text', async () => {
  const printed = expectOutput(await me.seen('capture', '--app', 'ZEN'));
  const [, path] = /^Path: (.+)\nOCR Text:\n(?:Export\n)?Export finished\n/.exec(printed) ?? assert.fail(printed);
  assert.equal(path, join(me.folder, me.saved()[0]));
  assert.equal(JSON.parse(expectOutput(await me.seen('health'))).status, 'ok');
});

test('targets lists both sections, and nests both bodies in JSON', async () => {
  assert.equal(
    // The window's class lost its capital in zenity 4.
    expectOutput(await me.seen('targets')).replace('(zenity)', '(Zenity)'),
    `Displays:\n  1: Screen 1 (640x480)\nApps:\n  ${dialog.id}: zenity (Zenity) "Export"\n`,
  );
  assert.deepEqual((await me.seen('targets', '--json')).json, {
    displays: (await me.curl('GET', '/displays')).json,
    apps: (await me.curl('GET', '/apps')).json,
  });
});

test('app beats display beats window, and --image-only beats --ocr-only', async () => {
  const [app] = await captured('--window', 9, '--display', 9, '--app', 'zenity', '--ocr-only', '--image-only');
  assert.deepEqual([app.sourceLabel, app.text], ['zenity', undefined]);
  const [display] = await captured(
    '--window',
    9,
    '--display',
    1,
    '--ocr-only',
    '--format',
    'JPG',
    '--quality',
    0.9,
    '--max-dimension',
    64,
  );
  const { format, size } = await identify(display.path);
  assert.deepEqual([display.sourceLabel, format, size], ['display-1', 'JPEG', [64, 48]]);
  assert.match(display.text, /Export finished/);
  assert.match(
    expectOutput(await me.seen('capture', '--window', dialog.id, '--image-only')),
    /^Path: .+_zenity(-\d+)?\.png\n$/,
  );
});

test("a failed request exits 1 with the service's own message on stderr", async () => {
  expectRefusal(await me.seen('capture', '--app', 'Safari'), 1, /target_not_found: .*"Safari".*\nhint: .*seen targets/);
  expectRefusal(
    await me.seen('watch', 'start', '--interval', '1', '--duration', '9'),
    1,
    /session_limit_exceeded: .*5 s/,
  );
  expectRefusal(await me.seen('watch', 'stop', '../health'), 1, /session_not_found: .*health is not known/);
});

test('watch start, list and stop', async () => {
  const started = expectOutput(
    await me.seen('watch', 'start', '--interval', '7.5s', '--duration', '4.1M', '--window', dialog.id),
  );
  const [, id] = /^Started session (\S+)\n$/.exec(started);
  const [session] = (await me.seen('watch', 'list')).json.sessions;
  assert.deepEqual(
    [session.id, session.request],
    [id, { interval: 7.5, duration: 246, capture: { target: { window: dialog.id } } }],
  );
  assert.equal(expectOutput(await me.seen('watch', 'stop', id)), `Stopped session ${id}\n`);
  expectRefusal(await me.seen('watch', 'stop', id), 1, /session_not_found/);
});

test('a SEEN_SAVE_DIR that the running service does not use is pointed out', async () => {
  const env = { ...me.env, SEEN_SAVE_DIR: '~/shots' };
  const late = await run(SEEN, ['capture', '--image-only'], { env });
  assert.match(late.stderr, /^warn: the running service saves to .*seen stop/);
  expectOutput(await me.seen('stop'));
  const fresh = await run(SEEN, ['capture', '--image-only'], { env });
  assert.ok(fresh.stdout.startsWith(`Path: ${me.home}/shots/capture_`), fresh.stdout);
  assert.equal(fresh.stderr, '');
  expectOutput(await me.seen('stop'));
});

test('without tesseract or xdg-open, each message says what to do instead', async () => {
  const bin = tempDir();
  for (const name of ['node', 'readlink']) symlinkSync(which.sync(name), join(bin, name));
  const bare = user(desktop.env, { PATH: bin });
  expectRefusal(await bare.seen('capture'), 1, /capture_failed: .*--image-only.*tesseract.*install/);
  assert.deepEqual(bare.saved(), []);
  expectOutput(await bare.seen('capture', '--image-only'));
  expectRefusal(await bare.seen('open'), 1, /xdg-open is not installed.*\nhint: The captures are in .*captures/);
});

test('another program on the socket is not mistaken for the service', async () => {
  const socket = join(tempDir(), 'other.sock');
  const server = createServer((request, response) =>
    request.url === '/health' ? response.end('<html>') : request.destroy(),
  );
  await once(server.listen(socket), 'listening');
  const lost = user({}, { SEEN_SOCKET: socket });
  try {
    expectRefusal(await lost.seen('health'), 1, /not the Seen API's: 200 "<html>"/);
    expectRefusal(await lost.seen('targets'), 1, /no reply from the service/);
  } finally {
    server.close();
  }
});

test('the skill, copied alone, has valid front matter, and every command in it runs', async () => {
  const copy = join(tempDir(), 'seen');
  mkdirSync(copy);
  cpSync(join(ROOT, 'skills/seen'), copy, { recursive: true });
  const skill = readFileSync(join(copy, 'SKILL.md'), 'utf8');
  assert.match(skill, /^---\nname: seen\ndescription: (?!.*: ).{1,1024}\n(\w+: .{1,500}\n)*---\n/);
  assert.match(skill, /`npm install && npm link`/);
  assert.equal(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).bin.seen, 'scripts/seer');
  const commands = [...skill.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block).join('');
  writeFileSync(join(copy, 'commands.sh'), commands);
  const reader = user(desktop.env, {
    PATH: join(ROOT, 'scripts') + delimiter + process.env.PATH,
    app: 'zenity',
    window: dialog.id,
  });
  const printed = expectOutput(await run('sh', ['-eu', 'commands.sh'], { cwd: copy, env: reader.env }));
  assert.match(
    printed,
    /^Displays:.*OCR Text:\n(?:Export\n)?Export finished.*"captureCount".*Stopped session [-0-9A-F]{36}\n$/s,
  );
  assert.ok(reader.saved().length >= commands.match(/^seen capture/gm).length);
});
