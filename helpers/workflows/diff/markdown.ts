import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { DiffGroup, DiffResult } from '../../base/contracts/diff.ts';
import { removeEarlier, writeAtomic } from '../../base/files.ts';
import { countOf, namesInWords } from '../../base/words.ts';
import { escapeMarkdown } from '../report/markdown-text.ts';
import { footnotesOf } from './footnotes.ts';
import { isFault } from './groups.ts';

/** A comment is read at a glance. These keep it under 4 KB. */
const ROOM_BYTES = { causes: 2300, unseen: 500, folded: 800 } as const;
const MAX_PICTURES = 8;
const MAX_LINE_CHARACTERS = 220;

export function picturesBeside(path: string): string {
  return join(dirname(path), `${parse(path).name}-pictures`);
}

export function clearMarkdown(path: string): void {
  const folder = picturesBeside(path);
  removeEarlier(path, 'comment');
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (/^change-\d+\.png$/.test(name)) removeEarlier(join(folder, name), 'png');
}

/** Writes a pull request's comment, and its pictures. `url` is where their folder will be published. */
export function writeMarkdown(path: string, result: DiffResult, url?: string): void {
  const folder = picturesBeside(path);
  const start = url?.replace(/\/$/, '') ?? `./${encodeURIComponent(basename(folder))}`;
  const link = (crop: string): string =>
    `${start}/${basename(crop)}`.replace(
      /[\s()<>\\]/g,
      (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
  const { groups, screens } = result;
  const entries = groups
    .slice(0, MAX_PICTURES)
    .map(
      (group, index) =>
        `${index + 1}. ${lineOf(group)}${group.crop ? `\n\n   ![${group.kind === 'change' ? 'Before and after' : 'The screen'}](${link(group.crop)})` : ''}\n`,
    );
  const shown = within(entries, ROOM_BYTES.causes);
  for (const { crop } of groups.slice(0, shown.length))
    if (crop) writeAtomic(join(folder, basename(crop)), readFileSync(crop), { isShared: true });

  const { unseen, asides } = footnotesOf(result);
  const same = screens.filter(({ status }) => status === 'same').map(({ name }) => name);
  const rest = groups.slice(shown.length);
  const folded = [
    ...rest.map(lineOf),
    ...asides.map(short),
    ...(same.length > 0 ? [short(`Same: ${namesInWords(same, MAX_PICTURES)}`)] : []),
  ];
  const title = rest.length > 0 ? countOf(rest.length, 'more change') : `${countOf(same.length, 'screen')} unchanged`;
  const parts = [
    `<!-- seer diff -->\n### ${short(result.summary.replace(/\.$/, ''))}\n`,
    ...shown,
    ...(unseen.length > 0 ? [bullets(unseen.map(short), ROOM_BYTES.unseen)] : []),
    ...(folded.length > 0
      ? [`<details><summary>${title}</summary>\n\n${bullets(folded, ROOM_BYTES.folded)}\n</details>\n`]
      : []),
  ];
  writeAtomic(path, parts.join('\n'), { isShared: true });
}

function lineOf(group: DiffGroup): string {
  const sentence = isFault(group) ? `**${short(group.summary)}**` : short(group.summary);
  // A screen that came or went is named in its sentence.
  return group.kind.startsWith('screen_') ? sentence : `${sentence} <sub>${short(namesInWords(group.screens))}</sub>`;
}

function short(text: string): string {
  const characters = [...text];
  return escapeMarkdown(
    characters.length > MAX_LINE_CHARACTERS ? `${characters.slice(0, MAX_LINE_CHARACTERS).join('')}…` : text,
  );
}

function bullets(lines: string[], maxBytes: number): string {
  const shown = within(
    lines.map((line) => `- ${line}\n`),
    maxBytes,
  );
  return (
    shown.join('') +
    (shown.length < lines.length ? `- and ${lines.length - shown.length} more, which the JSON result lists\n` : '')
  );
}

function within(texts: string[], maxBytes: number): string[] {
  let bytes = 0;
  return texts.filter((text) => {
    bytes += Buffer.byteLength(text);
    return bytes <= maxBytes;
  });
}
