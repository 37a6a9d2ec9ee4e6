import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../../base/files.ts';
import { packagePath } from '../../base/install.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { type Started, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { markInUse } from './in-use.ts';
import { CUT_NOTE, HEAD_BYTES, LogExcerpt, TAIL_BYTES } from './log-excerpt.ts';
import { secretsOn } from './secrets.ts';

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
  /** The start and the end of the output, about a mebibyte in all, with secrets blanked. */
  read(): Promise<Buffer>;
  /** The same, once the last words of a program that has ended are in. */
  readToEnd(): Promise<Buffer>;
  /** Lets this process end before the program, which can go on writing. */
  release(): void;
}

/** A log that is never on disk, so that no kill can leave a secret there. */
export async function keepLogInMemory(session: Session): Promise<KeptLog> {
  const { descriptor, child } = await startReader(session, 'cat; exec cat >/dev/null', [], 'pipe');
  const output = child.stdout!;
  const excerpt = new LogExcerpt();
  output.on('data', (chunk: Buffer) => excerpt.add(chunk));
  const closed = new Promise((done) => output.once('close', done));
  // The pause takes in what arrived while this process was busy.
  const read = (): Promise<Buffer> => sleep(1).then(() => excerpt.read(secretsOn(session)));
  return {
    descriptor,
    read,
    readToEnd: () => Promise.race([closed, sleep(DRAIN_MS)]).then(read),
    release: () => void output.destroy(),
  };
}

/** A log file that outlives the command, and stays under 10 MiB. Secrets are blanked on their way into it. */
export async function keepLogInFile(session: Session, path: string): Promise<KeptLog> {
  writeFileSync(path, '');
  const filter = [
    process.execPath,
    ...(process.versions.deno ? ['run', '-A'] : []),
    packagePath('dist/lib/log-filter.cjs'),
  ];
  const script = `(shift 2; "$@" || cat >/dev/null) | {\n${KEEPER}\n}`;
  const { descriptor, child, exited } = await startReader(session, script, [path, CUT_NOTE, ...filter], 'ignore');
  markInUse(path, child.pid!);
  const read = async (): Promise<Buffer> => {
    const excerpt = new LogExcerpt();
    excerpt.add(readFileSync(path));
    return excerpt.read(secretsOn(session));
  };
  return { descriptor, read, readToEnd: () => Promise.race([exited, sleep(DRAIN_MS)]).then(read), release: () => {} };
}

/** Starts a script that reads what is written to `descriptor`. */
async function startReader(
  session: Session,
  script: string,
  args: string[],
  stdout: 'pipe' | 'ignore',
): Promise<Started & { descriptor: number }> {
  const tools = { ...uninterrupted(session), cwd: '/', env: { ...session.env, PATH: '/usr/bin:/bin' } };
  // A real pipe: a program cannot open /dev/stdout on the socket that Node would give it.
  const [reader, descriptor] = await withTempDir(session, async (folder) => {
    const pipe = join(folder, 'pipe');
    await (await startProgram(tools, 'mkfifo', [pipe], { stdio: 'ignore' })).exited;
    const bothEnds = openSync(pipe, 'r+');
    const ends = [openSync(pipe, 'r'), openSync(pipe, 'w')] as const;
    closeSync(bothEnds);
    return ends;
  });
  const started = await startProgram(tools, '/bin/sh', ['-c', script, 'seer-log', ...args], {
    stdio: [reader, stdout, 'ignore'],
    detached: true,
  }).finally(() => closeSync(reader));
  return { ...started, descriptor };
}
