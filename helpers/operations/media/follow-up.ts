import type { RecordingFields } from '../../base/contracts/media.ts';
import type { RecordWindowRequest } from '../../base/contracts/media-requests.ts';
import { toSeerError } from '../../base/errors.ts';
import { outputPath } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { joinLines } from '../../base/words.ts';
import { DEFAULT_FPS, extractFrames } from './extract-frames.ts';
import type { Recording } from './record.ts';
import { summarizeVideo } from './summarize-video.ts';

/** Makes the frames and the summary. The video cannot be made again, so it is reported even if they fail. */
export async function followUp(
  given: Session,
  request: RecordWindowRequest,
  recording: Recording,
  label: string,
): Promise<RecordingFields> {
  const { path: video, seconds, engine, interrupted } = recording;
  const { fps = DEFAULT_FPS } = request;
  const result: RecordingFields = {
    ...{ video_path: video, duration: seconds, engine, interrupted, fps },
    ...{ frames_dir: null, frames_error: null, summary: null, summary_error: null },
  };
  if (interrupted) return result;
  // The Ctrl-C that ended a manual recording does not call off the rest.
  const session = given.signal.aborted ? uninterrupted(given) : given;
  const reported = (thrown: unknown): string => {
    const error = toSeerError(thrown);
    session.note(joinLines([`error: ${error.message}`, `hint: ${error.nextAction}`]));
    return error.message;
  };

  if (request.frames || request.frames_dir) {
    const out = request.frames_dir ?? outputPath(session, 'record', `frames-${label}`);
    try {
      result.frames_dir = (await extractFrames(session, { video, out, fps })).frames_dir;
    } catch (error) {
      result.frames_error = reported(error);
    }
  }
  const wishes = Object.entries(request).filter(([field, value]) => field.startsWith('summary_') && value !== false);
  if (request.summary || wishes.length > 0) {
    const fields = Object.fromEntries(wishes.map(([field, value]) => [field.slice('summary_'.length), value]));
    try {
      result.summary = await summarizeVideo(session, { ...fields, video });
    } catch (error) {
      result.summary_error = reported(error);
    }
  }
  return result;
}
