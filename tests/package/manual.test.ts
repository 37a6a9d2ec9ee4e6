import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/cli.ts';

const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const prose = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```/gms, '');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test('every link in the manual leads to a file and a heading', () => {
  const broken = [];
  for (const page of [
    join(ROOT, 'README.md'),
    join(ROOT, 'CHANGELOG.md'),
    ...docs.map((name) => join(ROOT, 'docs', name)),
  ]) {
    for (const [link, file, anchor] of prose(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      const anchors = () => [...prose(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
      if (!existsSync(target) || (anchor && !anchors().includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

test('the README lists every page', () => {
  const readme = prose(join(ROOT, 'README.md'));
  assert.deepEqual(
    docs.filter((name) => !readme.includes(`(docs/${name})`)),
    [],
  );
});
