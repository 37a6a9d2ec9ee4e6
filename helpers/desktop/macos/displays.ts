import { scaleBox } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Display } from '../common/desktop.ts';
import { quickly, runScript } from './osascript.ts';
import { type RawScreen, requireSession, takeSurvey } from './windows.ts';

interface RawDisplays {
  screens: RawScreen[];
  activeIdsBase64?: string;
}

export interface Displays {
  screenRecording: boolean;
  /** The main display first. */
  displays: Display[];
  /** In CoreGraphics' order; empty unless asked for. */
  activeIds: number[];
}

export async function readDisplays(request: { activeIds: boolean }, session: Session): Promise<Displays> {
  const raw = await quickly(session, 'osascript', (limited) => runScript<RawDisplays>(limited, 'displays', request));
  const displays = raw.screens.map(({ id, name, bounds, scale }) => {
    const { width, height } = scaleBox(bounds, scale);
    return {
      id,
      name: name || `Display ${id}`,
      bounds,
      pixels: { width: Math.round(width), height: Math.round(height) },
    };
  });
  const { screenRecording } = requireSession(await takeSurvey('never', session), session);
  const ids = new Uint32Array(Uint8Array.from(Buffer.from(raw.activeIdsBase64 ?? '', 'base64')).buffer);
  return { screenRecording, displays, activeIds: [...ids].filter(Boolean) };
}
