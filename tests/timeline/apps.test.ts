import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { playable, readWords } from '../media/support.ts';
import { needsChromium, openPage } from '../review/support.ts';
import { visit } from '../steps/support.ts';
import { expectError, expectExit, SEER, seer, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { FAULTY } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

/** Long enough to be seen on a busy machine, and short of the second that a verdict waits. */
const TIME = 'fill Time = 600';
const noticed = ({ timeline }) => timeline.filter(({ noticeable }) => noticeable);
const ofKind = ({ timeline }, kind) => timeline.find((entry) => entry.kind === kind);

function framesOf(video, fps, filter = 'null') {
  const folder = tempDir();
  execFileSync('ffmpeg', ['-v', 'error', '-i', video, '-vf', `fps=${fps},${filter}`, join(folder, '%02d.png')]);
  return readdirSync(folder).map((name) => join(folder, name));
}

test('act tells of a flash, a jump and a freeze, and fails on them only when asked', async (context) => {
  const { seer, done } = await visit(context, desktop, FAULTY['GTK 3'](), 'Faults');
  await done(TIME);
  const flash = ofKind(await done('click Flash', 'wait Saved'), 'text');
  assert.match(flash.summary, /^"Error: undefined" showed for \d+ ms$/);
  assert.match(readWords(flash.picture), /Error: undefined/);

  const never = expectExit(await seer('act', ['--never', ' Error:\n undefined ', '--audit', 'click Flash']), 1);
  assert.match(never.summary, /Expected "Error: undefined" never to show, but it showed after \d+ ms, for \d+ ms\./);
  assert.match(
    never.findings[0].summary,
    /^"Error: undefined", which was there for \d+ ms, shows the raw value undefined$/,
  );
  const jumped = expectExit(await seer('act', ['--rule', 'layout_jump', '--audit', 'click Jump']), 0);
  assert.deepEqual(
    [jumped.summary, jumped.findings[0].severity],
    ['Something came and went, and nothing else changed.', 'warning'],
  );
  assert.match(jumped.findings[0].summary, /^the list jumped 40 px down and back, for \d+ ms$/);

  const frozen = await done('fill Time = 2000', 'click Freeze');
  assert.ok(frozen.response_ms > 1900 && ofKind(frozen, 'freeze').duration_ms >= 500, JSON.stringify(frozen));
  const slow = await seer('act', ['--max-response', 300, '--brief', 'fill Time = 1200', 'click Late', 'click Save']);
  assert.equal(slow.code, 1);
  assert.match(slow.stdout, /^fail: Expected each step to be answered within 300 ms, but step \d, .*, took \d+ ms/);
  assert.match(slow.stdout, /^at \d+ ms: step 2, click Late, was answered after \d\.\d s \(\.seer\/look\//m);

  const calm = expectExit(await seer('act', ['--max-response', 5000, 'click Save']), 0);
  assert.deepEqual(
    noticed(calm).filter(({ kind }) => kind !== 'slow' && kind !== 'freeze'),
    [],
  );
  const idle = expectExit(await seer('act', ['--max-response', 300, 'click Idle']), 1);
  assert.match(idle.summary, /step 1, click Idle, got no visible answer in/);
  assert.equal(idle.response_ms, null);
});

test('a step is timed from its press, although Seer is held up just after it', async (context) => {
  const { seer, done } = await visit(context, desktop, FAULTY['GTK 3'](), 'Faults');
  await done(TIME);
  const held = { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'held-up.cjs'))}` };
  const late = expectExit(await seer('act', ['--max-response', 500, 'click Late'], held), 1);
  assert.ok(late.response_ms >= 590, late.summary);
  const never = expectExit(await seer('act', ['--never', 'Error: undefined', 'click Flash'], held), 1);
  assert.match(never.summary, /but it showed after \d+ ms/);
});

test('a video has the dialog, a caption for each step, and no secret', async (context) => {
  const { seer, done } = await visit(context, desktop, FAULTY['GTK 3'](), 'Faults');
  const [video, other] = ['steps.mp4', 'notes.gif'].map((name) => join(tempDir(), name));
  writeFileSync(other, 'my notes');
  expectError(await seer('act', ['--video', other, 'click Save']), 'output_exists');
  expectError(
    await seer('act', ['--video', 'steps.avi', 'click Save']),
    'invalid_arguments',
    /^--video must end in \.gif or \.mp4/,
  );
  await done(TIME);
  const steps = ['fill Token = env:TOKEN', 'click Pop'];
  const result = expectExit(await seer('act', ['--video', video, ...steps], { TOKEN: 'marmalade sandwich' }), 0);
  assert.equal(result.video, video);
  assert.match(ofKind(result, 'window').summary, /^the dialog "Working" showed for \d+ ms, with "Please wait"$/);
  assert.ok(playable(video).width >= 700, 'wide enough for the dialog');
  const words = [...framesOf(video, 1), ...result.timeline.map(({ picture }) => picture)].map(readWords).join('\n');
  const captions = framesOf(video, 1, 'crop=iw:40:0:ih-40,negate').map(readWords).join('\n');
  assert.match(captions, /fill Token[\s\S]*click Pop/);
  assert.match(words, /Ada Lovelace/);
  assert.doesNotMatch(words, /marma|sandw/);
});

test('a check watches from the start of the app, and its page shows the timeline', needsChromium, async (t) => {
  const cwd = tempDir();
  const command = FAULTY['GTK 3']();
  const checks = [
    { name: 'start', env: { AT_START: '1' }, never: ['NaN'] },
    { name: 'lost', steps: [TIME, 'click Flash', { wait: 'Sent', timeout: 1.5 }] },
  ];
  writeFileSync(join(cwd, 'seer.suite.json'), JSON.stringify({ defaults: { command, clean: true }, checks }));
  const [start, lost] = expectExit(await seer(['suite', '--html', 'page.html'], { cwd }), 1).checks;
  assert.match(start.summary, /^Expected "NaN" never to show, but it showed after/);
  assert.ok(existsSync(lost.artifacts.timeline_1));

  const { page, texts } = await openPage(t, join(cwd, 'page.html'));
  for (const [name, entries] of [
    ['start', /"NaN people" showed for/],
    ['lost', /before step 1, fill Time.*before step 2, click Flash.*"Error: undefined" showed/],
  ]) {
    await page.locator('#checks .name', { hasText: name }).click();
    await page.locator('#timeline .noticeable canvas').first().waitFor();
    assert.match((await texts('#timeline li')).join(' '), entries);
  }
  await page.locator('#timeline .noticeable button').last().click();
  await page.locator('#moment[open] canvas').waitFor();
});

test('record-window widens its video for a dialog that overhangs the window', async (context) => {
  const { id } = await desktop.launch(FAULTY['GTK 3'](), { title: 'Faults' }).then((app) => {
    context.after(app.close);
    return app;
  });
  const cwd = tempDir();
  const recording = desktop.start(
    SEER,
    ['record-window', '--window-id', id, '--manual-stop', '--out', 'a.mp4', '--framerate', 5],
    { cwd, input: null },
  );
  await once(recording.child.stderr, 'data');
  expectExit(await desktop.seer(['act', '--window-id', id, 'fill Time = 60000', 'click Pop', 'sleep 4']), 0);
  recording.child.stdin.end('q');
  const { code, stderr } = await recording.done;
  assert.deepEqual([code, /warn/.test(stderr)], [0, false], stderr);
  assert.equal(playable(join(cwd, 'a.mp4')).width, 700);
});
