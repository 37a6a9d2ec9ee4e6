import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { displayUnder, macPng, renderScreen, renderWindow } from './render.ts';
import { replayStill } from './replay.ts';
import { block } from './scene.ts';
import { recordMovie } from './video.ts';

const OPTIONS = Object.fromEntries(
  [...'xoCkvmarlRDtV'].map((letter) => [
    letter,
    { short: letter, type: 'lRDtV'.includes(letter) ? 'string' : 'boolean' },
  ]),
);

export function screencapture(args, machine) {
  const { scene } = machine;
  const { values: flags, positionals: files } = parseArgs({ args, options: OPTIONS, strict: false });
  const unknown = Object.keys(flags).find((letter) => !OPTIONS[letter]);
  if (unknown) throw new Error(`screencapture: illegal option -- ${unknown}`);
  if (files.length !== 1) throw new Error('screencapture: no file specified');
  if (flags.t && flags.t !== 'png') throw new Error('screencapture: the stand-in writes only PNG');
  if (scene.recording) return replayStill(scene.recording, { windowId: Number(flags.l) }, files[0]);
  const fault = scene.faults?.screencapture;
  if (fault === 'hangs') block(120_000);

  const subject = subjectOf(flags, scene);
  const denied = !scene.screenRecording && !scene.wallpaperWhenDenied;
  if (denied || !subject.bounds || fault === 'fails') throw new Error(`could not create image from ${subject.kind}`);
  const [file] = files;
  if (basename(file).startsWith('.') || !existsSync(dirname(file)) || fault === 'no-file') {
    return console.error(`screencapture: cannot write file to intended destination, ${file}`);
  }

  const { scale } = displayUnder(scene, subject.bounds);
  const image =
    subject.window && scene.screenRecording
      ? renderWindow(scene, subject.window, scale, !flags.o || fault === 'shadowed', !flags.a)
      : renderScreen(scene, subject.bounds, scale);
  if (flags.v || flags.V) return recordMovie(image, flags.V, file, machine);
  const png = macPng(image, scale, scene.profile);
  writeFileSync(file, fault === 'truncated' ? png.subarray(0, -40) : png);
  machine.change((now) =>
    Object.assign(now, now.afterNextStill, { afterNextStill: undefined, stills: now.stills + 1 }),
  );
}

function subjectOf(flags, scene) {
  if (flags.l) {
    // The window server keeps the pixels of a minimised or hidden window, and screencapture returns them.
    const window = scene.apps.flatMap((app) => app.windows).find(({ id }) => id === Number(flags.l));
    return { kind: 'window', window, bounds: window?.shared === false ? undefined : window?.bounds };
  }
  if (flags.R) {
    const bounds = flags.R.split(',').map(Number);
    return { kind: 'rect', bounds: bounds.length === 4 && bounds[2] > 0 && bounds[3] > 0 ? bounds : undefined };
  }
  const display = scene.displays[Number(flags.D ?? 1) - 1];
  if (!display)
    throw new Error(`screencapture: Invalid display specified. Must be a number from 1-${scene.displays.length}`);
  return { kind: 'display', bounds: display.bounds };
}
