import type { Profile } from './profile.ts';
import { CHROMIUM } from './profiles/chromium.ts';
import { GTK3, WX } from './profiles/gtk3.ts';
import { EARLY_GTK4, GTK4, LATE_GTK4 } from './profiles/gtk4.ts';
import { JAVA } from './profiles/java.ts';
import { OTHER } from './profiles/other.ts';
import { QT } from './profiles/qt.ts';
import { QT_QUICK, QT5_QUICK } from './profiles/qt-quick.ts';
import { webkitIn } from './profiles/webkit.ts';

/** Matched against the toolkit's name, its version and the files that the app maps. */
const SIGNS: [RegExp, Profile][] = [
  [/^gtk 4\.\d\./i, EARLY_GTK4],
  [/^gtk 4\.1[0-4]\./i, GTK4],
  [/^gtk [4-9]/i, LATE_GTK4],
  [/^gtk .*\/libwx_gtk3/is, WX],
  [/^(gtk|gail) /i, GTK3],
  [/^qt 5\..*\/libQt5QuickTemplates2\./is, QT5_QUICK],
  [/^qt .*\/libQt\dQuickTemplates2\./is, QT_QUICK],
  [/^qt /i, QT],
  [/^chromium /i, CHROMIUM],
  [/^j2se-access-bridge /i, JAVA],
];

/** For an app's own objects, and for those that another process serves inside its windows. */
export interface Profiles {
  profile: Profile;
  embeddedProfile: Profile;
}

export function profilesFor(toolkit: string, version: string, mappedFiles: string): Profiles {
  const profile = SIGNS.find(([pattern]) => pattern.test(`${toolkit} ${version} ${mappedFiles}`))?.[1] ?? OTHER;
  return { profile, embeddedProfile: webkitIn(profile) };
}
