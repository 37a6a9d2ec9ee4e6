import { setImmediate as breathe } from 'node:timers/promises';
import type { CaptureRequest, CaptureResult } from '../../../base/contracts/seen.ts';
import type { Image } from '../../../core/image/image.ts';
import type { Picture } from '../../../core/image/picture.ts';
import type { Desktop } from '../../../desktop/common/desktop.ts';
import { secretsOn } from '../../../desktop/processes/secrets.ts';
import { wholeSeconds } from './dates.ts';
import type { DesktopLink } from './desktop-link.ts';
import { type Encoded, encodeFrame } from './encode.ts';
import { ServiceError, toServiceError } from './failure.ts';
import { DEFAULTS, SERVICE_LIMITS } from './limits.ts';
import { findSources, type Source, targetNotFound } from './sources.ts';
import { saveCaptures } from './store.ts';

interface Frame extends Encoded {
  label: string;
  text: string | undefined;
}

/** Saves nothing until every frame is ready, so a request that fails or is cancelled leaves no file. */
export async function capture(
  link: DesktopLink,
  folder: string,
  request: CaptureRequest,
  signal: AbortSignal,
): Promise<CaptureResult> {
  signal.throwIfAborted();
  const { target, output, ...encoding } = { ...DEFAULTS, ...request };
  const time = new Date();
  const frames: Frame[] = [];
  for (const source of await link.use(signal, (desktop, limit) => findSources(desktop, target, limit))) {
    const taken = await link.use(signal, (_, limit) => source.take(limit));
    if (!taken) continue;
    const picture = await withoutSecrets(link, source, taken, signal);
    const text = output === 'image' ? undefined : await readText(link, source, picture.image, signal);
    frames.push({ label: source.label, text, ...(await encodeFrame(picture, encoding)) });
    // Encoding holds the thread; this lets in other requests, and the news that this one's client has left.
    await breathe();
  }
  signal.throwIfAborted();
  if (frames.length === 0) throw targetNotFound(target, 'it left during the capture');
  const paths = saveCaptures(folder, frames, encoding.format, time);
  const items = frames.map(({ label, width, height, bytes, text }, index) => {
    return { path: paths[index]!, sourceLabel: label, width, height, byteSize: bytes.length, text };
  });
  return { items, timestamp: wholeSeconds(time) };
}

async function withoutSecrets(
  link: DesktopLink,
  { bounds, windowId }: Source,
  picture: Picture,
  signal: AbortSignal,
): Promise<Picture> {
  const secrets = secretsOn(link.session);
  if (secrets.length === 0) return picture;
  const { coveredArea } = await import('../../../operations/observe/secrets.ts');
  const cover = async (desktop: Desktop, limit: AbortSignal): Promise<Picture> => {
    const { windows } = await desktop.listWindows(limit);
    const told = windows.filter(({ id, pid }) =>
      windowId === undefined ? secrets.some((secret) => secret.pid === pid) : id === windowId,
    );
    return coveredArea({ ...link.session, desktop, signal: limit }, picture, bounds, told, secrets);
  };
  return link.use(signal, cover, SERVICE_LIMITS.ocrSeconds);
}

async function readText(link: DesktopLink, source: Source, image: Image, signal: AbortSignal): Promise<string> {
  const request = { languages: [], scale: image.width / source.bounds.width };
  try {
    const lines = await link.use(
      signal,
      (desktop, limit) => desktop.readText(image, request, limit),
      SERVICE_LIMITS.ocrSeconds,
    );
    return lines.map((line) => line.text).join('\n');
  } catch (error) {
    signal.throwIfAborted();
    const { code, message } = toServiceError(error);
    throw new ServiceError(code, `cannot read the text (output "image", or --image-only, does without): ${message}`);
  }
}
