import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { removeTree } from '../../base/remove-tree.ts';

/** The base, the working tree, and the base with its files emptied. */
export const SIDES = ['base', 'head', 'bare'] as const;
export type Side = (typeof SIDES)[number];

interface Turn {
  side: Side;
  isAlone: boolean;
  begin(): void;
}

/**
 * Apps show their paths and builds record theirs, so both sides are built and run at one path. They take turns there,
 * by renaming, which needs no mount and so works on every system.
 */
export class Stage {
  readonly path: string;
  private readonly cache: string;
  private readonly jobs: number;
  private readonly waiting: Turn[] = [];
  private readonly running: Set<Turn> = new Set();
  private shown: Side | undefined;

  constructor(cache: string, project: string, jobs: number) {
    this.cache = cache;
    this.jobs = jobs;
    this.path = join(cache, 'stage', basename(project) || 'project');
    // The side that the last call left here is the one that is missing from its own place.
    const missing = SIDES.filter((side) => !existsSync(this.placeOf(side)));
    if (missing.length === 1 && existsSync(this.path)) renameSync(this.path, this.placeOf(missing[0]!));
    removeTree(this.path);
    for (const folder of [dirname(this.path), ...SIDES.map((side) => this.placeOf(side))])
      mkdirSync(folder, { recursive: true });
  }

  /** Where a side's files lie at this moment. */
  folderOf(side: Side): string {
    return side === this.shown ? this.path : this.placeOf(side);
  }

  /** Runs the work while that side is at the path. Work that `isAlone` has no other beside it. */
  async on<T>(side: Side, work: () => Promise<T>, isAlone: boolean = false): Promise<T> {
    const turn = await new Promise<Turn>((resolve) => {
      const own: Turn = { side, isAlone, begin: () => resolve(own) };
      this.waiting.push(own);
      this.admit();
    });
    try {
      this.show(side);
      return await work();
    } finally {
      this.running.delete(turn);
      this.admit();
    }
  }

  private admit(): void {
    while (this.running.size < this.jobs) {
      const [current] = this.running;
      const next =
        this.waiting.find(({ side }) => side === (current?.side ?? this.shown)) ??
        (current ? undefined : this.waiting[0]);
      if (!next || (current && (current.isAlone || next.isAlone))) return;
      this.waiting.splice(this.waiting.indexOf(next), 1);
      this.running.add(next);
      next.begin();
    }
  }

  private show(side: Side): void {
    if (this.shown === side) return;
    if (this.shown) renameSync(this.path, this.placeOf(this.shown));
    this.shown = undefined;
    renameSync(this.placeOf(side), this.path);
    this.shown = side;
  }

  private placeOf(side: Side): string {
    return join(this.cache, side);
  }
}
