// The stdin and stdout of an osascript that serves requests. The Mac moves on between two of them.
import { readSync, writeSync } from 'node:fs';
import { replayLine } from './replay.ts';
import { block } from './scene.ts';

/** A pipe hands over no more than this at a time. */
const PIPE_BYTES = 16_384;

function retrying(call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (error.code !== 'EAGAIN') throw error;
      block(2);
    }
  }
}

function write(bytes: Buffer) {
  for (let done = 0; done < bytes.length; ) done += retrying(() => writeSync(1, bytes, done));
}

export function standardStreams(machine, misuses: string[]) {
  let received = '';
  let serving: { script: string; request: object };
  const receive = () => {
    const buffer = Buffer.alloc(PIPE_BYTES);
    const bytes = buffer.subarray(
      0,
      retrying(() => readSync(0, buffer)),
    );
    received += bytes;
    if (!received.endsWith('\n')) return bytes;
    serving = JSON.parse(received);
    received = '';
    machine.refresh();
    machine.axCalls.clear();
    const { script, request } = serving;
    machine.log('request', { script, ...request, server: process.pid });
    const { faults, recording } = machine.scene;
    if (faults?.osascript === 'crashes') process.kill(process.pid, 'SIGKILL');
    if (faults?.hangsIn === script) block(120_000);
    if (faults?.osascript === 'noisy') write(Buffer.from('Unable to find a valid E5\nin provided path {x}'));
    if (!recording && faults?.osascript !== 'garbage') return bytes;
    write(Buffer.from(`${recording ? replayLine(recording, script, request) : '{"facts":{"windows":['}\n`));
    return receive();
  };
  const send = (bytes: Buffer) => {
    if (serving.script === 'tree') machine.log('axCalls', ...machine.axCalls.values());
    // A script's own try/catch must not hide a wrong call.
    if (misuses.length > 0) throw new Error(misuses[0]);
    write(bytes);
  };
  return { receive, send };
}
