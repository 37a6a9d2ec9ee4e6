import { spawnSync } from 'node:child_process';
import { packagePath } from '../helpers/base/install.ts';

/** One line of the benchmark's report. */
export interface Figure {
  what: string;
  measured: string;
  target: string;
  /** Null where there is no target. */
  met: boolean | null;
}

export interface Timed {
  command: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Anything else stops the benchmark: a command that fails early is fast, and proves nothing. Default 0. */
  exitCode?: number;
}

/** The native program itself: its npm wrapper would add a Node start-up, and flatter us. */
export const ODIFF: string = packagePath('node_modules/@odiff', `${process.platform}-${process.arch}`, 'odiff');

/** Median wall time of each whole process. They take turns, so that a busy moment hits them all alike. */
export function medianMs<K extends string>(commands: Record<K, Timed>, rounds: number = 9): Record<K, number> {
  const entries = Object.entries<Timed>(commands).map(([name, timed]) => ({ name, timed, times: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { timed, times } of entries) {
      const startMs = performance.now();
      runOnce(timed);
      // Round 0 only warms the disk cache.
      if (round > 0) times.push(performance.now() - startMs);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<K, number>;
}

/** Peak resident memory of the largest process, as GNU time reports it. */
export function peakMebibytes(timed: Timed): number {
  const { stderr } = runOnce({ ...timed, command: ['/usr/bin/time', '-f', '%M', ...timed.command] });
  return Number(stderr.trim().split('\n').at(-1)) / 1024;
}

export function runOnce({ command, cwd, env, exitCode = 0 }: Timed): { stdout: string; stderr: string } {
  // The certificate setting adds a fixed cost to every Node start, which would flatter the ratios.
  const { NODE_EXTRA_CA_CERTS: _, ...cleanEnv } = env ?? process.env;
  const result = spawnSync(command[0]!, command.slice(1), { cwd, env: cleanEnv, encoding: 'utf8', maxBuffer: 1 << 28 });
  if (result.status !== exitCode) {
    throw new Error(
      `${command.join(' ')} exited with ${result.status}: ${result.error ?? result.stderr}${result.stdout?.slice(0, 2000)}`,
    );
  }
  return result;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** A figure for "at most `limit` times the reference". */
export function ratioAtMost(
  what: string,
  value: number,
  reference: number,
  limit: number,
  unit: string = 'ms',
): Figure {
  const measured = `${(value / reference).toFixed(2)}× (${Math.round(value)} ${unit} against ${Math.round(reference)} ${unit})`;
  return { what, measured, target: `at most ${limit}×`, met: value <= limit * reference };
}

export function shareAtLeast(what: string, count: number, total: number, minPercent: number | null): Figure {
  const measured = `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;
  if (minPercent === null) return { what, measured, target: '', met: null };
  const target = minPercent === 100 ? 'all' : `at least ${minPercent}%`;
  return { what, measured, target, met: total > 0 && 100 * count >= minPercent * total };
}
