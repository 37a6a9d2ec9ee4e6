import type { DiffResult } from '../../base/contracts/diff.ts';
import { shortPath } from '../../base/paths.ts';
import { joinLines, namesInWords } from '../../base/words.ts';
import { footnotesOf } from '../../workflows/diff/footnotes.ts';

const MAX_GROUPS = 30;

/** A line for each cause, faults first. */
export function briefOfDiff(result: DiffResult, cwd: string): string {
  const { status, summary, groups, artifacts, recovery } = result;
  const short = (path: string): string => shortPath(cwd, path);
  const { unseen, asides } = footnotesOf(result);
  return joinLines([
    `${status}: ${summary}`,
    ...groups
      .slice(0, MAX_GROUPS)
      .map(({ summary, screens }, index) => `${index + 1}. ${summary} [${namesInWords(screens)}]`),
    groups.length > MAX_GROUPS && `and ${groups.length - MAX_GROUPS} more`,
    ...unseen,
    ...asides.map((aside) => `note: ${aside}`),
    groups.some(({ crop }) => crop) && `pictures: ${short(artifacts.folder)}/change-N.png`,
    artifacts.markdown && `markdown: ${short(artifacts.markdown)}`,
    artifacts.html && `page: ${short(artifacts.html)}`,
    recovery && `next: ${recovery.next_action}`,
  ]);
}
