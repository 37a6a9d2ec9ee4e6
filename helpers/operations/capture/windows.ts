import type { WindowsResult } from '../../base/contracts/capture.ts';
import type { EmptyRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { listed } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';

export async function windows(session: Session, request: EmptyRequest): Promise<WindowsResult> {
  checkRequest('empty', request);
  const { windows, processesSkipped, windowsSkipped } = await withDesktop(session, ({ desktop, signal }) => {
    if (desktop.caveat) session.warn(desktop.caveat);
    return desktop.listWindows(signal);
  });
  return {
    ...envelope('windows', 'pass'),
    partial: processesSkipped + windowsSkipped > 0,
    processes_skipped: processesSkipped,
    windows_skipped: windowsSkipped,
    windows: listed(windows),
  };
}
