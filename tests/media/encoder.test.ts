import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import which from 'which';
import { expectExit, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { playable } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop({ size: '321x241' });
});
after(() => desktop.stop());

/** Records with the real ffmpeg, to which the parts that match are unknown. */
function recordWithout(parts) {
  const bin = tempDir();
  const script = `[ "$1" = -devices ] && exec echo ' D lavfi'
for word; do shift; case $word in ${parts}) word=absent ;; esac; set -- "$@" "$word"; done`;
  writeFileSync(join(bin, 'ffmpeg'), `#!/bin/sh\n${script}\nexec ${which.sync('ffmpeg')} "$@"`, { mode: 0o755 });
  return desktop.seer(['record-screen', '--duration', '0.3', '--json'], {
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
}

test('an ffmpeg with no H.264 encoder still records, and the user is told what that costs', async () => {
  const result = await recordWithout('*264');
  const { codec_name, width, height } = playable(expectExit(result, 0).video_path);
  assert.deepEqual([codec_name, width, height], ['mpeg4', 322, 242]);
  assert.match(result.stderr, /browsers do not play/);
});

test('an ffmpeg with no encoder, or that cannot film the screen, says so', async () => {
  assert.match((await recordWithout('*264|mpeg4')).stderr, /^error: .* any of libx264, libopenh264, mpeg4/);
  assert.match((await recordWithout('x11grab')).stderr, /^error: .*ffmpeg was built without x11grab/);
});
