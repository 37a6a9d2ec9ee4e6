import type { Session } from '../../../base/session.ts';
import { withDeadline } from '../../../base/time.ts';
import type { Desktop } from '../../../desktop/common/desktop.ts';
import { withoutSecrets } from '../../../desktop/common/without-secrets.ts';
import { backendOf } from '../../../desktop/registry.ts';

import { ServiceError } from './failure.ts';
import { SERVICE_LIMITS } from './limits.ts';

/** One connection for every request, which is what makes a warm capture quick. It is made again after a loss. */
export class DesktopLink {
  readonly session: Session;
  private opened: Promise<Desktop> | undefined;

  constructor(session: Session) {
    this.session = session;
  }

  open(): Promise<Desktop> {
    if (!this.opened) {
      const forget = (): void => {
        this.opened = undefined;
      };
      this.opened = backendOf(this.session)
        .open(this.session)
        .then((desktop) => withoutSecrets(desktop, this.session));
      this.opened.then((desktop) => desktop.lost?.then(forget), forget);
    }
    return this.opened;
  }

  /** A desktop that hangs fails the request, rather than holding its place in line for ever. */
  use<T>(
    signal: AbortSignal,
    work: (desktop: Desktop, signal: AbortSignal) => Promise<T>,
    seconds: number = SERVICE_LIMITS.desktopSeconds,
  ): Promise<T> {
    const late = new ServiceError('capture_failed', `the desktop did not answer within ${seconds} s`);
    return withDeadline(seconds * 1000, late, signal, async (limit) => work(await this.open(), limit));
  }
}
