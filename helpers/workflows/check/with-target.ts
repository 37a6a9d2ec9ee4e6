import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { Session } from '../../base/session.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import { withDesktop } from '../../desktop/registry.ts';
import type { App } from '../../operations/launch/app.ts';
import { launchRequestOf } from '../../operations/launch/launch-request.ts';
import { screenOf } from './request.ts';

/** Runs the work on the desktop of a running app, or starts the command first and ends it afterwards. */
export async function withTarget<T>(
  session: Session,
  fields: CheckFields & { name?: string },
  work: (session: DesktopSession, app: App | null) => Promise<T>,
): Promise<T> {
  const request = launchRequestOf(session, fields);
  if (!request) return withDesktop(session, (there) => work(there, null));
  const { withLaunched } = await import('../../operations/launch/with-launched.ts');
  return withLaunched(session, request, { name: fields.name, headless: fields.headless, size: screenOf(fields) }, work);
}
