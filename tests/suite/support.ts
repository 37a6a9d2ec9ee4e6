import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expectExit, run, seer, tempDir } from '../support/cli.ts';
import { BLACK, paint, WHITE, writePng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';

export const PLAIN = paint(40, 30, WHITE);
export const MARKED = paint(40, 30, WHITE, [5, 5, 4, 3, BLACK]);

/** A project folder, with screenshots in shots/ and baselines in base/. */
export function project({ shots = {}, baselines = {}, env = {} } = {}) {
  const cwd = tempDir();
  const path = (...parts) => join(cwd, ...parts);
  const here = {
    cwd,
    path,
    seer: (...args) => seer(args, { cwd, env }),
    inProcess: (...args) => seerInProcess(args, { cwd, env }),
    images: (...flags) => here.inProcess('suite', '--images', 'shots', '--baseline-dir', 'base', ...flags),
    shot: (name, image) => writePng(path('shots', `${name}.png`), image),
    read: (name) => readFileSync(path(name), 'utf8'),
    json: (name) => JSON.parse(here.read(name)),
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(
        path(name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
    },
    /** Every file under a folder, with its bytes. */
    snapshot: (folder) =>
      readdirSync(path(folder), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), 'base64')]),
    /** Asks libxml2, so that our XML is read by a parser that is not ours. */
    async xpath(file, expression) {
      const result = await run('xmllint', ['--xpath', expression, path(file)]);
      if (result.code !== 0) expectExit(result, 0);
      return result.stdout.replace(/\n$/, '');
    },
  };
  for (const [name, image] of Object.entries(shots)) here.shot(name, image);
  for (const [name, image] of Object.entries(baselines)) writePng(path('base', `${name}.png`), image);
  return here;
}

export function statuses(result) {
  return Object.fromEntries(result.checks.map(({ name, status }) => [name, status]));
}

export function many(count, image = PLAIN) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`s${String(index).padStart(3, '0')}`, image]));
}
