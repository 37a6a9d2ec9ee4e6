import assert from 'node:assert/strict';
import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { expectError, expectExit, run } from '../support/cli.ts';
import { project, snapshot } from './support.ts';

const OWN_FILES = {
  'notes.png': 'my notes\n',
  'notes.jpg': 'my notes\n',
  'notes.mp4': 'The free software song\n',
  'package.json': '{ "name": "mine", "schema_version": 1 }',
  'index.html': '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
  'pom.xml': '<?xml version="1.0" encoding="UTF-8"?>\n<project/>',
  'frames/frame-0002.png': 'my notes\n',
  'summary/sheet.png': 'my notes\n',
};

function withOwnFiles() {
  const app = project();
  for (const folder of ['frames', 'summary', 'shots']) mkdirSync(app.path(folder));
  for (const [name, content] of Object.entries(OWN_FILES)) writeFileSync(app.path(name), content);
  writeFileSync(app.path('shots/home.png'), app.bytes('red.png'));
  writeFileSync(app.path('spec.json'), '[{"type":"rect","x":2,"y":2,"w":9,"h":9}]');
  symlinkSync('notes.png', app.path('link.png'));
  linkSync(app.path('notes.png'), app.path('twin.png'));
  return app;
}

const SUITE = ['suite', '--images', 'shots', '--baseline-dir', 'base'];

test('no command replaces a file with one of another kind, by any name that it has', async () => {
  const app = withOwnFiles();
  const clip = ['-f', 'lavfi', '-i', 'testsrc=size=64x48:duration=1', '-pix_fmt', 'yuv420p', 'clip.mp4'];
  assert.equal((await run('ffmpeg', clip, { cwd: app.cwd })).code, 0);
  const before = snapshot(app.cwd);
  const commands = [
    ...['notes.png', 'link.png', 'twin.png', 'clip.mp4'].map((out) => `compare white.png red.png --diff-out ${out}`),
    'compare white.png red.png --json-out blue.png',
    'annotate white.png notes.jpg --spec spec.json',
    'mockup --input white.png --spec spec.json --out link.png',
    'excalidraw-from-text --text button --out package.json',
    'excalidraw-from-text --text button --out new.excalidraw --preview notes.png',
    'record-screen --engine ffmpeg --out notes.mp4',
    'extract-frames clip.mp4 --out frames',
    'summarize-video clip.mp4 --out summary --sheet',
    `${SUITE.join(' ')} --html index.html`,
    `${SUITE.join(' ')} --junit pom.xml`,
  ];
  for (const command of commands) {
    const { code, stderr } = await app.run(...command.split(' '));
    assert.notEqual(code, 0, command);
    assert.match(stderr, /^error: \S+ holds .+, so .+ will not replace it$/m, command);
  }
  assert.deepEqual(snapshot(app.cwd), before);
});

test('an empty file and one of the same kind are replaced, and its other names keep what they held', async () => {
  const app = withOwnFiles();
  writeFileSync(app.path('empty.png'), '');
  linkSync(app.path('blue.png'), app.path('same.png'));
  const blue = app.bytes('blue.png');
  for (const out of ['empty.png', 'same.png'])
    expectExit(await app.run('compare', 'white.png', 'red.png', '--diff-out', out), 1);
  assert.deepEqual(app.bytes('same.png'), app.bytes('empty.png'));
  assert.notDeepEqual(app.bytes('same.png'), blue);
  assert.deepEqual(app.bytes('blue.png'), blue);

  const reports = ['--html', 'page.html', '--junit', 'junit.xml'];
  expectExit(await app.run(...SUITE, ...reports), 3);
  await app.pass('approve', '--all');
  expectExit(await app.run(...SUITE, ...reports), 0);
  assert.match(readFileSync(app.path('junit.xml'), 'utf8'), /failures="0"/);
  // The earlier pass must not stand as the report of a suite that could not start.
  expectError(await app.run(...SUITE, '--html', 'index.html', '--junit', 'junit.xml'), 'output_exists');
  assert.ok(!readdirSync(app.cwd).includes('junit.xml'));
});
