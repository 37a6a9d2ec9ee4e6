import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import type { TextScale } from '../../desktop/common/backend.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { App } from './app.ts';

const OTHER_WAY = 'Leave the text scale out, and start the app with a larger font or a longer language of its own.';

export function textScaleOn(session: Session): TextScale {
  const { textScale } = backendOf(session);
  if (textScale) return textScale;
  throw new SeerError('platform_unsupported', "this system has no setting that enlarges an app's text alone", {
    nextAction: OTHER_WAY,
  });
}

/** A verdict on text of the usual size must not pass for one on large text. Only a running app shows what it draws with. */
export async function refuseUnenlarged(session: Session, factor: number, app: App): Promise<void> {
  const pids = [...(await app.pids())];
  const lack = pids.length > 0 && (await textScaleOn(session).lack(factor, pids));
  if (lack)
    throw new SeerError('insufficient_evidence', `the app's text was not enlarged: ${lack}`, { nextAction: OTHER_WAY });
}
