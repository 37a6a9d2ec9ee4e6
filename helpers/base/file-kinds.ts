import { closeSync, openSync, readSync } from 'node:fs';

/** Enough to reach the keys of a JSON file that was written in alphabetical order. */
const HEAD_BYTES = 65_536;

/**
 * What Seer writes under a name that the user chose, told by how it starts. The first match counts.
 * Not file-type: it is asynchronous, and cannot tell Seer's JSON, HTML and XML from a project's own.
 */
const KINDS = {
  png: { words: 'a PNG image', start: /^\x89PNG/ },
  jpeg: { words: 'a JPEG image', start: /^\xff\xd8\xff/ },
  webp: { words: 'a WebP image', start: /^RIFF....WEBP/s },
  gif: { words: 'a GIF image', start: /^GIF8[79]a/ },
  // Photos and music share MP4's container.
  video: { words: 'a video', start: /^\0...(ftyp(?!hei|avif|mif1|M4A)|moov|mdat|wide|free)|^.\x45\xdf\xa3/s },
  page: {
    words: 'a review page',
    start: /^<!doctype html>.{0,200}content="default-src 'none'; script-src 'sha256-/s,
  },
  comment: { words: "a diff's Markdown", start: /^<!-- seer diff -->/ },
  junit: { words: 'a JUnit report', start: /^(<\?xml[^>]*>)?\s*<testsuites?[\s>/]/ },
  wireframe: { words: 'an Excalidraw scene', start: /^\s*\{.*"type":\s*"excalidraw"/s },
  result: { words: "a command's result", start: /^\s*\{((?=.*"schema_version":).*"operation":|.*"percent_changed":)/s },
  companion: { words: "Seer's record of an image", start: /^\s*[{<].*"source":\s*"seer\./s },
} satisfies Record<string, { words: string; start: RegExp }>;

export type FileKind = keyof typeof KINDS;

export function kindOfContent(content: Uint8Array | string): FileKind | undefined {
  const head =
    typeof content === 'string'
      ? content.slice(0, HEAD_BYTES)
      : Buffer.from(content.subarray(0, HEAD_BYTES)).toString('latin1');
  return (Object.keys(KINDS) as FileKind[]).find((kind) => KINDS[kind].start.test(head));
}

export function kindOfFile(path: string): FileKind | undefined {
  return kindOfContent(readHead(path, HEAD_BYTES));
}

export function kindInWords(kind: FileKind): string {
  return KINDS[kind].words;
}

export function readHead(path: string, maxBytes: number): Buffer {
  const head = Buffer.allocUnsafe(maxBytes);
  const descriptor = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
