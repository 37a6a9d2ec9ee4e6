import { appendFileSync, existsSync, lstatSync } from 'node:fs';
import type { InitRequest } from '../../base/contracts/requests.ts';
import type { InitResult } from '../../base/contracts/suite.ts';
import type { SuiteFile } from '../../base/contracts/suite-file.ts';
import { envelope } from '../../base/envelope.ts';
import { usageError } from '../../base/errors.ts';
import { jsonText, writeTogether } from '../../base/files.ts';
import { readText } from '../../base/input.ts';
import { LIMITS } from '../../base/limits.ts';
import { pathIn } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { backendOf } from '../../desktop/registry.ts';
import { USUAL_NAMES } from './suite-file.ts';

const IGNORED = '.seer/';
/** Where a suite that Seer starts keeps its baselines. */
export const USUAL_STORE = { baseline_dir: 'seer-baselines', per_platform: true };

/** Writes a suite file that checks the app's first screen, and keeps Seer's own folder out of git. */
export async function init(session: Session, request: InitRequest): Promise<InitResult> {
  checkRequest('init', request);
  const { command = [] } = request;
  if (command.length === 0) throw usageError('give the command that starts the app, after "--"');
  const taken = USUAL_NAMES.find((name) => lstatSync(pathIn(session, name), { throwIfNoEntry: false }));
  if (taken)
    throw usageError(
      `${taken} exists already, and is left as it is`,
      `Add checks to it, as "seer explore --suite ${taken}" does, or move it away first.`,
    );
  const suite: SuiteFile = {
    ...USUAL_STORE,
    defaults: { command, clean: true, audit: true },
    variants: { light: {}, dark: backendOf(session).darkVariant(command) },
    checks: [{ name: 'main', steps: [] }],
  };
  const [path, gitignore] = [pathIn(session, 'seer.suite.json'), pathIn(session, '.gitignore')];
  const rules = existsSync(gitignore) ? await readText(gitignore, LIMITS.jsonBytes) : '';
  writeTogether(new Map([[path, jsonText(suite)]]), { exclusive: true });
  const isIgnored = /^(\/|\*\*\/)?\.seer\/?\s*$/m.test(rules);
  const ending = rules.includes('\r\n') ? '\r\n' : '\n';
  if (!isIgnored) appendFileSync(gitignore, `${/(^|\n)$/.test(rules) ? '' : ending}${IGNORED}${ending}`);
  const summary =
    'Wrote seer.suite.json, which checks the first screen; "seer explore --suite seer.suite.json" adds the others. Run "seer suite --html report.html", look at the page, then "seer approve --all".';
  return { ...envelope('init', 'pass'), summary, written: isIgnored ? [path] : [path, gitignore] };
}
