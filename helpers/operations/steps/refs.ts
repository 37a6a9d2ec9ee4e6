import { hasCode, systemCode } from '../../base/errors.ts';
import { sha256, writeAtomic } from '../../base/files.ts';
import type { Point } from '../../base/geometry.ts';
import { isRecord, readJson } from '../../base/input.ts';
import { outputPath } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import type { Entry } from '../../core/elements/outline.ts';
import type { Window } from '../../desktop/common/desktop.ts';

const MAX_KEPT = 5000;

/** The numbers of an app's elements. A number never comes to mean another element while the app runs. */
export class Refs {
  /** Where steps last left the pointer, on the screen. */
  pointer: Point | undefined;
  readonly path: string;
  private next: number = 1;
  private numbers: Map<string, number> = new Map();

  /** An app that Seer starts anew for each look has no lasting `pid`. */
  constructor(session: Session, { process, pid, id }: Window, isLaunched: boolean) {
    this.path = outputPath(
      session,
      'look',
      `refs-${sha256(`${process} ${isLaunched || (pid ?? id)}`).slice(0, 16)}.json`,
    );
  }

  async load(): Promise<this> {
    // A damaged file only makes its refs stale.
    const saved = await readJson(this.path).catch((error) =>
      systemCode(error) === 'ENOENT' || hasCode(error, 'invalid_input', 'input_too_large')
        ? null
        : Promise.reject(error),
    );
    if (isRecord(saved) && isRecord(saved.numbers) && typeof saved.next === 'number') {
      this.next = saved.next;
      this.pointer = saved.pointer as Point | undefined;
      this.numbers = new Map(Object.entries(saved.numbers as Record<string, number>));
    }
    return this;
  }

  numberOf({ identity }: Entry): number {
    const key = keyOf(identity);
    if (!this.numbers.has(key)) this.numbers.set(key, this.next++);
    return this.numbers.get(key)!;
  }

  find(ref: number, entries: Entry[]): Entry | undefined {
    return entries.find(({ identity }) => this.numbers.get(keyOf(identity)) === ref);
  }

  save(): void {
    writeAtomic(
      this.path,
      JSON.stringify({
        next: this.next,
        pointer: this.pointer,
        numbers: Object.fromEntries([...this.numbers].slice(-MAX_KEPT)),
      }),
    );
  }
}

function keyOf(identity: string): string {
  return `e${sha256(identity).slice(0, 15)}`;
}
