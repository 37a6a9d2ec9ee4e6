import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { writeMarkdown } from '../../helpers/workflows/diff/markdown.ts';
import { tempDir } from '../support/cli.ts';
import { replayDiff, seen } from './replay.ts';

const [order, digit] = [await seen('order-gtk3'), await seen('order-gtk3-digit')];
const { result } = await replayDiff({ total: [order, digit], home: [order, order] });

function written(changed, url) {
  const folder = tempDir();
  writeMarkdown(join(folder, 'my pr.md'), { ...result, ...changed }, url);
  return { folder, text: readFileSync(join(folder, 'my pr.md'), 'utf8') };
}

test('a comment has a headline, a line and a picture for each cause, and the rest folded', () => {
  const { folder, text } = written({});
  assert.equal(
    text,
    `<!-- seer diff -->
### 1 change on 1 of 2 screens, against main

1. "Total 12.50" now reads "Total 12.80" <sub>total</sub>

   ![Before and after](./my%20pr-pictures/change-1.png)

<details><summary>1 screen unchanged</summary>

- Same: home

</details>
`,
  );
  assert.deepEqual(readdirSync(join(folder, 'my pr-pictures')), ['change-1.png']);
  assert.ok(written({}, 'https://example.org/a (b)/').text.includes('(https://example.org/a%20%28b%29/change-1.png)'));
});

test('whatever an app says, a comment is under 4 KB, keeps it as text, and accounts for every cause', () => {
  const piece = fc.constantFrom('<img>', '](x)', '\n# ', '@all', '語', '`', '&', ' ', 'word');
  const words = fc.array(piece, { minLength: 1, maxLength: 200, size: 'max' }).map((pieces) => `a${pieces.join('')}`);
  const some = (most) => fc.array(words, { maxLength: most, size: 'max' });
  const property = fc.property(some(40), some(8), words, (causes, reasons, name) => {
    const { text } = written({
      summary: name,
      groups: causes.map((summary) => ({ ...result.groups[0], summary, screens: [name, summary] })),
      screens: reasons.map((reason) => ({ ...result.screens[0], status: 'not_compared', reason, unstable: [reason] })),
    });
    assert.ok(Buffer.byteLength(text) < 4096, `${Buffer.byteLength(text)} bytes`);
    assert.doesNotMatch(text.replaceAll(/!\[Before and after\]\(\S+\)/g, ''), /<img|(?<!\\)\]\(|^# |(?<!\w)@all/m);
    const pictured = text.match(/^\d+\. /gm)?.length ?? 0;
    assert.equal(pictured + Number(/(\d+) more changes?</.exec(text)?.[1] ?? 0), causes.length);
    assert.equal(pictured > 0, causes.length > 0);
  });
  fc.assert(property, { seed: 25, numRuns: 60 });
});
