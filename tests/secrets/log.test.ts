import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import { LogExcerpt } from '../../helpers/desktop/processes/log-excerpt.ts';
import { filterLog } from '../../helpers/desktop/processes/log-filter.ts';
import { keepSecret, secretsOn } from '../../helpers/desktop/processes/secrets.ts';

const SECRET = 'Zq7-marvöx-Kestrel9';
const place = { env: { DISPLAY: `:log-test-${process.pid}` } };

/** What the log holds after each write and a pause, and at the end. */
async function logged(context, writes) {
  context.mock.timers.enable({ apis: ['setInterval'] });
  const [input, written, stages] = [new PassThrough(), [], []];
  filterLog(input, { write: (bytes) => written.push(bytes), on() {} }, place.env);
  for (const bytes of [...writes, null]) {
    input.push(bytes);
    await new Promise(setImmediate);
    context.mock.timers.tick(1000);
    stages.push(String(Buffer.concat(written)));
  }
  context.mock.timers.reset();
  return stages;
}

test('a secret is blanked wherever a pause divides its line', async (context) => {
  context.after(keepSecret(place, SECRET, '•', process.pid));
  const lineWith = (token) => `é request token=${token} again ${token}${token} and then some more words, unfinished`;
  for (const [shown, marker] of [
    [SECRET, '•'],
    ['ZQ7 - MARVOX - KESTREL9', '•…'],
  ]) {
    const line = Buffer.from(lineWith(shown));
    for (let at = 1; at < line.length; at++)
      assert.equal((await logged(context, [line.subarray(0, at), line.subarray(at)])).at(-1), lineWith(marker));
  }
  assert.equal((await logged(context, [...lineWith(SECRET)])).at(-1), lineWith('•'));
});

test('and where a very long line is divided', async (context) => {
  context.after(keepSecret(place, SECRET, '•', process.pid));
  const padding = 'x '.repeat(35_000);
  assert.equal((await logged(context, [padding + SECRET.slice(0, 9), SECRET.slice(9)])).at(-1), `${padding}•`);
});

test('an unfinished line is soon readable: all of it, or all but its tail once a secret was typed', async (context) => {
  const line = 'Loading the model, which may take a minute or two';
  assert.equal((await logged(context, [line]))[0], line);
  context.after(keepSecret(place, SECRET, '•', process.pid));
  assert.match((await logged(context, [line]))[0], /^Loading the model, which/);
});

test('no part of a secret shows where the middle of a flood was left out', (context) => {
  context.after(keepSecret(place, SECRET, '•', process.pid));
  const excerpt = new LogExcerpt();
  for (let turn = 0; turn < 5; turn++) excerpt.add(Buffer.from(`${SECRET}\n`.repeat(42_000)));
  assert.doesNotMatch(String(excerpt.read(secretsOn(place))), /Zq7|marv|el9/);
});
