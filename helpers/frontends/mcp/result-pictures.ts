import type { ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import type { Envelope } from '../../base/envelope.ts';
import { messageOf } from '../../base/errors.ts';
import { readBytes } from '../../base/input.ts';
import { LIMITS } from '../../base/limits.ts';
import type { SavedPicture } from '../../base/session.ts';
import { oneLine } from '../../base/words.ts';
import { fitForModel } from './model-picture.ts';

const MAX_CROPS = 3;
const MAX_CAPTION = 300;
/** Keeps a whole reply under the 10 MiB that the official client reads. */
const DETAIL_BYTES = 750_000;

interface PicturedResult extends Envelope {
  current?: string;
  capture?: unknown;
  artifacts?: Record<string, string | null | undefined>;
  changes?: { summary: string; crop?: string | null }[];
}

interface Shown {
  caption: string;
  path: string | null | undefined;
  maxBytes?: number;
}

/** The pictures that a result is about, each after a line that gives its path and scale. */
export async function pictureBlocks(result: Envelope, saved?: SavedPicture): Promise<ContentBlock[]> {
  const blocks: ContentBlock[] = [];
  for (const { caption, path, maxBytes } of picturesOf(result)) {
    if (!path) continue;
    try {
      const { block, note } = await fitForModel(await readBytes(path, LIMITS.imageFileBytes), path, maxBytes, saved);
      blocks.push({ type: 'text', text: oneLine(`${caption}: ${path}, ${note}`) }, block);
    } catch (error) {
      // The verdict stands without its picture.
      blocks.push({ type: 'text', text: oneLine(`${caption} cannot be shown: ${messageOf(error)}`) });
    }
  }
  return blocks;
}

function picturesOf({ operation, status, current, capture, artifacts = {}, changes = [] }: PicturedResult): Shown[] {
  if (operation === 'audit') return [{ caption: 'The findings', path: artifacts.marked }];
  if (operation === 'match')
    return [
      { caption: 'The mock-up and the app', path: status === 'pass' ? null : (artifacts.marked ?? artifacts.current) },
    ];
  if (operation === 'look' || (operation === 'act' && status !== 'pass'))
    return [{ caption: 'The view', path: artifacts.current }];
  if (operation !== 'check' && operation !== 'verify') {
    return capture && status === 'pass' ? [{ caption: 'The capture', path: artifacts.current }] : [];
  }
  if (status === 'pass') return [];
  if (artifacts.size_comparison) return [{ caption: 'Both sizes', path: artifacts.size_comparison }];
  const crops = changes.filter((change) => change.crop).slice(0, MAX_CROPS);
  const details = crops.map(({ summary, crop }) => ({
    caption: `Before and after (${[...summary].slice(0, MAX_CAPTION).join('')})`,
    path: crop,
  }));
  if (details.length === 0) details.push({ caption: 'The changed pixels', path: artifacts.diff });
  return [
    { caption: 'The current image', path: artifacts.current ?? artifacts.last_frame ?? current },
    ...details.map((detail) => ({ ...detail, maxBytes: DETAIL_BYTES })),
  ];
}
