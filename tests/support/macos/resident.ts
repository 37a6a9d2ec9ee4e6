// Starting Node is most of a stand-in's cost, so the test's own process answers the calls that cannot block or die.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { runStandIn } from './machine.ts';
import { readScene } from './scene.ts';

const KEY = randomUUID();

const server = createServer((socket) => {
  let received = '';
  socket.setEncoding('utf8').on('error', () => {});
  socket.on('data', (chunk) => {
    received += chunk;
    if (!received.endsWith(`\0${KEY}\0`)) return;
    const words = received.split('\0').slice(0, -2);
    try {
      socket.end(isQuick(words) ? `0\n${runStandIn(words) ?? ''}` : 'declined\n');
    } catch (error) {
      socket.end(`1\n${error.message}\n`);
    }
  });
});
await once(server.listen(0, '127.0.0.1').unref(), 'listening');

function isQuick([folder, , program, ...args]) {
  const { faults, recording } = readScene(folder);
  return !faults && !recording && program === 'screencapture' && args.at(-1).endsWith('/still.png');
}

/** Bash that offers "$@" to this process, and carries on only if the call is declined. */
export const ASK_RESIDENT = `exec 3<>/dev/tcp/127.0.0.1/${server.address().port} || exit 1
printf '%s\\0' "$@" ${KEY} >&3
read -r status <&3
case $status in 0) exec /bin/cat <&3 ;; 1) /bin/cat <&3 >&2; exit 1 ;; esac
exec 3<&-
`;
