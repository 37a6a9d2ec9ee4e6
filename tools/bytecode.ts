import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { bytecodePath, compileModule } from '../helpers/base/compiled.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';

const BEFORE: string = packagePath('demo/baselines/order/empty.png');
const AFTER: string = packagePath('demo/baselines/order/typed.png');

/** Saves V8's bytecode beside each built file, for requireCompiled. */
export async function writeBytecode(): Promise<void> {
  for (const folder of ['dist/validators', 'dist/lib/vendor']) {
    for (const file of readdirSync(packagePath(folder))) {
      const path = packagePath(folder, file);
      const source = readFileSync(path);
      // Every function is compiled now. The flag goes back first, since V8 refuses bytecode saved under other flags.
      setFlagsFromString('--no-lazy');
      const script = compileModule(path, source);
      setFlagsFromString('--lazy');
      writeFileSync(bytecodePath(path, source), script.createCachedData());
    }
  }
  // Loading all of our own bundle's bytecode would cost more than it saves, so it gets just what a comparison runs.
  await withTempDir(openSession(), async (folder) => {
    const rehearse = (exitCode: number, ...words: string[]): void => {
      const args = ['--import', 'tsx', packagePath('tools/rehearse.ts'), ...words, '--loop-dir', join(folder, 'loop')];
      const { status, stderr } = spawnSync(process.execPath, args, { cwd: packagePath() });
      if (status !== exitCode) throw new Error(`the built program does not run: ${stderr}`);
    };
    // Each run adds to the bytecode of the last. The copy has no elements beside it, and is explained by its pixels.
    copyFileSync(AFTER, join(folder, 'plain.png'));
    rehearse(0, 'verify', BEFORE, 'sample', '--create-baseline');
    for (const image of [AFTER, join(folder, 'plain.png')]) rehearse(1, 'verify', image, 'sample');
  });
}
