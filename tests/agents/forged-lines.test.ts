import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { shellCommand } from '../../helpers/base/shell.ts';
import { assertPlain, FORGERY } from '../cli/forgery.ts';
import { SEER } from '../support/cli.ts';
import { plainApp, startDesktop } from '../support/desktop.ts';
import { connect } from './mcp-client.ts';

const DYING = ['sh', '-c', 'printf %s "$0"; exit 1', FORGERY];
let desktop;
let id;
before(async () => {
  desktop = await startDesktop();
  id = String((await desktop.launch(plainApp([{ title: FORGERY }]), { settle: false })).id);
});
after(() => desktop.stop());

test("a window's title and an app's log stay text in --brief, in JSON and on a terminal", async () => {
  writeFileSync(join(desktop.cwd, 'seer.suite.json'), JSON.stringify({ checks: [{ name: 'dead', command: DYING }] }));
  const shown = async (args) => {
    const brief = await desktop.seer(args.toSpliced(1, 0, '--brief'));
    assertPlain(brief.stdout + brief.stderr);
    const { stdout } = await desktop.run('script', ['-qec', shellCommand([SEER, ...args]), '/dev/null']);
    // The terminal ends lines with a return, and Seer clears its own line of progress.
    assertPlain(stdout.replaceAll('\r\n', '\n').replaceAll('\r\x1b[K', '\n'));
  };
  await Promise.all(
    [['windows'], ['look', '--window-id', id], ['check', 'dead', '--', ...DYING], ['suite']].map(shown),
  );
  assert.equal((await desktop.windows())[0].title, FORGERY);
});

test('and in the replies of the MCP server', async (t) => {
  const { run } = await connect(t, desktop.cwd, { env: desktop.env });
  for (const words of [['windows'], ['windows', '--brief'], ['look', '--window-id', id, '--brief']])
    assertPlain((await run(words)).content.map(({ text }) => text).join('\n'));
  assert.match((await run(['windows', '--brief'])).content[0].text, /^pass: 1 window\n/);
});
