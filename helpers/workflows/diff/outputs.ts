import { join } from 'node:path';
import type { DiffRequest } from '../../base/contracts/diff.ts';
import { FieldError } from '../../base/fields.ts';
import { refuseOtherKind, removeEarlier } from '../../base/files.ts';
import { outputPath, pathIn, runStamp } from '../../base/locations.ts';
import { makeFoldersFor } from '../../base/privacy.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { refuseFolderPath } from '../../base/values.ts';
import { entriesOf } from '../clean/folders.ts';
import { clearMarkdown } from './markdown.ts';

/** A call keeps pictures of every changed screen, so only the latest few stay. */
const KEPT_CALLS = 10;

/** Where the reports go. A slip in a path is told at once, and no old report is left to pass for this call's. */
export function clearedReports(session: Session, request: DiffRequest): Record<'markdown' | 'html', string | null> {
  const [markdown, html] = (['markdown', 'html'] as const).map((field) => {
    if (request[field] === undefined) return null;
    refuseFolderPath(request[field], field);
    return pathIn(session, request[field]);
  }) as [string | null, string | null];
  if (html && html === markdown) throw new FieldError('html', (spell) => `names the same file as ${spell('markdown')}`);
  if (request.picture_url !== undefined && !markdown)
    throw new FieldError('picture_url', (spell) => `goes with ${spell('markdown')}`);
  if (markdown) refuseOtherKind(markdown, 'comment');
  if (html) refuseOtherKind(html, 'page');
  if (markdown) clearMarkdown(markdown);
  if (html) removeEarlier(html, 'page');
  return { markdown, html };
}

/** A new folder for this call's evidence. */
export function evidenceFolder(session: Session): string {
  const all = outputPath(session, 'diff');
  const folder = join(all, runStamp());
  const earlier = entriesOf(all).filter((entry) => entry.isDirectory() && /^\d{8}-\d{6}-\d+-\d+$/.test(entry.name));
  for (const name of earlier
    .map((entry) => entry.name)
    .sort()
    .slice(0, 1 - KEPT_CALLS))
    removeTree(join(all, name));
  makeFoldersFor(join(folder, 'runs'));
  return folder;
}
