import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { Keeper } from '../../base/keeper.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import type { Session } from '../../base/session.ts';
import { runCleanups } from '../../base/session.ts';
import { printErr, printOut } from '../terminal/streams.ts';
import type { WorkerReply } from '../terminal/worker-protocol.ts';
import { dispatch, readInvocation } from './dispatch.ts';

/** Memory that one huge picture took is never given back. */
const MAX_BYTES: number = 768 * MEBIBYTE;

/** Runs one command after another as the command line would, with warm code and open connections, until its input ends. */
export async function serveCommands(given: Session, mayPrint: () => Promise<void>): Promise<void> {
  const session = { ...given, keeper: new Keeper(), stdin: () => Readable.from([]), progress() {} };
  for await (const line of createInterface({ input: process.stdin })) {
    let stdout = '';
    const out = (text: string): void => {
      stdout += `${text}\n`;
    };
    const invocation = readInvocation('seer', JSON.parse(line), { out, err: printErr, errIsTerminal: () => false });
    const exitCode = await dispatch(session, invocation, mayPrint);
    await runCleanups(session);
    printOut(
      JSON.stringify({ exitCode, stdout, isSpent: process.memoryUsage.rss() > MAX_BYTES } satisfies WorkerReply),
    );
  }
  await session.keeper.close();
}
