import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Envelope } from '../../base/envelope.ts';
import { isRecord } from '../../base/input.ts';
import { Keeper } from '../../base/keeper.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import type { SavedPicture, Session } from '../../base/session.ts';
import { runCleanups } from '../../base/session.ts';
import { pictureBlocks } from '../mcp/result-pictures.ts';
import { printErr, printOut } from '../terminal/streams.ts';
import type { WorkerReply } from '../terminal/worker-protocol.ts';
import { parsedJson } from '../terminal/worker-protocol.ts';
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
    let saved: SavedPicture | undefined;
    const onPicture = (picture: SavedPicture): void => {
      saved = picture;
    };
    const exitCode = await dispatch({ ...session, onPicture }, invocation, mayPrint);
    await runCleanups(session);
    const isSpent = process.memoryUsage.rss() > MAX_BYTES;
    printOut(JSON.stringify({ exitCode, stdout, isSpent } satisfies WorkerReply));
    const result = parsedJson(stdout);
    printOut(JSON.stringify(isRecord(result) ? await pictureBlocks(result as unknown as Envelope, saved) : []));
  }
  await session.keeper.close();
}
