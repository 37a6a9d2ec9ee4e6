import type { Session } from '../../base/session.ts';
import type { BaseMemory } from './base-memory.ts';
import type { Camera } from './shot.ts';

/** What looking at screens takes. */
export interface Lookout {
  session: Session;
  camera: Camera;
  memory: BaseMemory;
  /** Where this call's runs go. */
  loop: string;
}
