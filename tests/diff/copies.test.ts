import assert from 'node:assert/strict';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { filesBelow, identityOf, mirror } from '../../helpers/workflows/diff/mirror.ts';
import { SIDES, Stage } from '../../helpers/workflows/diff/stage.ts';
import { tempDir } from '../support/cli.ts';

function contentsOf(folder) {
  const read = (path) =>
    lstatSync(path).isSymbolicLink() ? readlinkSync(path) : [readFileSync(path, 'utf8'), lstatSync(path).mode & 0o100];
  return Object.fromEntries(filesBelow(folder).map((file) => [file, read(join(folder, file))]));
}

test('after any edits, a copy holds just what its source does, and nothing is written through a link', () => {
  const [origin, copy, outside] = [tempDir(), tempDir(), tempDir()];
  const entry = fc.tuple(fc.constantFrom('a', 'a/b', 'a/b/c', 'd', 'é f\n'), fc.constantFrom('1', '2', 'run', 'link'));
  const ledger = new Map();
  const identities = new Map();
  const property = fc.property(fc.array(entry, { maxLength: 4 }), (entries) => {
    rmSync(origin, { recursive: true });
    mkdirSync(origin);
    const clashes = (a, b) => `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
    for (const [index, [file, text]] of entries.entries()) {
      if (entries.slice(0, index).some(([other]) => clashes(file, other))) continue;
      mkdirSync(dirname(join(origin, file)), { recursive: true });
      if (text === 'link') symlinkSync(outside, join(origin, file));
      else writeFileSync(join(origin, file), text, { mode: text === 'run' ? 0o755 : 0o644 });
    }
    // Git goes on listing a tracked file that has been deleted.
    const files = [...new Set([...filesBelow(origin), ...ledger.keys()])];
    const source = { files, pathOf: (file) => join(origin, file), origin };
    mirror(source, copy, ledger, Date.now());
    assert.deepEqual([contentsOf(copy), readdirSync(outside)], [contentsOf(origin), []]);
    assert.equal(mirror(source, copy, ledger, Date.now()), false);
    const contents = JSON.stringify(contentsOf(origin));
    assert.equal(identities.get(identityOf(ledger)) ?? contents, contents);
    identities.set(identityOf(ledger), contents);
  });
  fc.assert(property, { seed: 25, numRuns: 150 });
});

test('a link into the project leads into its copy', () => {
  const [origin, copy] = [tempDir(), tempDir()];
  writeFileSync(join(origin, 'real'), 'x');
  symlinkSync(join(origin, 'real'), join(origin, 'link'));
  mirror({ files: ['real', 'link'], pathOf: (file) => join(origin, file), origin }, copy, new Map(), Date.now());
  assert.equal(readlinkSync(join(copy, 'link')), 'real');
});

test('in any order of turns, and from call to call, work finds its own side at the one path', async () => {
  const cache = tempDir();
  const first = new Stage(cache, '/home/app', 1);
  for (const side of SIDES) writeFileSync(join(first.folderOf(side), 'side'), side);
  const turn = fc.tuple(fc.constantFrom(...SIDES), fc.boolean(), fc.nat(3));
  const property = fc.asyncProperty(fc.array(turn), fc.integer({ min: 1, max: 3 }), async (turns, jobs) => {
    const stage = new Stage(cache, '/home/app', jobs);
    let running = 0;
    const work = async (side, isAlone, pauses) => {
      running++;
      for (let pause = 0; pause <= pauses; pause++) {
        await setImmediate();
        assert.equal(readFileSync(join(first.path, 'side'), 'utf8'), side);
        assert.ok(running <= (isAlone ? 1 : jobs));
      }
      running--;
    };
    await Promise.all(
      turns.map(([side, isAlone, pauses]) => stage.on(side, () => work(side, isAlone, pauses), isAlone)),
    );
  });
  await fc.assert(property, { seed: 25, numRuns: 100 });
});
