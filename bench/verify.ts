import { randomFillSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { area } from '../helpers/base/geometry.ts';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { createImage } from '../helpers/core/image/image.ts';
import { encodePng } from '../helpers/core/image/png-encode.ts';
import { medianCallMs, openBuiltSeer, openShell, serveSeer } from './calls.ts';
import { type Figure, medianMs, ODIFF, peakMebibytes, ratioAtMost, runOnce, type Timed } from './measure.ts';
import { type Pair, screenshotPairs } from './screenshots.ts';

const PIXELMATCH: string = packagePath('node_modules/.bin/pixelmatch');
const WARM = { rounds: 21, warmUps: 2 };

export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (cwd) => {
    const { retina, huge, later } = await screenshotPairs(cwd, WARM.rounds + WARM.warmUps);
    const small = racers(cwd, retina);
    return [
      ...retinaFigures(small),
      ...(await warmFigures(cwd, retina.before, later)),
      ...hugeFigures(racers(cwd, huge), huge),
      await noiseFigure(cwd),
    ];
  });
}

type Racers = Record<'seer' | 'odiff' | 'pixelmatch', Timed>;

/** Each tool compares exactly and writes a diff; Seer also explains, and writes its bundle. */
function racers(cwd: string, { before, after }: Pick<Pair, 'before' | 'after'>): Racers {
  const verify = (image: string, ...flags: string[]): string[] => [launcherPath(), 'verify', image, before, ...flags];
  runOnce({ cwd, command: verify(before, '--create-baseline') });
  return {
    seer: { cwd, command: verify(after), exitCode: 1 },
    odiff: odiffOf(cwd, before, after),
    pixelmatch: { cwd, command: [PIXELMATCH, before, after, 'pixelmatch.png', '0', 'true'], exitCode: 66 },
  };
}

function odiffOf(cwd: string, before: string, after: string): Timed {
  return { cwd, command: [ODIFF, before, after, 'odiff.png', '--threshold=0'], exitCode: 22 };
}

function retinaFigures({ pixelmatch, ...quick }: Racers): Figure[] {
  const ms = medianMs(quick, 31);
  const slow = medianMs({ seer: quick.seer, pixelmatch }, 7);
  return [
    speedAtLeast('2880×1800, small change: speed against pixelmatch', slow.seer, slow.pixelmatch, 4),
    ratioAtMost('2880×1800, small change: time against odiff', ms.seer, ms.odiff, 1.5),
  ];
}

/** Each round has a picture of its own, since a warm Seer keeps work that it has done. */
async function warmFigures(cwd: string, before: string, later: string[]): Promise<Figure[]> {
  const [seer, server] = await Promise.all([openBuiltSeer(cwd), serveSeer(cwd)]);
  const shell = openShell(cwd);
  const ms = await medianCallMs(
    {
      async api(round) {
        const { status } = await seer.verify({ image: later[round]!, name: before });
        if (status !== 'fail') throw new Error(`the API gave ${status}`);
      },
      mcp: (round) => server.call('seer_run', { arguments: ['verify', later[round], before] }),
      odiff: (round) => shell.run(odiffOf(cwd, before, later[round]!)),
    },
    WARM.rounds,
    WARM.warmUps,
  ).finally(() => Promise.all([seer.close(), server.close(), shell.close()]));
  return [
    ratioAtMost('2880×1800, small change: time through the API against odiff', ms.api, ms.odiff, 0.5),
    ratioAtMost('2880×1800, small change: time over MCP, with its pictures, against odiff', ms.mcp, ms.odiff, 0.5),
  ];
}

function hugeFigures({ seer, odiff, pixelmatch }: Racers, { size }: Pair): Figure[] {
  const ms = medianMs({ seer, odiff });
  const slow = medianMs({ seer, pixelmatch }, 3);
  const others = [odiff, pixelmatch].map((tool) => Math.round(peakMebibytes(tool)));
  return [
    speedAtLeast('37 megapixels: speed against pixelmatch', slow.seer, slow.pixelmatch, 8),
    ratioAtMost('37 megapixels: time against odiff', ms.seer, ms.odiff, 1),
    ratioAtMost(
      '37 megapixels: peak memory against one decoded image',
      peakMebibytes(seer),
      area(size) / 2 ** 18,
      3,
      'MiB',
    ),
    {
      what: '37 megapixels: peak memory of odiff, pixelmatch',
      measured: `${others.join(' MiB, ')} MiB`,
      target: '',
      met: null,
    },
  ];
}

async function noiseFigure(cwd: string): Promise<Figure> {
  const noise = async (name: string, edge: number): Promise<string> => {
    const image = createImage({ width: edge, height: edge });
    randomFillSync(image.data);
    writeFileSync(join(cwd, name), await encodePng(image));
    return name;
  };
  const pairOf = async (edge: number): Promise<Timed> =>
    racers(cwd, { before: await noise(`a${edge}.png`, edge), after: await noise(`b${edge}.png`, edge) }).seer;
  const ms = medianMs({ small: await pairOf(1500), large: await pairOf(3000) }, 3);
  return ratioAtMost('Pure noise: time for 9 megapixels against a quarter of that', ms.large, ms.small, 4);
}

function speedAtLeast(what: string, ms: number, referenceMs: number, factor: number): Figure {
  const measured = `${(referenceMs / ms).toFixed(1)}× (${Math.round(ms)} ms against ${Math.round(referenceMs)} ms)`;
  return { what, measured, target: `at least ${factor}×`, met: referenceMs >= factor * ms };
}
