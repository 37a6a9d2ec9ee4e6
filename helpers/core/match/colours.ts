import type { Box } from '../../base/geometry.ts';
import { sample } from '../explain/looks.ts';
import type { Image } from '../image/image.ts';
import { medianOf } from './part.ts';

export type Rgb = number[];

const CHANNELS = [0, 1, 2];
/** Fills nearer than this pass for one: a theme's gradient, or compression, strays that far. */
export const SAME_FILL = 12;

const P3_TO_SRGB = [
  [1.2249, -0.2249, 0],
  [-0.0421, 1.0421, 0],
  [-0.0196, -0.0786, 1.0982],
];

/** Beyond the image, the nearest pixel's. */
export function colourAt({ data, width, height }: Image, x: number, y: number): Rgb {
  const at =
    4 * (Math.max(0, Math.min(height - 1, Math.round(y))) * width + Math.max(0, Math.min(width - 1, Math.round(x))));
  return [data[at]!, data[at + 1]!, data[at + 2]!];
}

/** In the channel where they are furthest apart. */
export function distance(a: Rgb, b: Rgb): number {
  return Math.max(Math.abs(a[0]! - b[0]!), Math.abs(a[1]! - b[1]!), Math.abs(a[2]! - b[2]!));
}

/** Unlike the commonest colour, it survives compression and gradients. */
export function medianColour(colours: Rgb[]): Rgb {
  return CHANNELS.map((channel) => medianOf(colours.map((colour) => colour[channel]!)) ?? 0);
}

export function coloursIn(image: Image, box: Box): Rgb[] {
  return sample(box, (x, y) => colourAt(image, x, y));
}

/** Along the box's own edge. */
export function rimColour(image: Image, { x, y, width, height }: Box): Rgb {
  const shares = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
  return medianColour(
    shares.flatMap((share) => [
      colourAt(image, x + share * width, y),
      colourAt(image, x + share * width, y + height - 1),
      colourAt(image, x, y + share * height),
      colourAt(image, x + width - 1, y + share * height),
    ]),
  );
}

export function hex(colour: Rgb): string {
  return `#${colour.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`;
}

/** The sRGB numbers for a colour of Display P3, which has the same tone curve. */
export function fromDisplayP3(colour: Rgb): Rgb {
  const light = colour.map((value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4));
  return P3_TO_SRGB.map((row) => {
    const mixed = Math.max(
      0,
      Math.min(
        1,
        row.reduce((sum, share, channel) => sum + share * light[channel]!, 0),
      ),
    );
    return Math.round(255 * (mixed <= 0.0031308 ? 12.92 * mixed : 1.055 * mixed ** (1 / 2.4) - 0.055));
  });
}
