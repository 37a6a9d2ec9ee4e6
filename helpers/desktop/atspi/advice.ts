import type { ElementTree } from '../common/desktop.ts';
import { readProcessFile } from '../processes/facts.ts';
import type { Profile } from './profile.ts';
import { CHROMIUM } from './profiles/chromium.ts';
import { GTK3 } from './profiles/gtk3.ts';
import { GTK4 } from './profiles/gtk4.ts';
import { JAVA } from './profiles/java.ts';
import { OTHER } from './profiles/other.ts';
import { QT } from './profiles/qt.ts';

// Chromium loads GTK too, so it is recognised first, by a data file that it maps.
const MAPPED_FILES: [Profile, RegExp][] = [
  [CHROMIUM, /\/resources\.pak$/m],
  [QT, /\/libQt\dGui\./],
  [JAVA, /\/libatk-wrapper\./],
  [GTK4, /\/libgtk-4\./],
  [GTK3, /\/libatk-bridge-/],
];

/** The toolkit of a process that is not on the bus to be asked. Any but "other" may yet join it. */
export function loadedToolkit(pid: number | null): Profile | 'other' {
  const maps = readProcessFile(pid ?? 0, 'maps');
  return MAPPED_FILES.find(([, file]) => file.test(maps))?.[0] ?? 'other';
}

export function howToTurnOn(toolkit: Profile | 'other'): string {
  return (toolkit === 'other' ? OTHER : toolkit).turnOn;
}

/** What to do about a tree that leaves out the window's content; undefined if it seems to have it. */
export function adviceOn({ elements }: ElementTree, profile: Profile): string | undefined {
  if (profile.lacksContent?.(elements)) return profile.turnOn;
  if (elements.slice(1).some((element) => element.name || element.value !== null)) return undefined;
  return 'The app exposes nothing but its frame. An Electron app needs --force-renderer-accessibility; if the app draws its own content, read the pixels with --source ocr.';
}
