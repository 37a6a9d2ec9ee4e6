import type { TimelineEntry, Timing } from '../../base/contracts/timeline.ts';

/** A timeline whose pictures have yet to be saved. */
export interface Drawn extends Omit<Timing, 'timeline'> {
  entries: (Omit<TimelineEntry, 'picture'> & { png: Buffer })[];
}

/** `save` gives the path at which it has put a picture, or is going to. */
export function timingOf({ entries, ...rest }: Drawn, save: (png: Buffer, number: number) => string): Timing {
  return {
    timeline: entries.map(({ png, ...entry }, index) => ({ ...entry, picture: save(png, index + 1) })),
    ...rest,
  };
}
