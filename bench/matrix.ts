import { spawnSync } from 'node:child_process';
import { packagePath } from '../helpers/base/install.ts';
import type { Figure } from './measure.ts';

interface Report {
  release: string;
  outcomes: Record<string, Record<string, string[] | null>>;
  faults: { toolkit: string; control: string; kind: string }[];
}

/** Every control of every gallery. It also records the outcome, for "make generate" to put into the manual. */
export async function measure(): Promise<Figure[]> {
  const words = ['--import', 'tsx', packagePath('tests/matrix/whole.ts'), '--record'];
  const { stdout } = spawnSync(process.execPath, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  const { release, outcomes, faults }: Report = JSON.parse(stdout);
  const cells = Object.values(outcomes).flatMap((controls) => Object.values(controls).filter((cell) => cell !== null));
  const failing = new Set(faults.map(({ toolkit, control }) => `${toolkit} ${control}`)).size;
  const whole = cells.filter((notes) => notes.length === 0).length;
  return [
    {
      what: `Cells that meet the whole contract, on ${release}`,
      measured: `${whole} of ${cells.length}`,
      target: '',
      met: null,
    },
    {
      what: 'Cells that depart from it, and are no listed limit',
      measured: String(failing),
      target: 'none',
      met: failing === 0,
    },
  ];
}
