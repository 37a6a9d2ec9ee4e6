import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomic } from '../../base/files.ts';
import { dependencyPath } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { javaVariables } from './java.ts';

const GTK_SETTINGS = `[Settings]
gtk-theme-name=Adwaita
gtk-icon-theme-name=Adwaita
gtk-font-name=DejaVu Sans 10
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-xft-antialias=1
gtk-xft-hinting=1
gtk-xft-hintstyle=hintslight
gtk-xft-rgba=none
`;
const FAMILIES = {
  'sans-serif': 'DejaVu Sans',
  serif: 'DejaVu Serif',
  monospace: 'DejaVu Sans Mono',
  mono: 'DejaVu Sans Mono',
  Courier: 'DejaVu Sans Mono',
};

/** These two lie beside the home. */
export const FONTS_FILE = 'fonts.conf';
export const FONT_CACHE = 'font-cache';

/** Fixes fonts, theme and locale for programs with this home. Settings that the home already has are kept. */
export function cleanVariables({ env }: Session, home: string): NodeJS.ProcessEnv {
  for (const version of ['3.0', '4.0']) {
    const path = join(home, '.config', `gtk-${version}`, 'settings.ini');
    if (!existsSync(path)) writeAtomic(path, GTK_SETTINGS);
  }
  const fonts = join(dirname(home), FONTS_FILE);
  // From "~", since a sandbox gives the home another path.
  writeAtomic(fonts, fontsConf([fontFolder(), '~/.fonts', '~/.local/share/fonts'], `~/../${FONT_CACHE}`));
  return {
    LANG: 'C.UTF-8',
    FONTCONFIG_FILE: fonts,
    QT_STYLE_OVERRIDE: 'Fusion',
    // Qt seeds its hash tables by chance, so what an app lists from one comes in another order each time.
    QT_HASH_SEED: '0',
    // OpenGL smooths the same text differently from one run to the next.
    QT_QUICK_BACKEND: 'software',
    WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
    GSK_RENDERER: 'cairo',
    ...javaVariables({}),
    // A scroll bar that fades would be there in one run and gone in the next.
    GTK_OVERLAY_SCROLLING: '0',
    XAUTHORITY: env.XAUTHORITY ?? (env.HOME && join(env.HOME, '.Xauthority')),
  };
}

export function fontFolder(): string {
  return dirname(dependencyPath('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'));
}

function fontsConf(folders: string[], cache: string): string {
  const text = (path: string): string => path.replace(/[<&>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const rendering = {
    antialias: '<bool>true</bool>',
    hinting: '<bool>true</bool>',
    hintstyle: '<const>hintslight</const>',
    rgba: '<const>none</const>',
  };
  return [
    '<fontconfig>',
    ...folders.map((folder) => `<dir>${text(folder)}</dir>`),
    `<cachedir>${text(cache)}</cachedir>`,
    ...Object.entries(FAMILIES).map(
      ([name, family]) =>
        `<alias binding="same"><family>${name}</family><prefer><family>${family}</family></prefer></alias>`,
    ),
    `<match><edit name="family" mode="append_last"><string>${FAMILIES['sans-serif']}</string></edit>`,
    ...Object.entries(rendering).map(([name, value]) => `<edit name="${name}">${value}</edit>`),
    '</match></fontconfig>',
  ].join('\n');
}
