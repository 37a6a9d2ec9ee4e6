import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

import { shellCommand } from '../helpers/base/shell.ts';
import { playLoop } from './demo-loop.ts';

const OUT = '.seer/demo';
const PROJECT = `${OUT}/cafe`;

rmSync(OUT, { recursive: true, force: true });
await playLoop(PROJECT, ({ story, args, lines }) =>
  console.log([`\n# ${story}`, `$ seer ${shellCommand(args)}`, ...lines].join('\n')),
).catch((error: Error) => {
  console.error(`\n${error.message}`);
  process.exit(1);
});
console.log(`\n# Those paths are in ${PROJECT}. Open its map.html and diff.html.`);
if (process.platform === 'darwin' && process.stdout.isTTY) spawnSync('open', [`${PROJECT}/diff.html`]);
