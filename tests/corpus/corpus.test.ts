import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VIEW_RULES } from '../../helpers/base/contracts/rule-names.ts';
import { hashOf, outcomeOf } from './outcome.ts';
import { CORPUS, nameOf, readCases, readingsPath, readReadings, viewPath } from './store.ts';

/** Every clone pays for the corpus. */
const MAX_BYTES = 5_000_000;
const cases = readCases();
const files = ['views', 'readings'].flatMap((folder) =>
  readdirSync(join(CORPUS, folder)).map((name) => join(CORPUS, folder, name)),
);

for (const one of cases)
  test(nameOf(one), async () => {
    const readings = readReadings(one);
    const unread = [];
    const outcome = await outcomeOf(one, async (image) => {
      if (!readings.has(hashOf(image))) unread.push(hashOf(image));
      return readings.get(hashOf(image)) ?? [];
    });
    assert.deepEqual(unread, [], 'OCR was asked for a picture that was not recorded; run "make corpus-update"');
    assert.deepEqual(outcome, one.expected);
  });

test('every rule of the audit has a case', () => {
  const lines = cases.flatMap(({ expected }) => expected);
  assert.deepEqual(
    VIEW_RULES.filter((rule) => !lines.some((line) => line.includes(` ${rule}: `))),
    [],
  );
});

test('the corpus is small, holds only what its cases use, and names no home folder', () => {
  const used = cases.flatMap((one) => [
    readingsPath(one),
    ...one.views.flatMap((view) => [viewPath(view, 'png'), viewPath(view, 'jsonl')]),
  ]);
  assert.deepEqual(
    files.filter((path) => !used.includes(path)),
    [],
  );
  assert.ok(files.reduce((sum, path) => sum + statSync(path).size, 0) <= MAX_BYTES);
  assert.deepEqual(
    files.filter((path) => path.endsWith('.jsonl') && /\/(home|root|Users|tmp)\//.test(readFileSync(path, 'utf8'))),
    [],
  );
});
