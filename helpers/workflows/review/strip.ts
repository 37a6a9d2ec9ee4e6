import { fields, list, number, text } from '../../base/loose.ts';
import type { EncodedImage } from '../../core/image/decode.ts';
import { durationInWords } from '../../core/timeline/words.ts';
import type { PageMoment } from './model.ts';
import { embedWhole, openDrawable } from './pictures.ts';
import { boxesOf } from './run-report.ts';

/** A result's timeline, for the page. `read` gives the picture of the entry with that number, from 1. */
export async function stripOf(
  timeline: unknown,
  read: (number: number) => Promise<Buffer | null>,
  embed: (image: EncodedImage) => Promise<string>,
): Promise<PageMoment[]> {
  const strip: PageMoment[] = [];
  for (const [index, { at_ms, summary, noticeable, bounds }] of list(timeline).map(fields).entries()) {
    const bytes = await read(index + 1);
    if (!bytes) continue;
    strip.push({
      time: durationInWords(number(at_ms) ?? 0),
      summary: text(summary) ?? '',
      isNoticeable: noticeable === true,
      box: boxesOf([bounds])[0],
      picture: await embedWhole(await openDrawable(bytes, 'a picture of the timeline'), embed),
    });
  }
  return strip;
}
