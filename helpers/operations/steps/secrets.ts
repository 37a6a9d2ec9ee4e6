import type { Element } from '../../base/contracts/element.ts';
import type { Step, StepText } from '../../base/contracts/steps.ts';
import { hasCode } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { isTextInput } from '../../core/elements/roles.ts';
import type { Secret } from '../../core/secrets/secret.ts';
import { blank, INEXACT, resembles } from '../../core/secrets/secret.ts';
import { findTypedFields } from '../../core/secrets/typed-field.ts';
import { keepSecret, secretsOn } from '../../desktop/processes/secrets.ts';
import { takeAlone } from '../observe/frame.ts';
import { readLines } from '../observe/secrets.ts';
import type { LiveView } from '../observe/watched.ts';
import { type Driver, unlessMissed } from './driver.ts';

const PASSWORD_VARIABLE = 'SEER_PASSWORD';
const MARK = '•••';

/** Has the texts that these steps take from variables blanked throughout the work, so that all its views agree. */
export function withSecretsOf<T>(
  session: Session,
  steps: Step[],
  env: NodeJS.ProcessEnv,
  work: () => Promise<T>,
): Promise<T> {
  const ends = steps.flatMap((step) => {
    const text = step.text ?? step.type;
    return typeof text === 'object' && env[text.env]
      ? keepSecret(session, env[text.env]!, MARK + text.env, process.pid)
      : [];
  });
  return withCleanup(session, () => ends.forEach((end) => void end()), work);
}

/** Types a step's text. One from a variable stays blanked for as long as the app runs. */
export async function typeKeeping(driver: Driver, given: StepText, text: string): Promise<void> {
  if (typeof given === 'string') return driver.press(text);
  const { course } = driver;
  const window = driver.front(await driver.until('a window to type into', () => driver.windows()));
  const keep = (shown: string, marker: string, fields?: Secret['fields']): unknown =>
    keepSecret(course, shown, marker, window.pid ?? process.pid, fields);
  const picture = async (): Promise<LiveView | null> => takeAlone(course, window).catch(unlessUnseen);
  keep(text, MARK + given.env);
  const before = course.desktop.capturesQuietly ? await picture() : null;
  await driver.press(text);
  await driver.calm();
  const { elements = [] } = (await driver.read().catch(unlessMissed(null)).catch(unlessUnseen)) ?? {};
  const field = elements.find((element) => isTextInput(element) && element.focused);
  const after = field ? null : await picture();
  const fields = before && after ? findTypedFields(before.picture.image, after.picture.image) : [];
  if (fields.length > 0)
    keep(
      '',
      MARK + given.env,
      fields.map((found) => ({ ...found, windowId: window.id })),
    );
  // A field may keep only a part, or rewrite it, and OCR may misread it. What was made of it is a secret too.
  const shown = after ? (await readLines(course, after)).map((line) => line.text) : [String(field?.value ?? '')];
  for (const part of shown) if (resembles(part, text) && !part.includes(MARK)) keep(part, MARK + given.env + INEXACT);
}

function unlessUnseen(error: unknown): null {
  if (!hasCode(error, 'window_unavailable', 'screen_recording_required', 'app_exited')) throw error;
  return null;
}

/** A password that was given in the clear is returned as a variable to set. */
export function keptText(text: StepText, field: Element | undefined): StepText {
  return typeof text === 'string' && field && isSecret(field) ? { env: PASSWORD_VARIABLE } : text;
}

export function isSecret({ role, native_role }: Element): boolean {
  return role === 'AXSecureTextField' || native_role === 'AXSecureTextField';
}

/** A text of the user's as the app's own would reach Seer, so that the two can be compared. */
export function asSeen({ course }: Driver, text: string): string {
  return blank(text, secretsOn(course));
}
