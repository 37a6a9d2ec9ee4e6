import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import initWabt from 'wabt';
import { WRAPPER } from '../helpers/base/compiled.ts';
import { packagePath } from '../helpers/base/install.ts';
import { bundle, bundleStarters } from './bundle.ts';
import { writeBytecode } from './bytecode.ts';
import { writeDeclarations } from './declarations.ts';
import { writeValidators } from './schemas.ts';

async function writeKernels(): Promise<void> {
  const source = readFileSync(packagePath('helpers/core/image/kernels.wat'), 'utf8');
  const module = (await initWabt()).parseWat('kernels.wat', source);
  module.validate();
  const base64 = Buffer.from(module.toBinary({}).buffer).toString('base64');
  writeFileSync(
    packagePath('dist/kernels.cjs'),
    `${WRAPPER.start}module.exports = Buffer.from('${base64}', 'base64');${WRAPPER.end}`,
  );
}

/** The script, style and markup that a review page or a map embeds. */
async function writePageAssets(workflow: string): Promise<void> {
  await build({
    absWorkingDir: packagePath(`helpers/workflows/${workflow}/browser`),
    entryPoints: ['main.ts', 'style.css', 'layout.html'],
    outdir: packagePath('dist', workflow),
    loader: { '.html': 'copy' },
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox115', 'safari16.4'],
    logLevel: 'error',
  });
}

rmSync(packagePath('dist'), { recursive: true, force: true });
mkdirSync(packagePath('dist'));
await Promise.all([
  writeKernels(),
  writeValidators(),
  ...['review', 'explore'].map(writePageAssets),
  writeDeclarations(),
]);
await bundle();
await writeBytecode();
await bundleStarters();
