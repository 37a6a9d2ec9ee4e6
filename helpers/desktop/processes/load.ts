import { readdirSync, readFileSync } from 'node:fs';
import { cpus, freemem } from 'node:os';
import { unlessGone } from '../../base/files.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { readProcessFile } from './facts.ts';

/** A browser takes about a third of this, and only some seconds after it has been let in. */
const SPARE_BYTES: number = 1536 * MEBIBYTE;

let cores: number | undefined;

export function hasFreeMemory(): boolean {
  return (process.availableMemory?.() ?? freemem()) > SPARE_BYTES;
}

/** At this instant. Both the load and the cores are the machine's, even in a container. */
export function hasFreeCore(): boolean {
  cores ??= cpus().length;
  const [, running] = /(\d+)\//.exec(unlessGone(() => readFileSync('/proc/loadavg', 'utf8')) ?? '') ?? [];
  // One of those that run is this process, asking.
  return Number(running) - 1 < cores;
}

/** Starts a clock, which tells the longest that any thread of a process, or of its children, has since waited for a core. */
export function watchStarving(pid: number): () => number {
  const start = waitsOf(pid);
  return () => Math.max(0, ...[...waitsOf(pid)].map(([thread, ms]) => ms - (start.get(thread) ?? 0)));
}

/** Empty where the system does not say. */
function waitsOf(pid: number): Map<string, number> {
  const waits = new Map<string, number>();
  const family = new Set([pid]);
  for (const member of family)
    for (const thread of unlessGone(() => readdirSync(`/proc/${member}/task`)) ?? []) {
      const [, waitedNs = 0] = readProcessFile(member, `task/${thread}/schedstat`).split(' ');
      waits.set(thread, Number(waitedNs) / 1e6);
      if (thread === String(member))
        for (const child of readProcessFile(member, `task/${thread}/children`).match(/\d+/g) ?? [])
          family.add(Number(child));
    }
  return waits;
}
