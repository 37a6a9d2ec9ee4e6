import { crc32, deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { paint } from '../images.ts';
import { windowsOnScreen } from './scene.ts';

export const WALLPAPER = [40, 90, 160, 255];
const WINDOW_GREY = [236, 236, 236, 255];
const CORNER_POINTS = 10;
const SHADOW_POINTS = 56;

/** The colour of the bar that stands for this text. */
export function inkOf(text) {
  const hash = crc32(text);
  return [hash & 127, (hash >> 8) & 127, (hash >> 16) & 127, 255];
}

export function displayUnder(scene, [x, y, width, height]) {
  const holds = ({ bounds: [left, top, wide, high] }) =>
    x + width / 2 >= left && x + width / 2 < left + wide && y + height / 2 >= top && y + height / 2 < top + high;
  return scene.displays.find(holds) ?? scene.displays[0];
}

export function renderWindow(scene, window, scale, shadow = false, withSheets = false) {
  const { frames, loop } = window;
  const colour = frames?.[loop ? scene.stills % frames.length : Math.min(scene.stills, frames.length - 1)];
  // A hole in each, since a box of one colour draws nothing.
  const bars = (window.text ?? []).flatMap(({ text, bounds: [x, y, width, height] }) => [
    [x, y, width, height, inkOf(text)],
    [x + 2, y + 2, 1, 1, WINDOW_GREY],
  ]);
  const isActive =
    windowsOnScreen(scene).find((each) => each.app.pid === scene.frontmost && !each.window.layer)?.window === window;
  const button = window.showsFocus ? [[7, 6, 14, 16, isActive ? [255, 95, 87, 255] : [200, 200, 200, 255]]] : [];
  const rings = (window.elements ?? []).flatMap(({ focused, ringless, bounds }) =>
    scene.keyboardNavigation && focused && !ringless
      ? [[bounds[0], bounds[1] - 3, bounds[2], 3, [0, 110, 255, 255]]]
      : [],
  );
  const patches = [...(window.patches ?? []), ...bars, ...button, ...rings].map((patch) =>
    patch.map((part, at) => (at < 4 ? part * scale : part)),
  );
  let image = paint(
    window.bounds[2] * scale,
    window.bounds[3] * scale,
    colour ?? window.colour ?? WINDOW_GREY,
    ...patches,
  );
  const radius = Math.min((scene.cornerRadius ?? CORNER_POINTS) * scale, image.width >> 1, image.height >> 1);
  if (window.launch !== undefined) drawRim(image, radius, scale, window.launch);
  roundCorners(image, radius);
  if (withSheets) image = withAttached(image, scene, window, scale);
  if (!shadow) return image;
  const margin = SHADOW_POINTS * scale;
  return overlay(paint(image.width + 2 * margin, image.height + 2 * margin, [0, 0, 0, 30]), image, margin, margin);
}

/** A window comes with its parent and its sheets, in a picture that holds them all. */
function withAttached(image, scene, window, scale) {
  const root = window.sheetOf ?? window.id;
  const group = windowsOnScreen(scene).flatMap((each) =>
    (each.window.sheetOf ?? each.window.id) === root ? each.window : [],
  );
  if (group.length < 2) return image;
  const edge = (pick, measure) => pick(...group.map(({ bounds }) => measure(bounds))) * scale;
  const [left, top] = [0, 1].map((axis) => edge(Math.min, (bounds) => bounds[axis]));
  const [right, bottom] = [0, 1].map((axis) => edge(Math.max, (bounds) => bounds[axis] + bounds[axis + 2]));
  const whole = paint(right - left, bottom - top, [0, 0, 0, 0]);
  for (const each of group.toSorted((a, b) => Number('sheetOf' in a) - Number('sheetOf' in b)))
    overlay(whole, renderWindow(scene, each, scale), each.bounds[0] * scale - left, each.bounds[1] * scale - top);
  return whole;
}

/** A hairline of one point along the window's outline, in a shade that depends on the launch. */
function drawRim({ width, height, data }, radius, scale, launch) {
  const shade = Buffer.of(150 + (launch % 7), 150 + (launch % 11), 150 + (launch % 13), 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [across, down] = [Math.min(x, width - 1 - x) + 0.5, Math.min(y, height - 1 - y) + 0.5];
      const depth =
        across < radius && down < radius ? radius - Math.hypot(radius - across, radius - down) : Math.min(across, down);
      if (depth < scale) data.set(shade, 4 * (y * width + x));
    }
  }
}

