import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { withDesktop } from '../../helpers/desktop/registry.ts';
import { SAMPLE_TEXT } from '../../helpers/workflows/selftest/checks.ts';
import { awaitWindow, withSampleWindow } from '../../helpers/workflows/selftest/sample-window.ts';
import { systemChecks } from '../../helpers/workflows/selftest/system-checks.ts';
import { cleanEnv } from '../support/cli.ts';
import { fakeMac } from '../support/macos/index.ts';

test("the self-test shows a Mac whose hit test does not answer, which Seer's fallback would hide", async () => {
  const { run } = systemChecks(undefined).find(({ name }) => name === 'covered point');
  await withDesktop(openSession({ env: cleanEnv(fakeMac({ lacksHitTest: true }).env) }), (there) =>
    withSampleWindow(there, { ...SAMPLE_TEXT, title: 'Sample' }, async (app) => {
      const window = await awaitWindow(there, app, 'Sample');
      await assert.rejects(run({ ...there, window }), /sent under another app's panel/);
    }),
  );
});
