import type { Session } from '../../base/session.ts';
import type { Window } from '../common/desktop.ts';
import { nullIfBroken, quickly, runScript } from './osascript.ts';
import { doubtfulWindows, type Nature, type Survey } from './windows.ts';

/** Short, since any app on the screen may be frozen. */
const ANSWER_SECONDS = 0.25;
/** A window may turn modal a moment after it shows, and a busy app may answer later. */
const FRESH_MS = 1000;

/** Remembers what apps said of their windows, so that listing them often stays cheap. */
export class Natures {
  private readonly known: Map<number, { nature: Nature | null; atMs: number }> = new Map();

  /** The survey with what is known already. */
  recalled(survey: Survey): Survey {
    return { ...survey, natures: new Map([...this.known].map(([id, { nature }]) => [id, nature])) };
  }

  /** The survey once the apps have been asked. With `only`, that app is asked anew and no other at all. */
  async learnt(survey: Survey, session: Session, only?: Pick<Window, 'pid'>): Promise<Survey> {
    for (const id of this.known.keys())
      if (!survey.windows?.some((raw) => raw.kCGWindowNumber === id)) this.known.delete(id);
    const isDue = ({ id, pid }: Window): boolean =>
      only ? pid === only.pid : performance.now() - (this.known.get(id)?.atMs ?? -Infinity) > FRESH_MS;
    const windows = doubtfulWindows(survey).filter(isDue);
    if (windows.length === 0 || !survey.accessibility) return this.recalled(survey);
    const answer = await quickly(session, 'osascript', (limited) =>
      runScript<{ natures: (Nature | null)[] }>(limited, 'natures', { windows, timeoutSeconds: ANSWER_SECONDS }),
    ).catch(nullIfBroken);
    for (const [index, { id }] of windows.entries()) {
      const nature = answer?.natures[index] ?? this.known.get(id)?.nature ?? null;
      this.known.set(id, { nature, atMs: performance.now() });
    }
    return this.recalled(survey);
  }
}
