import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { expectExit } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';
import { BASE, brief, edited, project } from './support.ts';

let desktop;
let order;
before(async () => {
  desktop = await startDesktop();
  order = await project(desktop).approved(BASE);
});
after(() => desktop.stop());

test('an unchanged window passes with no changes', async () => {
  const result = expectExit(await order.check(BASE), 0);
  assert.deepEqual([result.changes, result.pixels_changed, result.operation], [[], 0, 'check']);
});

test('a changed digit is one text change, with its element and a small crop', async () => {
  const result = expectExit(await order.check(edited({ total: { text: 'Total 12.80' } })), 1);
  const [{ bounds, crop, signature, ...change }, ...others] = result.changes;
  assert.deepEqual(others, []);
  assert.deepEqual(change, {
    id: 1,
    kind: 'text',
    summary: '"Total 12.50" now reads "Total 12.80"',
    pixels_changed: result.pixels_changed,
    element: { role: 'AXStaticText', name: 'Total 12.50' },
    before: 'Total 12.50',
    after: 'Total 12.80',
    offset: null,
  });
  assert.match(signature, /^[\da-f]+$/);
  const picture = readPng(crop);
  assert.ok(picture.width >= bounds.width && picture.width * picture.height < result.pixels_total / 10);
});

test('a window of another size fails, says which way it grew, and can be approved', async () => {
  const grown = { ...BASE, size: [520, 600] };
  const own = await project(desktop).approved(BASE);
  const result = expectExit(await own.check(grown), 1);
  assert.deepEqual([result.baseline_size.height, result.current_size.height, result.resized], [560, 600, false]);
  assert.match(brief(result).join('\n'), /^resized: .*40 px/m);
  expectExit(await own.seer('approve', 'order'), 0);
  expectExit(await own.check(grown), 0);
});
