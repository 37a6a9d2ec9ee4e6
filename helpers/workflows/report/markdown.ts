import { type Status, WORST_FIRST } from '../../base/envelope.ts';
import { fields, list, number, text, texts } from '../../base/loose.ts';
import { countOf, namesInWords } from '../../base/words.ts';
import { groupByCause } from '../../core/explain/groups.ts';
import { type Bundle, MANIFEST_NAME } from '../../operations/evidence/bundle-read.ts';
import { isToldByCauses } from '../../operations/evidence/objections.ts';
import type { SavedResult } from '../../operations/evidence/saved-result.ts';
import type { SavedCheck } from '../../operations/evidence/suite-checks.ts';
import { amountChanged, factsOf } from './facts.ts';
import { escapeMarkdown, linesWithin, section, tableHead, tableRow } from './markdown-text.ts';

// Characters for each part. Together they stay under the 65,536 of a GitHub comment.
const ROOM = { facts: 12_000, main: 36_000, half: 16_000, minor: 5_000 } as const;

const LISTED_CHECKS = 8;

export interface Source {
  /** The saved result or the bundle; "-" is standard input. */
  path: string;
  result: SavedResult;
  bundle: Bundle | null;
  /** Null unless this is a suite's result. */
  checks: SavedCheck[] | null;
}

export function renderMarkdown(source: Source): string {
  const { result, checks } = source;
  const parts = [
    '# Seer report',
    overview(source),
    ...(checks
      ? [
          openChecks('Errors and faults', checks, ['error', 'fail'], ROOM.half),
          causes(checks),
          openChecks('New checks', checks, ['needs_baseline'], ROOM.minor),
        ]
      : [changes(result)]),
    section('Unused baselines', texts(result.unused_baselines).map(bullet), ROOM.minor),
    section('Artifact references', references(source), ROOM.minor),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function overview({ result, bundle, checks }: Source): string {
  const facts: [string, string][] = [['Operation', result.operation ?? 'none'], ...factsOf(result)];
  if (checks) facts.splice(1, 0, ['Checks', tally(checks)]);
  facts.push([
    'Evidence',
    bundle ? 'every file matches its hash in the manifest' : 'a saved result, with no hashes to verify',
  ]);
  const lines = facts.map(([label, value]) => `- ${label}: ${escapeMarkdown(value)}`);
  return [`- Source verdict: **${result.status}**`, ...linesWithin(lines, ROOM.facts)].join('\n');
}

function changes(result: SavedResult): string {
  const rows = list(result.changes)
    .map(fields)
    .map(({ kind, summary, bounds, pixels_changed: pixels }) => {
      const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => number(fields(bounds)[key]));
      const place = [x, y, width, height].includes(undefined) ? '' : `${width}x${height} at ${x},${y}`;
      const cells = [text(summary) ?? '', text(kind) ?? '', place, number(pixels) ? String(pixels) : ''];
      return tableRow(...cells.map(escapeMarkdown));
    });
  const omitted = number(result.changes_omitted);
  const listed = section('What changed', rows, ROOM.main, tableHead('Change', 'Kind', 'Where', 'Pixels'));
  return listed && omitted ? `${listed}\n\nThe result leaves out ${countOf(omitted, 'more change')}.` : listed;
}

function tally(checks: SavedCheck[]): string {
  const counts = WORST_FIRST.flatMap((status) => {
    const count = checks.filter((check) => check.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return counts.join(', ') || 'none';
}

function causes(checks: SavedCheck[]): string {
  const changed = checks
    .filter(({ status }) => status !== 'pass')
    .map(({ name, changes: listed }) => ({
      name,
      changes: list(listed)
        .map(fields)
        .map(({ summary, signature, follows }) => ({
          summary: text(summary) ?? '',
          signature: text(signature),
          follows: number(follows),
        })),
    }));
  const rows = groupByCause(changed).map(({ summary, screens }) =>
    tableRow(...[summary, namesInWords(screens, LISTED_CHECKS)].map(escapeMarkdown)),
  );
  return section('What changed', rows, ROOM.half, tableHead('Change', 'Checks'));
}

function openChecks(title: string, checks: SavedCheck[], statuses: Status[], room: number): string {
  const open = statuses.flatMap((status) =>
    checks.filter((check) => check.status === status && !isToldByCauses(check)),
  );
  const rows = open.map((check) => {
    const summary = text(check.summary) ?? text(fields(check.error).message) ?? amountChanged(check) ?? '';
    return tableRow(escapeMarkdown(check.name), check.status, escapeMarkdown(summary));
  });
  return section(title, rows, room, tableHead('Check', 'Status', 'What happened'));
}

/** A bundle's own files, wherever it now is; otherwise the paths that the result recorded. */
function references({ result, bundle }: Source): string[] {
  const { baseline, current, diff_image: diff } = result;
  const named = bundle
    ? { bundle: bundle.folder, manifest: MANIFEST_NAME, ...bundle.manifest.paths }
    : { baseline, current, diff, ...fields(result.artifacts) };
  const lines = Object.entries(named).flatMap(([role, path]) => (text(path) ? bullet(`${role}: ${path}`) : []));
  return lines.length > 0 ? lines : ['None.'];
}

function bullet(line: string): string {
  return `- ${escapeMarkdown(line)}`;
}