/** Without Screen Recording there is only the wallpaper. */
export function renderScreen(scene, [x, y, width, height], scale) {
  const screen = paint(Math.round(width * scale), Math.round(height * scale), WALLPAPER);
  for (const { window } of scene.screenRecording ? windowsOnScreen(scene).reverse() : []) {
    const [left, top] = [window.bounds[0] - x, window.bounds[1] - y].map((points) => Math.round(points * scale));
    overlay(screen, renderWindow(scene, window, scale), left, top);
  }
  return screen;
}

/** With the chunks that macOS writes around the pixels, and those split over several IDATs. */
export function macPng(image, scale, profile) {
  const plain = PNG.sync.write(image, { filterType: 1, deflateLevel: 1 });
  const pixels = plain.subarray(41, plain.length - 16);
  const density = Buffer.concat([words(2835 * scale - (scale - 1), 2835 * scale - (scale - 1)), Buffer.of(1)]);
  const half = image.height >> 1;
  const pieces = Array.from({ length: Math.ceil(pixels.length / 16384) }, (_, at) =>
    pixels.subarray(at * 16384, (at + 1) * 16384),
  );
  return Buffer.concat([
    plain.subarray(0, 33),
    chunk('iCCP', 'ICC Profile\0\0', deflateSync(iccProfile(profile))),
    chunk('eXIf', 'MM\0*', words(8), Buffer.alloc(6)),
    chunk('pHYs', density),
    chunk('iTXt', 'XML:com.adobe.xmp\0\0\0\0\0', '<x:xmpmeta xmlns:x="adobe:ns:meta/">Screenshot</x:xmpmeta>'),
    chunk('iDOT', words(2, 0, half, 40, half, image.height - half, 0)),
    ...pieces.map((piece) => chunk('IDAT', piece)),
    chunk('IEND'),
  ]);
}

/** A version 2 display profile that holds little but its name. */
function iccProfile(name) {
  const description = Buffer.concat([
    Buffer.from('desc'),
    words(0, name.length + 1),
    Buffer.from(name),
    Buffer.alloc(80 + (-name.length & 3)),
  ]);
  const header = Buffer.alloc(128);
  header.writeUInt32BE(144 + description.length);
  header.write('appl\x02\x10\0\0mntrRGB XYZ ', 4, 'latin1');
  header.write('acspAPPL', 36);
  words(0xf6d6, 0x10000, 0xd32d).copy(header, 68);
  return Buffer.concat([header, words(1), Buffer.from('desc'), words(144, description.length), description]);
}

function words(...values) {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

function chunk(type, ...parts) {
  const body = Buffer.concat([type, ...parts].map((part) => Buffer.from(part)));
  return Buffer.concat([words(body.length - 4), body, words(crc32(body))]);
}

function roundCorners({ width, height, data }, radius) {
  for (let y = 0; y < radius; y++) {
    const cut = Math.round(radius - Math.sqrt(radius ** 2 - (radius - y - 0.5) ** 2));
    for (const row of [y, height - 1 - y]) {
      data.fill(0, row * width * 4, (row * width + cut) * 4);
      data.fill(0, ((row + 1) * width - cut) * 4, (row + 1) * width * 4);
    }
  }
}

function overlay(target, source, left, top) {
  const [to, from] = [target, source].map(({ data }) => new Uint32Array(data.buffer));
  for (let y = Math.max(0, top); y < Math.min(target.height, top + source.height); y++) {
    for (let x = Math.max(0, left); x < Math.min(target.width, left + source.width); x++) {
      to[y * target.width + x] = from[(y - top) * source.width + x - left] || to[y * target.width + x];
    }
  }
  return target;
}
