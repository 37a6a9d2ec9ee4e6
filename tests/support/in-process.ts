import { Readable } from 'node:stream';
import { openSession, runCleanups } from '../../helpers/base/session.ts';
import { dispatch, readInvocation } from '../../helpers/frontends/cli/dispatch.ts';
import { labelled } from '../../helpers/frontends/cli/output.ts';
import { cleanEnv, tempDir } from './cli.ts';

/**
 * Runs a command line as `seer` does, from its parser to its printing, without the cost of starting Node.
 * Races, signals, limits and pipes need a real process. So do two runs of a name within a second whose loose files
 * matter, since those are named by the process ID.
 */
export async function seerInProcess(args, { cwd = tempDir(), env = {}, input = '' } = {}) {
  let [stdout, stderr] = ['', ''];
  const out = (text) => (stdout += `${text}\n`);
  const err = (text) => (stderr += `${text}\n`);
  const stdin = Readable.from([Buffer.from(input)]);
  const warn = (message) => err(labelled('warn', message));
  const session = openSession({ cwd, env: cleanEnv(env), stdin: () => stdin, note: err, warn });
  const code = await dispatch(
    session,
    readInvocation('seer', args.map(String), { out, err, errIsTerminal: () => false }),
  );
  await runCleanups(session);
  return {
    code,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}
