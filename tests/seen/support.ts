import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { after } from 'node:test';
import { schemaErrors } from '../../helpers/base/validate.ts';
import { eventually, ROOT, run, start, tempDir } from '../support/cli.ts';

export const SEEN = join(ROOT, 'scripts/seen');
/** zenity 4 draws the title too. */
export const DIALOG = ['zenity', '--info', '--title', 'Export', '--text', 'Export finished\nThree files were written'];

const endings = [];
after(() => Promise.all(endings.map((end) => end())));

/** A user of their own on the given desktop: the default socket and the captures lie in a temporary home. */
export function user(desktopEnv = {}, extra = {}) {
  const home = tempDir();
  const env = {
    ...desktopEnv,
    HOME: home,
    XDG_RUNTIME_DIR: join(home, 'run'),
    ...Object.fromEntries(
      ['DATA', 'STATE', 'CONFIG', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, join(home, kind.toLowerCase())]),
    ),
    ...extra,
  };
  const onMac = env.SEER_PLATFORM === 'darwin';
  const macFolder = join(home, 'Library/Application Support/Seen');
  const linuxSocket = join(env.XDG_RUNTIME_DIR, `seen/seen-${env.DISPLAY?.slice(1) ?? 'none'}.sock`);
  const socket = env.SEEN_SOCKET ?? (onMac ? join(macFolder, 'seen.sock') : linuxSocket);
  const folder = env.SEEN_SAVE_DIR ?? (onMac ? join(macFolder, 'Captures') : join(home, 'data/seen/captures'));
  const seen = (...args) => run(SEEN, args, { cwd: home, env });
  endings.push(async () => existsSync(socket) && (await seen('stop')));
  const log = () => readFileSync(socket.replace(/sock$/, 'log'), 'utf8');

  /** Every reply must be JSON of a stated length, and the last on its connection. */
  const curl = async (method, path, body = undefined, ...flags) => {
    const data = body === undefined ? [] : ['--data-binary', '@-'];
    const input = typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : (body ?? '');
    const args = [
      '-q',
      '-sSi',
      '--noproxy',
      '*',
      '--unix-socket',
      socket,
      '-X',
      method,
      ...data,
      ...flags,
      `http://x${path}`,
    ];
    const { stdout, stderr, code } = await run('curl', args, { input, cwd: home });
    assert.equal(code, 0, stderr);
    return parseReply(stdout);
  };

  return {
    home,
    env,
    socket,
    folder,
    seen,
    curl,
    log,
    /** Of the service that was started on demand. */
    pid: () => Number(/as process (\d+)/.exec(log())[1]),
    saved: () => (existsSync(folder) ? readdirSync(folder).sort() : []),
    capture: async (request) => expectReply(await curl('POST', '/capture', request), 200, 'seen-capture').items,

    async serve() {
      const service = start(SEEN, ['serve'], { cwd: home, env });
      endings.push(() => service.child.kill('SIGKILL'));
      let printed = '';
      service.child.stderr.on('data', (chunk) => {
        printed += chunk;
      });
      await eventually(() => /listening on/.test(printed) || service.child.exitCode !== null, 'the service');
      assert.equal(service.child.exitCode, null, printed);
      return { ...service, printed: () => printed };
    },

    /** Sends bytes as they are; `reply` is all that comes back. */
    raw(bytes, { end = false } = {}) {
      const client = connect(socket).on('error', () => {});
      const chunks = [];
      client.on('data', (chunk) => chunks.push(chunk));
      client[end ? 'end' : 'write'](bytes);
      return {
        client,
        reply: new Promise((resolve) => client.on('close', () => resolve(Buffer.concat(chunks).toString()))),
      };
    },
  };
}

export function parseReply(reply) {
  const [, status, headers, text] =
    /^(?:HTTP\/1.1 100 .*?\r\n\r\n)?HTTP\/1.1 (\d+)(.*?)\r\n\r\n(.*)$/s.exec(reply) ??
    assert.fail(`not HTTP: ${reply}`);
  assert.equal(Number(/^content-length: (\d+)/im.exec(headers)?.[1]), Buffer.byteLength(text), reply);
  assert.match(headers, /^connection: close/im);
  return { status: Number(status), text, json: text ? JSON.parse(text) : undefined };
}

export function expectReply(reply, status, schema) {
  assert.equal(reply.status, status, reply.text);
  assert.deepEqual(schemaErrors(schema, reply.json), []);
  return reply.json;
}

export function expectFailure(reply, status, code, message = /./) {
  const { error } = expectReply(reply, status, 'seen-error');
  assert.equal(error.code, code, error.message);
  assert.match(error.message, message);
}

export function expectOutput(result) {
  assert.equal(result.code, 0, result.stderr);
  return result.stdout;
}

export function expectRefusal(result, exitCode, message) {
  assert.deepEqual([result.code, result.stdout], [exitCode, ''], result.stderr);
  assert.match(result.stderr, message);
}

/** What a second decoder makes of a file: its format, its size and the colour in its middle. */
export async function identify(path) {
  const channels = ['r', 'g', 'b'].map((channel) => `%[fx:round(255*p{w/2,h/2}.${channel})]`).join(' ');
  const [format, width, height, ...colour] = expectOutput(
    await run('convert', [path, '-format', `%m %w %h ${channels}`, 'info:']),
  ).split(' ');
  return { format, size: [Number(width), Number(height)], colour: colour.map(Number) };
}
