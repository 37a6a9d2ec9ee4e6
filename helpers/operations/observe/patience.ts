import type { WaitRequest } from '../../base/contracts/requests.ts';
import type { StillnessRules } from '../../core/view/stillness.ts';

/** How long to wait for a view to be still. */
export interface Patience extends Pick<StillnessRules, 'overlooks'> {
  /** Every frame for this long must match the first of them, so that slow drift cannot pass. */
  quietMs: number;
  /** After this the view is taken as it is. Without one, the deadline for finding the window holds. */
  limitMs?: number;
  /** The longest time between two frames. */
  gapMs: number;
  /** Something is decided on it: the limit is exact, and frames must match too often for it to be chance. */
  isExact?: boolean;
}

const GLANCE = { gapMs: 50, overlooks: 'restless' } as const;
export const AT_REST: Patience = { ...GLANCE, quietMs: 0, limitMs: 400 };
export const AFTER_INPUT: Patience = { ...GLANCE, quietMs: 250, limitMs: 1500 };
export const AFTER_JUDGED_INPUT: Patience = { ...GLANCE, quietMs: 1000, limitMs: 5000 };
export const AFTER_LAUNCH: Patience = { ...GLANCE, quietMs: 600, limitMs: 3000 };

export const USUAL_TIMING = { interval: 0.25, stable_for: 1 };

/** Whatever gives a verdict waits like this. */
export function forVerdict(request: Pick<WaitRequest, 'interval' | 'stable_for'> = {}): Patience {
  return {
    quietMs: 1000 * (request.stable_for ?? USUAL_TIMING.stable_for),
    gapMs: 1000 * (request.interval ?? USUAL_TIMING.interval),
    overlooks: 'caret',
    isExact: true,
  };
}
