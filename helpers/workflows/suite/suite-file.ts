import { existsSync } from 'node:fs';
import type { SuiteFile } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import type { FieldPath } from '../../base/fields.ts';
import { AS_FIELD, FieldError, formatPath } from '../../base/fields.ts';
import { inputOf, readText } from '../../base/input.ts';
import { packagePath } from '../../base/install.ts';
import { pathIn } from '../../base/locations.ts';
import { checkShape, valueAt } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { parseJsonc } from './jsonc.ts';
import { SUITE_LIMITS } from './limits.ts';

export const USUAL_NAMES = ['seer.suite.json', 'seer.suite.jsonc'] as const;

/** An error that names the file, the line, the check and the field. */
export type Mistake = (path: FieldPath, problem: string) => SeerError;

export interface LoadedSuite {
  path: string;
  suite: SuiteFile;
  mistake: Mistake;
}

/** Reads a suite file and checks it against its schema. */
export async function loadSuiteFile(session: Session, given: string | undefined): Promise<LoadedSuite> {
  const path = given ?? USUAL_NAMES.find((name) => existsSync(pathIn(session, name))) ?? USUAL_NAMES[0];
  if (path !== '-' && !existsSync(pathIn(session, path))) {
    throw new SeerError('filesystem_error', `there is no suite file ${path}`, {
      nextAction:
        'Let "seer explore --suite seer.suite.json -- ./my-app" write one, or write it yourself, such as {"checks": [{"name": "home", "command": "./my-app"}]}; or check screenshots with --images DIR.',
    });
  }
  return parseSuite(await readText(inputOf(session, path), SUITE_LIMITS.fileBytes), path);
}

export function parseSuite(text: string, path: string): LoadedSuite {
  const { value, lineOf } = parseJsonc(text, path);
  const mistake: Mistake = (at, problem) =>
    new SeerError('invalid_input', `${path}:${lineOf(at)}: ${describePlace(value, at)} ${problem}`, {
      nextAction: `Correct the suite file; ${packagePath('docs/suites.md')} lists every field.`,
    });
  withinFile(mistake, () => checkShape('suite-file', value));
  return { path, suite: value as SuiteFile, mistake };
}

/** Turns a mistake in a field into one at a line of the file. */
export function withinFile(mistake: Mistake, read: () => void): void {
  try {
    read();
  } catch (error) {
    throw error instanceof FieldError ? mistake(error.path, error.problem(AS_FIELD)) : error;
  }
}

function describePlace(suite: unknown, path: FieldPath): string {
  const [list, index] = path;
  const inCheck = list === 'checks' && typeof index === 'number';
  const field = formatPath(inCheck ? path.slice(2) : path);
  if (!inCheck) return field || 'the suite';
  const name = valueAt(suite, [list, index, 'name']);
  const check = `check ${typeof name === 'string' && name.trim() ? JSON.stringify(name) : index + 1}`;
  return field ? `${check}: ${field}` : check;
}
