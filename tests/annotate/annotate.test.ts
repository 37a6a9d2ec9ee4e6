import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Ajv } from 'ajv';
import { pngChunk, readPngStructure } from '../../helpers/core/image/png-chunks.ts';
import { namesElements } from '../../helpers/operations/annotate/elements.ts';
import { expectExit, ROOT, run, script, tempDir } from '../support/cli.ts';
import { paint, pixelAt, RED, readPng, WHITE, writePng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';
import { GREY } from './support.ts';

const RED_SQUARE = [{ type: 'rect', x: 5, y: 5, w: 10, h: 10, width: 5, color: '#FF0000', outline: false, fit: false }];

function workspace(spec = RED_SQUARE) {
  const cwd = tempDir();
  writePng(join(cwd, 'in.png'), paint(60, 40, GREY, [50, 30, 10, 10, [0, 0, 0, 0]]));
  writeFileSync(join(cwd, 'spec.json'), JSON.stringify(spec));
  return cwd;
}

test('writes an opaque copy with only the marks changed, and prints its absolute path', async () => {
  const cwd = workspace();
  const out = `new folder/-"it's" 100% é.png`;
  const result = await script('annotate', ['--spec', 'spec.json', 'in.png', out], { cwd });
  assert.deepEqual([result.code, result.stdout, result.stderr], [0, `${join(cwd, out)}\n`, '']);
  assert.ok(
    paint(60, 40, GREY, [50, 30, 10, 10, WHITE], [5, 5, 10, 10, RED]).data.equals(readPng(join(cwd, out)).data),
  );
});

test('takes the image or the spec from a pipe, with a byte-order mark and CRLF', async () => {
  const cwd = workspace();
  const saved = `\ufeff${JSON.stringify([...RED_SQUARE, { type: 'text', text: 'é', x: 30, wide: 1 }], null, 2)}`;
  const input = saved.replaceAll('\n', '\r\n');
  const first = await seerInProcess(['annotate', 'in.png', 'a.png', '--spec', '-', '--json'], { cwd, input });
  const warning = 'annotations[1].wide is not a known key and was ignored';
  assert.deepEqual(expectExit(first, 0), {
    input_path: join(cwd, 'in.png'),
    output_path: join(cwd, 'a.png'),
    warnings: [warning],
  });
  assert.equal(first.stderr, `warn: ${warning}\n`);
  const second = await seerInProcess(['annotate', '-', 'b.png', '--spec', 'spec.json', '--json'], {
    cwd,
    input: first.stdout,
  });
  assert.equal(expectExit(second, 0).input_path, join(cwd, 'a.png'));
});

test("keeps the input's colour profile and density", async () => {
  const cwd = workspace();
  const png = readFileSync(join(cwd, 'in.png'));
  const extra = { cICP: Buffer.from([12, 13, 0, 1]), pHYs: Buffer.from('000016250000162501', 'hex') };
  const chunks = Object.entries(extra).flatMap(([type, content]) => pngChunk(type, content));
  writeFileSync(join(cwd, 'in.png'), Buffer.concat([png.subarray(0, 33), ...chunks, png.subarray(33)]));
  await seerInProcess(['annotate', 'in.png', 'in.png', '--spec', 'spec.json'], { cwd });
  const written = readPngStructure(readFileSync(join(cwd, 'in.png'))).chunks;
  assert.deepEqual({ cICP: written.get('cICP'), pHYs: written.get('pHYs') }, extra);
  assert.deepEqual(pixelAt(readPng(join(cwd, 'in.png')), 9, 9), RED);
});

test('writes and reads JPEG', async () => {
  const cwd = workspace();
  await seerInProcess(['annotate', 'in.png', 'out.JPG', '--spec', 'spec.json'], { cwd });
  assert.equal(readFileSync(join(cwd, 'out.JPG')).toString('hex', 0, 3), 'ffd8ff');
  await seerInProcess(['annotate', 'out.JPG', 'back.png', '--spec', '-'], { cwd, input: '[]' });
  const [red, green] = pixelAt(readPng(join(cwd, 'back.png')), 10, 10);
  assert.ok(red > 235 && green < 20);
});

test('bad usage exits 2 and bad input 1, and neither touches the output', async () => {
  const cwd = workspace([{ type: 'rect', color: 'x' }]);
  writeFileSync(join(cwd, 'out.png'), 'earlier');
  const cases = [
    [[], 2, /INPUT is required/],
    [['in.png', 'out.png'], 2, /--spec is required/],
    [['in.png', 'out.gif', '--spec', 'spec.json'], 2, /must end in \.png or \.jpg/],
    [['-', 'out.png', '--spec', '-'], 2, /cannot both be "-"/],
    [['in.png', 'out.png', '--spec', '[{"type":"rect"}]'], 2, /--spec takes a file/],
    [['in.png', 'out.png', '--spec', 'spec.json'], 1, /annotations\[0\]\.color must be a colour/],
    [['in.png', 'out.png', '--spec', 'out.png'], 1, /out\.png is not valid JSON/],
    [['in.png', 'out.png', '--spec', 'gone.json'], 1, /gone\.json/],
    [['gone.png', 'out.png', '--spec', 'spec.json'], 1, /image not found/],
    [['spec.json', 'out.png', '--spec', 'spec.json'], 1, /is JSON text; Seer reads PNG, JPEG and WebP/],
  ];
  for (const [args, code, message] of cases) {
    const result = await script('annotate', args, { cwd });
    assert.deepEqual([result.code, result.stdout], [code, ''], result.stderr);
    assert.match(result.stderr, message);
  }
  assert.equal(readFileSync(join(cwd, 'out.png'), 'utf8'), 'earlier');
  assert.deepEqual(readdirSync(cwd).sort(), ['in.png', 'out.png', 'spec.json']);
});

test('a flood of warnings is cut short', async () => {
  const cwd = workspace(Array(60).fill({ type: 'arrow' }));
  const { warnings } = expectExit(
    await seerInProcess(['annotate', 'in.png', 'o.png', '--spec', 'spec.json', '--json'], { cwd }),
    0,
  );
  assert.deepEqual([warnings.length, warnings.at(-1)], [51, 'and 10 more warnings']);
});

test("--spec-help prints a schema that accepts its own example and the manual's", async () => {
  const schema = expectExit(await script('annotate', ['--spec-help']), 0);
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  const manual = [...readFileSync(join(ROOT, 'docs/annotate.md'), 'utf8').matchAll(/```json\n(.*?)```/gs)];
  assert.ok(manual.length > 0);
  const cwd = tempDir();
  writePng(join(cwd, 'in.png'), paint(700, 400, GREY));
  for (const spec of [...schema.examples, ...manual.map(([, json]) => JSON.parse(json))]) {
    assert.ok(validate(spec), JSON.stringify(validate.errors));
    // elements.test.ts draws these on the real dialog.
    if (namesElements(spec)) continue;
    const result = await seerInProcess(['annotate', 'in.png', 'out.png', '--spec', '-'], {
      cwd,
      input: JSON.stringify(spec),
    });
    assert.deepEqual([result.code, result.stderr], [0, '']);
  }
  assert.equal(validate([{ type: 'circle' }]), false);
  assert.equal(validate([{ type: 'rect', w: -1 }]), false);
});

test('Deno draws the same picture from source', async () => {
  const cwd = workspace([...RED_SQUARE, { type: 'text', text: 'é保', y: 20 }]);
  await seerInProcess(['annotate', 'in.png', 'node.png', '--spec', 'spec.json'], { cwd });
  const args = ['run', '-A', join(ROOT, 'scripts/annotate.ts'), 'in.png', 'deno.png', '--spec', 'spec.json'];
  const result = await run(join(ROOT, 'node_modules/.bin/deno'), args, { cwd });
  assert.equal(result.code, 0, result.stderr);
  assert.ok(readPng(join(cwd, 'node.png')).data.equals(readPng(join(cwd, 'deno.png')).data));
});
