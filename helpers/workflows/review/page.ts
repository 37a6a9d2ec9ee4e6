import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../base/install.ts';
import { countOf } from '../../base/words.ts';
import { groupByCause } from '../../core/explain/groups.ts';
import { describeCheck, type ReviewEntry } from './check.ts';
import { ImageStore } from './image-store.ts';
import { CHECK_TERMS, type PageCause, type PageCheck, type PageData, STATUS_WORDS } from './model.ts';

export type { ReviewEntry };

export interface Review {
  title: string;
  checks: ReviewEntry[];
  unusedBaselines?: string[];
  notes?: string[];
  /** Words added to the copied `seer approve` command, not yet quoted. */
  approveFlags?: string[];
  /** For a page that compares two builds. It approves nothing, and has its own causes and verdict. */
  builds?: Pick<PageData, 'terms' | 'causes' | 'verdict'>;
}

/** One self-contained HTML page, in chunks. Only one check's images are in memory at a time. */
export async function* renderReviewPage(review: Review): AsyncIterable<string> {
  const entries = Object.keys(STATUS_WORDS).flatMap((status) =>
    review.checks.filter((entry) => entry.status === status),
  );
  const [style, script] = [asset('style.css'), asset('main.js')];
  const policy = `default-src 'none'; script-src ${sourceHash(script)}; style-src ${sourceHash(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(review.title)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
${plainSummary(review, entries)}
${asset('layout.html')}`;

  const store = new ImageStore();
  const checks: PageCheck[] = [];
  for (const entry of entries) {
    checks.push(await describeCheck(entry, store, !review.builds));
    yield* store.takeElements();
  }
  const data: PageData = {
    title: review.title,
    checks,
    ...(review.builds ?? { terms: CHECK_TERMS, causes: causesOf(checks) }),
    approveFlags: review.approveFlags ?? [],
  };
  // With no "<" in it, no text can end the element or open a comment.
  yield `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}

function causesOf(checks: PageCheck[]): PageCause[] {
  return groupByCause(checks.filter(({ status }) => status !== 'pass')).map(({ summary, sightings }) => ({
    summary,
    checks: sightings.map(({ screen, change }) => [screen, change.summary]),
  }));
}

/** Shown while the page loads, and in place of it where scripts are blocked, as some CI servers do. */
function plainSummary({ title, notes = [], unusedBaselines = [], builds }: Review, entries: ReviewEntry[]): string {
  const items = (lines: string[]): string => lines.map((line) => `<li>${escapeHtml(line)}</li>`).join('\n');
  const open = entries.filter((entry) => entry.status !== 'pass');
  const unused = `<details><summary>${countOf(unusedBaselines.length, 'unused baseline')}: no check compared ${unusedBaselines.length === 1 ? 'it' : 'them'}</summary><ul>${items(unusedBaselines)}</ul><p>If those screens are gone, run <code>seer approve --remove-unused</code>.</p></details>`;
  return `<div id="plain">
<h1>${escapeHtml(title)}</h1>
<p>Loading. If this stays, scripts are blocked or the file is incomplete: download it and open it in a browser.</p>
<div id="notices">${notes.map((note) => `<p>${escapeHtml(note)}</p>`).join('')}${unusedBaselines.length > 0 ? unused : ''}</div>
<p>${escapeHtml(builds?.verdict ?? `${entries.length - open.length} of ${countOf(entries.length, 'check')} passed.`)}</p>
<ul>${items(open.map(({ name, status, word, summary }) => `${name} (${word ?? STATUS_WORDS[status]}): ${summary}`))}</ul>
</div>`;
}

function asset(name: string): string {
  return readFileSync(packagePath('dist/review', name), 'utf8');
}

export function sourceHash(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
