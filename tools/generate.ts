import { existsSync, readFileSync } from 'node:fs';
import { jsonText, writeAtomic } from '../helpers/base/files.ts';
import { packagePath } from '../helpers/base/install.ts';
import { SEEN, SEER } from '../helpers/frontends/cli/table.ts';
import { kitFileText } from '../helpers/operations/wireframe/kit/kit-file.ts';
import { KIT_FILE } from '../helpers/operations/wireframe/library.ts';
import { commandReference } from './command-reference.ts';
import { isRequest, loadSchemas } from './schemas.ts';
import { toolkitTable } from './toolkit-table.ts';

// Writes the committed files that are derived from code. With --check it fails if any is out of date.

const files = new Map<string, string>();
for (const [name, schema] of await loadSchemas())
  if (!isRequest(name)) files.set(`schemas/${name}.schema.json`, jsonText(schema));
files.set(KIT_FILE, kitFileText());
files.set('docs/commands.md', commandReference([SEER, SEEN]));
files.set('docs/toolkits.md', toolkitTable());

for (const [name, content] of files) {
  const path = packagePath(name);
  if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date; run "make generate"`);
    process.exitCode = 1;
  } else writeAtomic(path, content);
}
