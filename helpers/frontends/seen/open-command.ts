import { mkdirSync } from 'node:fs';
import type { Config } from '../../base/contracts/seen.ts';
import { SeerError } from '../../base/errors.ts';
import { PRIVATE_FOLDER_MODE } from '../../base/privacy.ts';
import { startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import type { Outcome } from '../terminal/command.ts';
import { call } from './client.ts';
import { seenFolders } from './service/places.ts';

/** xdg-open may last as long as the file manager does; one that has not failed by now is taken to have worked. */
const OPENER_WAIT_MS = 2000;

export async function run(session: Session): Promise<Outcome> {
  const config = await call<Config>({ method: 'GET', path: '/config', schema: 'seen-config' }, session);
  const folder = config.saveDirectoryPath;
  const { opener } = seenFolders(session.env);
  const nextAction = `The captures are in ${folder}`;
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER_MODE });
  const { exited } = await startProgram(session, opener, [folder], {
    stdio: 'ignore',
    detached: true,
    installHint: nextAction,
  });
  const exit = await Promise.race([exited, sleep(OPENER_WAIT_MS)]);
  if (!exit || exit.exitCode === 0) return { lines: [] };
  throw new SeerError('subprocess_failed', `${opener} failed (${exit.signal ?? `exit ${exit.exitCode}`})`, {
    nextAction,
  });
}
