import type { Element } from '../../base/contracts/element.ts';
import type { Step, StepText } from '../../base/contracts/steps.ts';
import { hasCode } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { isTextInput } from '../../core/elements/roles.ts';
import { blank, resembles } from '../../core/secrets/secret.ts';
import { keepSecret, secretsOn } from '../../desktop/processes/secrets.ts';
import { unlistedLines } from '../observe/secrets.ts';
import { type Driver, Miss, unlessMissed } from './driver.ts';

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
  const { pid } = driver.front(await driver.until('a window to type into', () => driver.windows()));
  const keep = (shown: string, marker: string): unknown => keepSecret(driver.course, shown, marker, pid ?? process.pid);
  keep(text, MARK + given.env);
  await driver.press(text);
  await driver.calm();
  // A field may keep only a part, or rewrite it, and OCR may misread it. What was made of it is a secret too.
  const shown = await shownTexts(driver).catch((error) =>
    hasCode(error, 'window_unavailable', 'screen_recording_required', 'app_exited') || error instanceof Miss
      ? []
      : Promise.reject(error),
  );
  for (const part of shown) if (resembles(part, text) && !part.includes(MARK)) keep(part, `${MARK}${given.env}…`);
}

async function shownTexts(driver: Driver): Promise<string[]> {
  const { tree, elements } = (await driver.read().catch(unlessMissed(null))) ?? { elements: [] };
  const field = elements.find((element) => isTextInput(element) && element.focused);
  if (field) return [String(field.value ?? '')];
  const lines = await unlistedLines(driver.course, { ...(await driver.look()), tree: tree ?? null });
  return lines.map((line) => line.text);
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
