import { SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { type Finished, lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { installCommand } from '../common/packages.ts';

export interface Word {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  bounds: Box;
  /** The same for the words of one line. */
  line: string;
}

export async function installedLanguages(session: Session): Promise<string[]> {
  const { stdout } = await tesseract(session, ['--list-langs']);
  return stdout
    .split('\n')
    .slice(1)
    .map((line) => line.trim())
    .filter((name) => name && name !== 'osd');
}

/** Reads an image that holds one column of dark lines on white. */
export async function recognise(session: Session, file: Buffer, packs: string[]): Promise<Word[]> {
  const settings = ['-c', 'tessedit_create_tsv=1', '-c', 'tessedit_do_invert=0'];
  const { stdout } = await tesseract(
    session,
    ['stdin', 'stdout', '-l', packs.join('+'), '--psm', '6', '--dpi', '300', ...settings],
    file,
  );
  return parseWords(stdout);
}

/** Columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text. */
export function parseWords(table: string): Word[] {
  if (!table.startsWith('level\t')) throw new SeerError('ocr_failed', 'tesseract did not print a table of words');
  return table.split('\n').flatMap((row) => {
    const cells = row.split('\t');
    const numbers = cells.slice(6, 11).map(Number);
    const text = cells[11]?.trim();
    if (cells[0] !== '5' || !text || !numbers.every(Number.isFinite)) return [];
    const [x, y, width, height, percent] = numbers as [number, number, number, number, number];
    const confidence = Math.min(1, Math.max(0, Math.round(percent * 10) / 1000));
    return { text, confidence, bounds: { x, y, width, height }, line: cells.slice(1, 5).join('.') };
  });
}

async function tesseract(session: Session, args: string[], input?: Buffer): Promise<Finished> {
  // Its threads spin against each other and against other work; one is faster.
  const env = { ...session.env, OMP_THREAD_LIMIT: '1' };
  const installHint = `Install it: ${installCommand('tesseract')}`;
  const finished = await runProgram({ ...session, env }, 'tesseract', args, { input, installHint });
  if (finished.exitCode === 0) return finished;
  throw new SeerError(
    'ocr_failed',
    `tesseract failed: ${lastLines(finished.stderr) || finished.signal || `exit ${finished.exitCode}`}`,
  );
}
