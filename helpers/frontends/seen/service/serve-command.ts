import { once } from 'node:events';
import { messageOf } from '../../../base/errors.ts';
import type { Session } from '../../../base/session.ts';
import { runCleanups, uninterrupted } from '../../../base/session.ts';
import { sleep } from '../../../base/time.ts';
import { oneLine } from '../../../base/words.ts';
import { desktopEnvironment } from '../../../desktop/common/environment.ts';
import type { Arguments } from '../../terminal/arguments.ts';
import type { Outcome } from '../../terminal/command.ts';
import { wholeSeconds } from './dates.ts';
import { DesktopLink } from './desktop-link.ts';
import { createHttpServer } from './http.ts';
import { saveFolder, socketPath } from './places.ts';
import { createApi } from './routes.ts';
import { claimSocket } from './socket.ts';
import { sweepStaging } from './store.ts';

const SOCKET_CHECK_MS = 2000;
/** How long requests in progress get to finish, once the service is told to end. */
const GRACE_MS = 3000;

export async function run(session: Session, args: Arguments): Promise<Outcome> {
  const env = desktopEnvironment(session);
  const [path, folder] = [socketPath(env), saveFolder(env)];
  const log = (message: string): void => session.note(`${wholeSeconds(new Date())} ${oneLine(message)}`);
  const link = new DesktopLink(uninterrupted({ ...session, env }));
  const ending = new AbortController();
  const ended = once(ending.signal, 'abort');
  const api = createApi({ link, folder, log, shutDown: () => ending.abort('asked to stop') });
  const server = createHttpServer(api.answer, log);

  // A later X server with the same number has another cookie, so it needs a service of its own.
  if (args.has('follow-display')) void (await link.open()).lost?.then(() => ending.abort('the display has gone'));
  else link.open().catch((error) => session.warn(`captures will fail until there is a display: ${messageOf(error)}`));

  const isOurs = await claimSocket(session, server, path);
  server.on('error', (error) => log(`cannot accept a connection: ${error.message}`));
  sweepStaging(folder);
  log(`listening on ${path} as process ${process.pid}; saving to ${folder}`);

  const watch = setInterval(() => isOurs() || ending.abort('the socket was removed'), SOCKET_CHECK_MS);
  const onSignal = (): void => ending.abort(`received ${session.signal.reason.cause}`);
  if (session.signal.aborted) onSignal();
  session.signal.addEventListener('abort', onSignal);
  await ended;

  clearInterval(watch);
  log(`ending: ${ending.signal.reason}`);
  api.close();
  // Closing also deletes the socket's path, which must not happen once that is another service's.
  if (isOurs()) await Promise.race([once(server.close(), 'close'), sleep(GRACE_MS)]);
  await runCleanups(session);
  return { lines: [] };
}
