import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../../base/files.ts';
import { packagePath } from '../../base/install.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { runProgram, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { blankLog } from './log-filter.ts';
import { secretsOn } from './secrets.ts';

const HEAD_BYTES = 65_536;
const TAIL_BYTES: number = MEBIBYTE - HEAD_BYTES;
const CUT_NOTE = '\n[Seer left out the middle of this log.]\n';
const DRAIN_MS = 250;

// A shell, since it must outlive Seer. dd passes each read on at once, and returns after 4 MiB at most.
const KEEPER = `size=0
while dd bs=65536 count=64 >>"$1" && now=$(wc -c <"$1") && [ $now -gt $size ]; do
  if [ $now -gt ${4 * MEBIBYTE} ]; then
    { head -c ${HEAD_BYTES} "$1"; printf %s "$2"; tail -c ${TAIL_BYTES} "$1"; } >"$1.cut" && mv "$1.cut" "$1"
    now=$(wc -c <"$1")
  fi
  size=$now
done
exec cat >/dev/null`;

export interface KeptLog {
  /** For a program's output. The caller closes it. */
  descriptor: number;
  /** The start and the end of the output, about a mebibyte in all. */
  read(): Buffer;
  /** The same, once the last words of a program that has ended are in. */
  readToEnd(): Promise<Buffer>;
}

/** A log file that stays under 10 MiB whatever is written to it. Secrets are blanked as it is read, or, if the file `isLasting`, as it is written. */
export async function keepLog(session: Session, path: string, isLasting: boolean = false): Promise<KeptLog> {
  writeFileSync(path, '');
  const tools = { ...uninterrupted(session), cwd: '/', env: { ...session.env, PATH: '/usr/bin:/bin' } };
  // A real pipe: a program cannot open /dev/stdout on the socket that Node would give it.
  const [reader, descriptor] = await withTempDir(session, async (folder) => {
    const pipe = join(folder, 'pipe');
    await runProgram(tools, 'mkfifo', [pipe]);
    const bothEnds = openSync(pipe, 'r+');
    const ends = [openSync(pipe, 'r'), openSync(pipe, 'w')] as const;
    closeSync(bothEnds);
    return ends;
  });
  const filter = [
    process.execPath,
    ...(process.versions.deno ? ['run', '-A'] : []),
    packagePath('dist/lib/log-filter.cjs'),
  ];
  const script = isLasting ? `(shift 2; "$@" || cat >/dev/null) | {\n${KEEPER}\n}` : KEEPER;
  const { exited } = await startProgram(
    tools,
    '/bin/sh',
    ['-c', script, 'seer-log', path, CUT_NOTE, ...(isLasting ? filter : [])],
    {
      stdio: [reader, 'ignore', 'ignore'],
      detached: true,
    },
  ).finally(() => closeSync(reader));
  const read = (): Buffer => {
    const all = blankLog(readFileSync(path), secretsOn(session));
    return all.length <= MEBIBYTE
      ? all
      : Buffer.concat([all.subarray(0, HEAD_BYTES), Buffer.from(CUT_NOTE), all.subarray(CUT_NOTE.length - TAIL_BYTES)]);
  };
  return { descriptor, read, readToEnd: () => Promise.race([exited, sleep(DRAIN_MS)]).then(read) };
}
