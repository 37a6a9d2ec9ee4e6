import { existsSync } from 'node:fs';
import type { MatchRequest } from '../../base/contracts/match.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError, givenFields } from '../../base/fields.ts';
import { area, formatSize } from '../../base/geometry.ts';
import { decodeText, parseJson, readBytes } from '../../base/input.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { pathIn } from '../../base/locations.ts';
import { fields } from '../../base/loose.ts';
import type { Session } from '../../base/session.ts';
import { type EncodedImage, openImage } from '../../core/image/decode.ts';
import type { Sketch } from '../../operations/wireframe/promises.ts';

const MAX_BYTES = 128 * MEBIBYTE;
/** A 5K display's worth at 3x is 33 million. */
const MAX_PIXELS = 40_000_000;

export type Mockup = { path: string } & (
  | { kind: 'picture'; file: EncodedImage }
  | { kind: 'wireframe'; sketch: Sketch }
);

/** Reads the mock-up, by its content, before any app is started. */
export async function openMockup(session: Session, request: MatchRequest): Promise<Mockup> {
  const path = pathIn(session, request.mockup);
  if (!existsSync(path))
    throw new SeerError('image_not_found', `there is no mock-up at ${path}`, { nextAction: 'Check the path.' });
  const bytes = await readBytes(path, MAX_BYTES);
  if (/^(\ufeff?\s*\{|\ufffd\ufffd\0?\{)/.test(bytes.toString('utf8', 0, 64))) {
    const scene = parseJson(decodeText(bytes, path), path);
    if (!['excalidraw', 'excalidraw/clipboard'].includes(String(fields(scene).type)))
      throw new SeerError('invalid_input', `${path} is JSON, but no Excalidraw scene`, { nextAction: EXPORT });
    for (const field of givenFields(request, 'tolerance', 'scale'))
      throw new FieldError(field, 'goes with a picture; a wireframe promises no sizes');
    const { readSketch } = await import('../../operations/wireframe/promises.ts');
    return { path, kind: 'wireframe', sketch: readSketch(scene, path, request.frame) };
  }
  const file = await openImage(bytes, path).catch((error) => {
    if (!(error instanceof SeerError) || error.extras.nextAction) throw error;
    throw new SeerError(error.code, error.message, { nextAction: EXPORT });
  });
  if (request.frame !== undefined)
    throw new FieldError('frame', 'goes with a wireframe; export one screen to a picture');
  if (area(file.size) > MAX_PIXELS) {
    const message = `${path} is ${formatSize(file.size)}, over the limit of ${MAX_PIXELS / 1e6} megapixels for a mock-up`;
    throw new SeerError('input_too_large', message, { nextAction: 'Export one screen, at 1x or 2x.' });
  }
  await file.decode();
  return { path, kind: 'picture', file };
}

const EXPORT = 'Export the screen as a PNG, a JPEG or a WebP, or give an .excalidraw file.';
