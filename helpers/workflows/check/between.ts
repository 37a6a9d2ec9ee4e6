import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import type { AppSession, LiveView } from '../../operations/observe/watched.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import type { Recorder } from '../../operations/timeline/recorder.ts';
import type { Story } from '../../operations/timeline/story.ts';
import { storyOf } from '../../operations/timeline/story.ts';
import type { Destination } from './arrive.ts';

/** What happened between the stills, and what the request asked of it. */
export interface Between {
  story: Story;
  assertions: AssertionOutcome[];
  video?: string;
}

export function asksAboutTime({ never = [], max_response, video }: Destination): boolean {
  return never.length > 0 || max_response !== undefined || video !== undefined;
}

/** Ends the film. `views` are those that were observed meanwhile. Steps that stopped short are filmed, but not judged. */
export async function endFilm(
  session: AppSession,
  recorder: Recorder,
  request: Destination,
  views: LiveView[],
  { isCutShort = false, failedStep }: { isCutShort?: boolean; failedStep?: number } = {},
): Promise<Between> {
  const story = await storyOf(session, recorder, readSteps(request.steps), views);
  if (!asksAboutTime(request)) return { story, assertions: [] };
  const { judgeStory } = await import('../../operations/timeline/verdicts.ts');
  const assertions = isCutShort ? [] : await judgeStory(session, story, request);
  if (request.video === undefined) return { story, assertions };
  const { writeVideo } = await import('../../operations/timeline/video.ts');
  return { story, assertions, video: await writeVideo(session, story, request.video, failedStep) };
}
