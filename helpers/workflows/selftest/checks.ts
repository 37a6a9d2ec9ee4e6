import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Element } from '../../base/contracts/element.ts';
import type { ExploreResult } from '../../base/contracts/explore.ts';
import type { DoctorResult } from '../../base/contracts/machine.ts';
import type { MaskReport } from '../../base/contracts/verify.ts';
import type { Envelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { boxToArray, centre, containsPoint, formatSize, type Size, translate } from '../../base/geometry.ts';
import { findProgram } from '../../base/program.ts';
import { countOf, quoted } from '../../base/words.ts';
import { decodeImage } from '../../core/image/decode.ts';
import { type Image, pixelWords } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';
import { ffmpegHint } from '../../operations/media/ffmpeg.ts';
import { LIFETIME_SECONDS } from './sample-window.ts';
import type { RunSeer } from './seer-runner.ts';

export interface Trial extends DesktopSession {
  window: Window;
  folder: string;
  seer: RunSeer;
  /** As the elements check found them. */
  elements?: Element[];
}

export interface Check {
  name: string;
  /** Earlier checks that must have passed. */
  needs?: string[];
  /** Why it is not run. */
  skip?: string;
  /** Says what it saw, or throws. */
  run(trial: Trial): Promise<string>;
}

/** A command worked, but gave the wrong answer. */
export class Mismatch extends Error {}

export const SAMPLE_TEXT = { label: 'Every capability works', button: 'Finish' } as const;
const TYPED_TEXT = 'Seer "types" \\ é ß Я 한 😀';
/** The first recognition on a Mac loads a model. */
const QUERY_SECONDS = 60;

export function checksFor(engines: readonly string[], skipTyping: string | undefined): Check[] {
  return [
    { name: 'doctor', run: doctor },
    { name: 'settle', run: settle },
    { name: 'capture', run: capture },
    { name: 'verify', needs: ['capture'], run: verify },
    { name: 'relaunch', needs: ['capture'], run: relaunch },
    { name: 'elements', run: elements },
    { name: 'ocr', needs: ['capture'], run: ocr },
    { name: 'match', needs: ['capture', 'ocr'], run: match },
    ...engines.map((engine) => ({
      name: `record (${engine})`,
      needs: ['capture'],
      run: (trial: Trial) => record(trial, engine),
    })),
    { name: 'explore', needs: ['capture', 'elements'], skip: skipTyping, run: explore },
    { name: 'typing', needs: ['elements'], skip: skipTyping, run: typeText },
  ];
}

async function doctor({ seer }: Trial): Promise<string> {
  const { problems } = await seer<DoctorResult>('doctor');
  return problems.length > 0
    ? `ready, but without ${problems.map(({ name }) => name).join(', ')}`
    : 'nothing is missing';
}

async function settle({ seer, window }: Trial): Promise<string> {
  // The allowance is for the text field's caret.
  const flags = ['--stable-for', 0.5, '--max-diff-percent', 0.5, '--timeout', 30];
  const result = await seer<Envelope & { samples: number }>('wait', '--stable', '--window-id', window.id, ...flags);
  expect(result.status === 'pass', `the window was still changing after ${countOf(result.samples, 'frame')}`);
  return `still after ${countOf(result.samples, 'frame')}`;
}

async function capture({ seer, window, folder }: Trial): Promise<string> {
  await seer('capture', '--window-id', window.id, '--out', 'window.png');
  const image = await readImage(join(folder, 'window.png'));
  expectPictureOf(window, image, 'capture');
  return `${formatSize(image)} pixels, at ${+(image.width / window.bounds.width).toFixed(2)}x`;
}

async function verify({ seer, folder }: Trial): Promise<string> {
  const image = await readImage(join(folder, 'window.png'));
  image.data[(Math.floor(image.height / 2) * image.width + Math.floor(image.width / 2)) * 4]! ^= 1;
  writeAtomic(join(folder, 'changed.png'), await encodePng(image));
  await seer('verify', 'window.png', 'selftest', '--create-baseline');
  const same = await seer<Envelope>('verify', 'window.png', 'selftest');
  expect(same.status === 'pass', `an unchanged image gave ${same.status}`);
  const changed = await seer<Envelope & { pixels_changed: number }>('verify', 'changed.png', 'selftest');
  expect(
    changed.status === 'fail' && changed.pixels_changed === 1,
    `one changed pixel gave ${changed.status}, counting ${changed.pixels_changed}`,
  );
  return 'the same image passes, and one changed pixel fails';
}

/** Two launches of one window must look alike, or no baseline is of any use on this machine. */
async function relaunch(trial: Trial): Promise<string> {
  const check = (...flags: string[]): Promise<Envelope & { summary: string; masks?: MaskReport[] }> =>
    trial.seer('check', 'relaunch', '--timeout', 50, ...flags, '--', ...secondSample(trial));
  const first = await check('--create-baseline');
  expect(first.status === 'pass', `the first launch gave ${first.status}: ${first.summary}`);
  const { status, summary, masks } = await check();
  expect(status === 'pass', `the second launch differs from the first: ${summary}`);
  return `a second launch matches the first${masks?.length ? ', with its rim left out' : ''}`;
}

/** With no sandbox it must find the button and any menu bar's item, and press neither. */
async function explore(trial: Trial): Promise<string> {
  const flags = ['--no-sandbox', '--depth', 1, '--timeout', 50];
  const { screens, not_pressed } = await trial.seer<ExploreResult>('explore', ...flags, '--', ...secondSample(trial));
  const wanted = [SAMPLE_TEXT.button, ...(backendOf(trial).sampleHasControls ? ['Edit/Select All'] : [])];
  const missed = wanted.find(
    (name) => !not_pressed.some(({ control, reason }) => control === name && reason === 'unsafe'),
  );
  expect(missed === undefined, `it did not list "${missed}" as unsafe to press`);
  return `found ${countOf(screens.length, 'screen')}, and left ${countOf(not_pressed.length, 'control')} alone`;
}

function secondSample(trial: Trial): string[] {
  const sample = { ...SAMPLE_TEXT, title: `${trial.window.title} again`, lifetimeSeconds: LIFETIME_SECONDS };
  const { command, env = {} } = backendOf(trial).sampleApp(sample);
  return ['env', ...Object.entries(env).map(([name, value]) => `${name}=${value}`), ...command];
}

async function elements(trial: Trial): Promise<string> {
  const { seer, window } = trial;
  const tree = await seer<{ elements: Element[]; issues: unknown[] }>('inspect', '--window-id', window.id);
  const found = countOf(tree.elements.length, 'element');
  expect(tree.issues.length === 0, `${found}, with the issues ${JSON.stringify(tree.issues)}`);
  expect(Boolean(tree.elements.find(isLabel)?.bounds), `the label is not among ${found}, or has no bounds`);
  const button = await seer<Envelope & { reason?: string }>(
    'assert',
    '--window-id',
    window.id,
    '--enabled',
    SAMPLE_TEXT.button,
  );
  expect(button.status === 'pass', `the enabled button gave ${button.reason}`);
  trial.elements = tree.elements;
  return `${found}, with the label and the enabled button`;
}

async function ocr({ seer, window, elements: known }: Trial): Promise<string> {
  const flags = ['--source', 'ocr', '--timeout', QUERY_SECONDS];
  const lines = (await seer<{ elements: Element[] }>('inspect', '--window-id', window.id, ...flags)).elements;
  const line = lines.find(isLabel);
  // The lines are not quoted: a faulty capture could show another app.
  expect(line !== undefined, `the label is not among ${countOf(lines.length, 'line')}`);
  const place = known?.find(isLabel)?.bounds;
  const read = `read the label, with confidence ${line.confidence?.toFixed(2)}`;
  if (!place) return read;
  expect(
    containsPoint(place, centre(line.bounds!)),
    `${read}, at ${boxToArray(line.bounds!)}, but its element is at ${boxToArray(place)}`,
  );
  return `${read}, where its element is`;
}

async function match({ seer, window }: Trial): Promise<string> {
  const result = await seer<Envelope & { summary: string }>('match', 'window.png', '--window-id', window.id);
  expect(result.status === 'pass', `the window differs from its own picture: ${result.summary}`);
  return 'the window matches its own picture as a mock-up';
}

async function record(trial: Trial, engine: string): Promise<string> {
  const { seer, window, folder } = trial;
  const canDecode = Boolean(findProgram(trial, 'ffmpeg') && findProgram(trial, 'ffprobe'));
  if (engine === 'ffmpeg' && !canDecode) {
    throw new SeerError('dependency_missing', 'ffmpeg is not installed', {
      nextAction: ffmpegHint(trial),
    });
  }
  const video = `${engine}.mov`;
  await seer(
    'record-screen',
    '--engine',
    engine,
    '--duration',
    1,
    `--region=${boxToArray(window.bounds)}`,
    '--out',
    video,
  );
  if (!canDecode)
    return `wrote ${countOf(statSync(join(folder, video)).size, 'byte')}; without ffmpeg they were not played`;
  const { frame_count } = await seer<{ frame_count: number }>('extract-frames', video, '--fps', 4, '--out', engine);
  const frame = await readImage(join(folder, engine, 'frame-0001.png'));
  expectPictureOf(window, frame, 'video');
  return `${countOf(frame_count, 'frame')} of ${formatSize(frame)} pixels`;
}

/** Through the back end itself, which is given this very window rather than an app's name. */
async function typeText({ desktop, seer, window, elements: known, signal }: Trial): Promise<string> {
  const field = known?.find(({ role }) => role === 'AXTextField')?.bounds;
  expect(Boolean(field), 'the text field is not among the elements');
  await desktop.activate(window, signal);
  await desktop.point(
    { kind: 'click', at: centre(translate(field!, window.bounds.x, window.bounds.y)) },
    window,
    signal,
  );
  await desktop.type(TYPED_TEXT, window, signal);
  const result = await seer<Envelope>('wait', '--window-id', window.id, '--text', TYPED_TEXT, '--match', 'exact');
  expect(result.status === 'pass', `the field never held exactly ${quoted(TYPED_TEXT)}`);
  return 'quotes, accents, Cyrillic, Hangul and an emoji arrived exactly';
}

function isLabel({ name, value }: Element): boolean {
  return [name, value].some((text) => String(text).includes(SAMPLE_TEXT.label));
}

function expectPictureOf({ bounds }: Window, image: Image, what: string): void {
  const aspect = (size: Size): number => size.width / size.height;
  const sizes = `${formatSize(image)} pixels for a window of ${formatSize(bounds)} points`;
  expect(Math.abs(aspect(image) / aspect(bounds) - 1) < 0.02, `the ${what} is ${sizes}`);
  // A background and transparent corners make two.
  expect(new Set(pixelWords(image)).size > 2, `the ${what} is blank`);
}

function readImage(path: string): Promise<Image> {
  return decodeImage(readFileSync(path), 'the picture');
}

export function expect(holds: boolean, otherwise: string): asserts holds {
  if (!holds) throw new Mismatch(otherwise);
}
