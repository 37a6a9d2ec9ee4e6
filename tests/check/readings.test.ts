import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectExit, seer, tempDir } from '../support/cli.ts';

const LINES = ['Harbour Cafe', 'Two coffees', 'Lemon cake', 'Total 12.50', 'Thank you'];

/** Lines of text with no tree, as a phone's screenshot is. */
function draw(path, lines) {
  const text = lines.flatMap((line, row) => ['-annotate', `+20+${40 + 40 * row}`, line]);
  execFileSync('convert', [
    '-size',
    '320x300',
    'xc:white',
    '-font',
    'DejaVu-Sans',
    '-pointsize',
    18,
    '-fill',
    'black',
    ...text,
    `PNG24:${path}`,
  ]);
  return path;
}

async function changes(flags, command = 'compare') {
  const cwd = tempDir();
  const pictures = [draw(join(cwd, 'a.png'), LINES), draw(join(cwd, 'b.png'), LINES.with(3, 'Total 12.80'))];
  return expectExit(await seer([command, ...pictures, ...flags], { cwd }), 1).changes;
}

const summaries = (list) => list.map(({ summary }) => summary);

for (const command of ['compare', 'loop-compare'])
  test(`${command} --ocr reads a changed figure, and says that it did`, async () => {
    const [{ kind, summary, source }, ...others] = await changes(['--ocr'], command);
    assert.deepEqual(
      [kind, summary, source, others],
      ['text', '"Total 12.50" now reads "Total 12.80" (read from pixels)', 'ocr', []],
    );
  });

test('without --ocr nothing is read', async () => {
  assert.match(summaries(await changes([])).join('\n'), /^the \d+x\d+ px area at \d+,\d+ looks different$/);
});
