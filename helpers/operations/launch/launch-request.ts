import { existsSync, realpathSync, statSync } from 'node:fs';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError, givenFields } from '../../base/fields.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import { isTooWide } from './sandbox-needs.ts';

/** How to start an app, checked and with absolute paths. */
export interface LaunchRequest {
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  clean: boolean;
  /** The local time at which its clock stands, as "2030-01-15 10:00:00". */
  clock: string | undefined;
  /** Absent for text of the usual size. */
  textScale?: number;
  home: string | undefined;
  files: string | undefined;
  sandbox: { network: boolean; readable: string[]; writable: string[] } | undefined;
}

/** The fields that open a sandbox up. */
export const OPENING_FIELDS = ['allow_network', 'allow_read', 'allow_write'] as const;
/** The fields that mean nothing for an app that is already running. */
export const START_FIELDS = ['sandbox', 'clean', 'clock', 'text_scale', 'home', 'files', ...OPENING_FIELDS] as const;

/** Finds the start's fields that do not go together. */
function validateLaunch(fields: CheckFields): void {
  const { command, sandbox } = fields;
  const [needsClean] = givenFields({ ...fields, text_scale: textScaleOf(fields) }, 'home', 'text_scale');
  if (needsClean && !fields.clean && !sandbox)
    throw new FieldError(needsClean, (spell) => `goes with ${spell('clean')} or ${spell('sandbox')}`);
  const [opening] = givenFields(fields, ...OPENING_FIELDS);
  // Without a sandbox everything is allowed, which whoever names one exception does not expect.
  if (opening && sandbox !== true) throw new FieldError(opening, (spell) => `goes with ${spell('sandbox')}`);
  const [needsStart] = givenFields(fields, ...START_FIELDS);
  if (needsStart && command === undefined)
    throw new FieldError(
      needsStart,
      (spell) => `needs ${spell('command')}; an app that is already running cannot start afresh`,
    );
  if (sandbox && fields.headless === false)
    throw new FieldError(
      'headless',
      (spell) => `cannot be false with ${spell('sandbox')}, which shuts out your display`,
    );
}

function textScaleOf({ text_scale }: CheckFields): number | undefined {
  return text_scale === 1 ? undefined : text_scale;
}

/** Undefined for the real time. */
export function clockOf({ clock }: Pick<CheckFields, 'clock'>): string | undefined {
  if (clock === undefined || clock === 'real') return undefined;
  const [, day, time = '12:00', seconds = ':00'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?)?$/.exec(clock.trim()) ?? [];
  const whole = `${day}T${time}${seconds}`;
  // A day that does not exist would roll over into the next month.
  if (!new Date(`${whole}Z`).toJSON()?.startsWith(whole) || whole < '1971')
    throw new FieldError(
      'clock',
      `must be a date after 1970, such as "2030-01-15T10:00", or "real"; got ${quoted(clock)}`,
    );
  return whole.replace('T', ' ');
}

/** Undefined if the fields start nothing. */
export function launchRequestOf(session: Session, fields: CheckFields): LaunchRequest | undefined {
  validateLaunch(fields);
  const { command, env = {}, sandbox = false } = fields;
  if (command === undefined) return undefined;
  const folderOf = (field: 'cwd' | 'home' | 'files'): string | undefined => {
    const path = fields[field] && pathIn(session, fields[field]);
    if (!path || statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    throw new SeerError('filesystem_error', `its "${field}" is not a folder: ${path}`);
  };
  const opened = (field: 'allow_read' | 'allow_write'): string[] =>
    (fields[field] ?? []).map((given) => {
      const path = pathIn(session, given);
      if (!existsSync(path)) throw new FieldError(field, `names ${path}, which does not exist`, 'Create it first.');
      if (isTooWide(realpathSync(path)))
        throw new FieldError(field, `cannot open ${path}, which other programs share`, 'Name a folder of your own.');
      return path;
    });
  return {
    command: typeof command === 'string' ? ['/bin/sh', '-c', command] : command,
    cwd: folderOf('cwd') ?? session.cwd,
    env,
    clean: fields.clean || sandbox,
    clock: clockOf(fields),
    textScale: textScaleOf(fields),
    home: folderOf('home'),
    files: folderOf('files'),
    sandbox: sandbox
      ? { network: fields.allow_network ?? false, readable: opened('allow_read'), writable: opened('allow_write') }
      : undefined,
  };
}
