import { linesOf } from '../../base/words.ts';

const OWN_LINE = /^(Path|OCR Text|Text|Image):/;

/** Text read from the screen, indented so that no line of it can pass for one of Seen's. */
export function indented(text: string): string[] {
  return linesOf(text).map((line) => `  ${line}`);
}

/** Scripts match the lines as they were on screen, so for them only a line that looks like Seen's is indented. */
export function forScripts(text: string): string[] {
  return linesOf(text).map((line) => (OWN_LINE.test(line) ? `  ${line}` : line));
}
