import type { Conditions } from '../../base/contracts/capture.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { formatSize, intersect, type Size } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Picture } from '../../core/image/picture.ts';
import type { Desktop, Screens, Window } from '../common/desktop.ts';
import { readDisplays } from './displays.ts';
import type { Natures } from './natures.ts';
import { screenRecordingRequired } from './permissions.ts';
import { rimOf } from './rim.ts';
import { takeStill } from './screencapture.ts';
import {
  readableWindows,
  requireSession,
  type Survey,
  type Titles,
  takeSurvey,
  windowGone,
  windowsOf,
} from './windows.ts';

/** How long a sighting of a window serves as the check before its next shot. The check after is always fresh. */
const SIGHTING_MS = 2000;
/** A window that is opening or being resized may need a few tries. */
const SIZE_ATTEMPTS = 4;
/** Room for an outline of one point. */
const SLACK_POINTS = 2;

export function macScreens(session: Session, natures: Natures): Screens & Pick<Desktop, 'conditionsOf'> {
  let latest: { survey: Survey; atMs: number } | undefined;
  const under = (signal: AbortSignal = session.signal): Session => ({ ...session, signal });
  const survey = async (titles: Titles, signal?: AbortSignal): Promise<Survey> => {
    const taken = requireSession(await takeSurvey(titles, under(signal)), session);
    latest = { survey: taken, atMs: performance.now() };
    return taken;
  };
  const recent = (): Survey | undefined =>
    latest && performance.now() - latest.atMs < SIGHTING_MS ? latest.survey : undefined;
  const requireCapturable = async (id: number, signal?: AbortSignal): Promise<{ bounds: Size; scales: number[] }> => {
    const now = await survey('never', signal);
    if (!now.screenRecording) throw screenRecordingRequired(session.env);
    const window = capturable(now, id);
    if (!window) throw windowGone(id);
    return { bounds: window.bounds, scales: scalesUnder(window, now) };
  };

  return {
    capturesQuietly: false,
    captureRefusal: async (signal) =>
      (await survey('never', signal)).screenRecording ? null : screenRecordingRequired(session.env),
    listWindows: async (signal) =>
      readableWindows(await natures.learnt(await survey('missing', signal), under(signal)), session),
    // Of the active app's windows, only the front one is drawn as active.
    async conditionsOf({ id, pid }): Promise<Conditions> {
      const { windows } = windowsOf(natures.recalled(recent() ?? (await survey('never'))));
      const front = windows.find(
        (other) => other.id === id || (other.pid === pid && other.kind === 'window' && !other.bare),
      );
      return { active: front?.id === id && front.frontmost };
    },
    listDisplays: async (signal) => (await readDisplays({ activeIds: false }, under(signal))).displays,

    async captureWindow(id, signal, { detached = false } = {}): Promise<Picture> {
      const seen = recent();
      if (!seen || !capturable(seen, id)) await requireCapturable(id, signal);
      for (let attempt = 1; ; attempt++) {
        // An attached window that reaches past this one makes the picture larger, so a second try leaves it out.
        const subject = { windowId: id, detached: detached || attempt > 1 };
        const picture = await takeStill(subject, under(signal)).catch(async (error: unknown) => {
          // screencapture words a closed window and a withdrawn permission alike.
          if (hasCode(error, 'subprocess_failed', 'screen_recording_required')) await requireCapturable(id, signal);
          throw error;
        });
        const { bounds, scales } = await requireCapturable(id, signal);
        const scale = scales.find((each) => fits(picture.image, bounds, each));
        if (scale) return { ...picture, rim: rimOf(picture.image, scale) };
        if (attempt === SIZE_ATTEMPTS) {
          const sizes = `${formatSize(picture.image)} pixels for ${formatSize(bounds)} points at ${scales.join('x or ')}x`;
          throw new SeerError('capture_geometry_mismatch', `the capture is not the size of window ${id}: ${sizes}`);
        }
      }
    },

    async captureDisplay(id, signal): Promise<Picture> {
      const { screenRecording, displays } = await readDisplays({ activeIds: false }, under(signal));
      if (!screenRecording) throw screenRecordingRequired(session.env);
      const display = displays.find((candidate) => candidate.id === id);
      if (!display) {
        const known = displays.map((candidate) => candidate.id).join(', ') || 'none';
        throw new SeerError('invalid_arguments', `there is no display ${id}; the displays are: ${known}`);
      }
      // -D takes a position in a list whose order is not documented; a rectangle leaves no doubt.
      return takeStill({ rectangle: display.bounds }, under(signal));
    },
  };
}

function capturable(survey: Survey, id: number): Window | undefined {
  const { windows, popups } = windowsOf(survey);
  return survey.screenRecording ? [...windows, ...popups].find((window) => window.id === id) : undefined;
}

/** The scales of the displays that the window lies on, or else both that macOS has. */
function scalesUnder({ bounds }: Window, { screens }: Survey): number[] {
  const scales = (screens ?? []).filter((screen) => intersect(screen.bounds, bounds)).map(({ scale }) => scale);
  return scales.length > 0 ? [...new Set(scales)] : [1, 2];
}

function fits(pixels: Size, points: Size, scale: number): boolean {
  return (['width', 'height'] as const).every((side) => Math.abs(pixels[side] / scale - points[side]) <= SLACK_POINTS);
}
