import { existsSync, readFileSync } from 'node:fs';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Problem } from './desktop.ts';

/** Each family of Linux systems, by an ID that its members give in os-release, and how it installs. */
const INSTALLERS = {
  debian: 'apt-get install',
  fedora: 'dnf install',
  arch: 'pacman -S --needed',
  suse: 'zypper install',
} as const;

type Family = keyof typeof INSTALLERS;

const everywhere = (name: string): Record<Family, string> => ({ debian: name, fedora: name, arch: name, suse: name });
const FFMPEG: Record<Family, string> = { ...everywhere('ffmpeg'), fedora: 'ffmpeg-free' };

/** The packages for each program, or other thing, that Seer needs. */
const PACKAGES = {
  Xvfb: { debian: 'xvfb', fedora: 'xorg-x11-server-Xvfb', arch: 'xorg-server-xvfb', suse: 'xorg-x11-server-Xvfb' },
  // The sandbox calls dbus-send too.
  'dbus-daemon': { ...everywhere('dbus'), fedora: 'dbus-daemon dbus-tools', suse: 'dbus-1-daemon dbus-1-tools' },
  accessibility: everywhere('at-spi2-core'),
  bwrap: everywhere('bubblewrap'),
  tesseract: { ...everywhere('tesseract-ocr'), fedora: 'tesseract', arch: 'tesseract tesseract-data-eng' },
  zenity: everywhere('zenity'),
  ffmpeg: FFMPEG,
  ffprobe: FFMPEG,
  faketime: everywhere('libfaketime'),
  'a font': { debian: 'fonts-dejavu-core', fedora: 'dejavu-sans-fonts', arch: 'ttf-dejavu', suse: 'dejavu-fonts' },
  'more fonts': {
    debian: 'fonts-noto-core fonts-noto-cjk fonts-symbola',
    fedora: 'google-noto-sans-fonts google-noto-sans-cjk-fonts',
    arch: 'noto-fonts noto-fonts-cjk',
    suse: 'google-noto-sans-fonts google-noto-sans-cjk-fonts',
  },
  demo: {
    debian: 'python3-gi gir1.2-gtk-3.0',
    fedora: 'python3-gobject gtk3',
    arch: 'python-gobject gtk3',
    suse: 'python3-gobject-Gdk typelib-1_0-Gtk-3_0',
  },
} satisfies Record<string, Record<Family, string>>;

const languagePackages = (pack: string): Record<Family, string> => ({
  debian: `tesseract-ocr-${pack.replaceAll('_', '-')}`,
  fedora: `tesseract-langpack-${pack}`,
  arch: `tesseract-data-${pack}`,
  suse: `tesseract-ocr-traineddata-${pack}`,
});

/** A row of the table, or one of tesseract's language packs. */
export type Need = keyof typeof PACKAGES | { language: string };

/** The command that installs these on the system that `osRelease` describes. */
export function installCommand(needs: Need | Need[], osRelease: string = readOsRelease()): string {
  const family = familyOf(osRelease);
  const rows = [needs]
    .flat()
    .map((need) => (typeof need === 'string' ? PACKAGES[need] : languagePackages(need.language)));
  const command = (on: Family): string => `${INSTALLERS[on]} ${rows.map((row) => row[on]).join(' ')}`;
  return family ? `sudo ${command(family)}` : `your system's equivalent of Debian's "${command('debian')}"`;
}

function readOsRelease(): string {
  const path = ['/etc/os-release', '/usr/lib/os-release'].find((each) => existsSync(each));
  return path ? readFileSync(path, 'utf8') : '';
}

/** Some systems name only their parent: Linux Mint is like Ubuntu, and is silent about Debian. */
const PARENTS: Record<string, Family> = { ubuntu: 'debian', rhel: 'fedora', opensuse: 'suse' };

function familyOf(osRelease: string): Family | undefined {
  const ids = [...osRelease.matchAll(/^ID(?:_LIKE)?=(.*)/gm)].flatMap(([, value]) => value!.match(/[\w.-]+/g) ?? []);
  return ids.map((id) => PARENTS[id] ?? id).find((id): id is Family => Object.hasOwn(INSTALLERS, id));
}

export function missingPrograms(
  session: Session,
  programs: (keyof typeof PACKAGES)[],
  affects: string,
  fix?: string,
): Problem[] {
  return programs
    .filter((name) => !findProgram(session, name))
    .map((name) => ({ kind: 'program', name, required: false, affects, fix: fix ?? installCommand(name) }));
}
