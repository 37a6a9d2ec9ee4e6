import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import type { Layer, LiveElement } from '../../helpers/base/contracts/element.ts';
import type { Point } from '../../helpers/base/geometry.ts';
import type { Line } from '../../helpers/core/explain/readings.ts';
import type { Image } from '../../helpers/core/image/image.ts';

export const CORPUS: string = fileURLToPath(new URL('.', import.meta.url));
const CASES = join(CORPUS, 'cases.txt');
const UNSET = Object.fromEntries(
  'parent_id role native_role identifier name value bounds enabled checked selected focused confidence'
    .split(' ')
    .map((field) => [field, null]),
);

export const KINDS = ['change', 'act', 'audit', 'assert'] as const;

/** A line of cases.txt, and the indented lines below it. */
export interface Case {
  kind: (typeof KINDS)[number];
  views: string[];
  /** Where the steps put the pointer, on the screen. */
  pointers: Point[];
  expected: string[];
}

export interface Recorded {
  image: Image;
  /** Pixels per point. */
  scale: number;
  isActive: boolean;
  /** `corner` is on the screen, in points. */
  layers: (Layer & { corner: Point })[];
  issues: string[];
  advice?: string;
  elements: LiveElement[];
}

/** What OCR read in each picture that it was given, by the hash of its pixels. */
export type Readings = Map<string, Line[]>;

export function nameOf({ kind, views }: Case): string {
  return [kind, ...views].join(' ');
}

export function readCases(): Case[] {
  const blocks = readFileSync(CASES, 'utf8').split(/\n(?! )/);
  return blocks.filter(Boolean).map((block) => {
    const [head, ...expected] = block.split('\n').map((line) => line.trim());
    const [kind, ...words] = head!.split(' ');
    const pointers = words.filter((word) => word.includes(',')).map((word) => word.split(',').map(Number));
    return {
      kind: kind as Case['kind'],
      views: words.filter((word) => !word.includes(',')),
      pointers: pointers.map(([x, y]) => ({ x: x!, y: y! })),
      expected,
    };
  });
}

export function formatCase(one: Case): string {
  const head = [nameOf(one), ...one.pointers.map(({ x, y }) => `${x},${y}`)].join(' ');
  return `${[head, ...one.expected].join('\n  ')}\n`;
}

export function writeCases(cases: Case[]): void {
  writeFileSync(CASES, cases.map(formatCase).sort().join('\n'));
}

export function hasView(name: string): boolean {
  return existsSync(viewPath(name, 'png'));
}

export function readView(name: string): Recorded {
  const [facts, ...elements] = readRows(viewPath(name, 'jsonl'));
  const { width, height, data } = PNG.sync.read(readFileSync(viewPath(name, 'png')));
  return { ...facts, image: { width, height, data }, elements: elements.map((element) => ({ ...UNSET, ...element })) };
}

export function writeView(name: string, { image, elements, ...facts }: Recorded): void {
  const isOpaque = image.data.every((level, at) => at % 4 !== 3 || level === 255);
  // Flat colours pack best unfiltered, and gradients filtered.
  const encodings = [0, -1].map((filterType) =>
    PNG.sync.write({ ...image, data: Buffer.from(image.data) } as PNG, {
      filterType,
      colorType: isOpaque ? 2 : 6,
      deflateStrategy: 0,
    }),
  );
  writeFileSync(viewPath(name, 'png'), encodings.sort((a, b) => a.length - b.length)[0]!);
  writeRows(viewPath(name, 'jsonl'), [facts, ...elements.map(({ handle: _, ...element }) => element)]);
}

export function readReadings(one: Case): Readings {
  return new Map(existsSync(readingsPath(one)) ? readRows(readingsPath(one)) : []);
}

export function writeReadings(one: Case, readings: Readings): void {
  if (readings.size > 0) writeRows(readingsPath(one), [...readings].sort());
  else rmSync(readingsPath(one), { force: true });
}

export function readingsPath({ kind, views }: Case): string {
  return join(CORPUS, 'readings', `${[kind, ...views].join('.')}.jsonl`);
}

export function viewPath(name: string, extension: 'png' | 'jsonl'): string {
  return join(CORPUS, 'views', `${name}.${extension}`);
}

function readRows(path: string): ReturnType<typeof JSON.parse>[] {
  return readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((row) => JSON.parse(row));
}

function writeRows(path: string, rows: unknown[]): void {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row, (_, value) => value ?? undefined)}\n`).join(''));
}
