import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { openSession } from '../helpers/base/session.ts';
import { playLoop, type Turn } from './demo-loop.ts';
import { publish } from './publish-picture.ts';

// Makes the README's picture from the demo: what each command said, above its own pictures.

const WIDTH = 940;

await withTempDir(openSession(), async (folder) => {
  const [project, turns] = [join(folder, 'cafe'), [] as Turn[]];
  await playLoop(project, (turn) => turns.push(turn));
  const panel = (typed: string, picturesIn: (path: string) => string[]): string[] => {
    const { lines } = turns.find(({ args }) => args[0] === typed.split(' ')[0])!;
    const at = lines.findIndex((line) => line.startsWith('pictures: '));
    const pictures = picturesIn(join(project, lines[at]!.slice('pictures: '.length)));
    return [
      ...text('DejaVu-Sans-Mono-Bold', 17, `$ seer ${typed} --brief -- ./cafe`),
      ...text('DejaVu-Sans-Mono', 14, lines.slice(0, at).join('\n')),
      ...['(', ...pictures, '-background', 'white', '-alpha', 'remove', '-bordercolor', '#bbb', '-border', '1'],
      ...['-bordercolor', 'white', '-border', '0x10', '-gravity', 'northeast', '-splice', '14x0', '+append', ')'],
    ];
  };
  const picture = join(folder, 'loop.png');
  execFileSync('convert', [
    ...panel('explore', (path) => [2, 3].map((number) => join(path, `screen-${number}.png`))),
    ...panel('diff main --explore', (path) => [1, 2].map((number) => join(dirname(path), `change-${number}.png`))),
    ...['-gravity', 'northwest', '-append', '-bordercolor', 'white', '-border', '14', picture],
  ]);
  publish(picture, 'loop.png');
});

function text(font: string, points: number, words: string): string[] {
  const setting = ['-size', `${WIDTH}x`, '-font', font, '-pointsize', String(points), '-gravity', 'northwest'];
  return ['(', ...setting, `caption:${words}`, '-splice', '0x8', ')'];
}
