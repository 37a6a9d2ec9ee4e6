export interface ListedApp {
  program: string;
  /** The Debian release whose version of it the list describes. */
  release: 12 | 13;
  toolkit: string;
  /** Each a pattern for the end of a found screen's name. */
  screens: string[];
}

const under = (parent: string, pages: string): string[] => [
  parent,
  ...pages.split(' ').map((page) => `${parent}/${page}`),
];
const words = (list: string): string[] => list.split(' ');

/** Model-labelled, from each app's menus and dialogs, before it was first explored. Choosers and lists of options are no screens. */
export const LISTED_APPS: ListedApp[] = [
  {
    program: 'galculator',
    release: 12,
    toolkit: 'GTK 3',
    screens: [
      ...words('main file edit view calculator help view/buttons calculator/notation-modes number-bases angle-units'),
      ...words('scientific-mode paper-mode'),
      ...under('preferences', 'buttons constants functions numbers general'),
      ...under('about', 'credits license'),
    ],
  },
  {
    program: 'thunar',
    release: 12,
    toolkit: 'GTK 3',
    screens: [
      ...words(
        'main file edit view go bookmarks help location-selector view/side-pane arrange-items new-tab split-view',
      ),
      ...words('list-view select-by-pattern configure-toolbar search-for-files side-pane/tree row-menu'),
      ...under('properties', 'emblems permissions'),
      ...under('configure-custom-actions', 'add[^/]*'),
      ...under('preferences', 'side-pane behavior advanced shortcuts'),
      ...under('about', 'credits license'),
    ],
  },
  {
    program: 'baobab',
    release: 12,
    toolkit: 'libadwaita',
    screens: [
      ...words('main menu preferences keyboard-shortcuts home-folder treemap[^/]*'),
      ...under('about[^/]*', 'credits legal'),
    ],
  },
  {
    program: 'gnome-mahjongg',
    release: 13,
    toolkit: 'libadwaita',
    screens: [
      ...words('main main-menu scores layout layout-rotation appearance'),
      ...under('about[^/]*', 'whats-new credits legal'),
    ],
  },
  {
    program: 'xarchiver',
    release: 12,
    toolkit: 'GTK 3',
    screens: [
      ...words('main archive action help multi-extract'),
      ...under('preferences', 'window advanced'),
      ...under('about', 'credits license'),
    ],
  },
  {
    program: 'kmines',
    release: 12,
    toolkit: 'Qt widgets',
    screens: [
      ...words('main game settings help difficulty show-high-scores configure-language configure-toolbars find-action'),
      ...under('configure-keyboard-shortcuts', 'manage-schemes'),
      ...under('configure-kmines', 'theme custom-game'),
      ...under('about-kmines', 'components authors thanks-to license[^/]*'),
      ...under('about-kde', 'report-bugs[^/]* join-kde support-kde'),
    ],
  },
  {
    program: 'gnome-chess',
    release: 13,
    toolkit: 'libadwaita',
    screens: [
      ...words('main main-menu new-game preferences keyboard-shortcuts'),
      ...under('about-chess', 'credits legal'),
    ],
  },
  {
    program: 'filelight',
    release: 13,
    toolkit: 'Qt Quick',
    screens: [...words('main more-actions about home-folder'), ...under('configure', '[^/]*appearance')],
  },
  {
    program: 'gucharmap',
    release: 12,
    toolkit: 'GTK 3',
    screens: [
      ...words('main file view search go help character-details by-unicode-block find'),
      ...under('about', 'credits license'),
    ],
  },
  {
    program: 'swell-foop',
    release: 13,
    toolkit: 'libadwaita',
    screens: [
      ...words('main lets-play (button|menu) setup appearance high-scores keyboard-shortcuts'),
      ...under('about-swell-foop', 'credits legal'),
    ],
  },
  {
    program: 'kontrast',
    release: 13,
    toolkit: 'Qt Quick',
    screens: [...words('main open-menu favorite-colors help'), ...under('about', '[^/]*gpl[^/]*')],
  },
  {
    program: 'feathernotes',
    release: 12,
    toolkit: 'Qt widgets',
    screens: [
      ...words('main file edit format tree options search help help/help set-password find find-and-replace'),
      ...words('embed-image insert-table export-html tags node-icon tree-properties document-colors'),
      ...words('text-area-menu row-menu'),
      ...under('preferences', 'text files shortcuts'),
      ...under('about', 'translators license'),
    ],
  },
  {
    program: 'xfce4-taskmanager',
    release: 12,
    toolkit: 'GTK 3',
    screens: [
      ...words('main [^/]*settings columns row-menu priority (terminate|kill)'),
      ...under('about', 'credits license'),
    ],
  },
  {
    program: 'gnome-nibbles',
    release: 13,
    toolkit: 'libadwaita',
    screens: [
      ...words('main main-menu scores keyboard-shortcuts (lets-play|new-game) next next/next next/next/next start'),
      ...under('about-nibbles', 'credits legal'),
    ],
  },
  {
    program: 'kcharselect',
    release: 12,
    toolkit: 'Qt widgets',
    screens: [
      ...words('main file edit go bookmarks settings help new-bookmark-folder find-action'),
      ...words('configure-language configure-toolbars'),
      ...under('configure-keyboard-shortcuts', 'manage-schemes'),
      ...under('about-kcharselect', 'components authors thanks-to license[^/]*'),
      ...under('about-kde', 'report-bugs[^/]* join-kde support-kde'),
    ],
  },
  {
    program: 'gnome-sudoku',
    release: 13,
    toolkit: 'libadwaita',
    screens: [
      ...words('main main-menu preferences keyboard-shortcuts print start-game'),
      ...under('about-sudoku', 'credits legal'),
    ],
  },
  {
    program: 'kfind',
    release: 13,
    toolkit: 'Qt widgets',
    screens: [
      ...words('main contents properties help configure-language'),
      ...under('about-kfind', 'components authors license[^/]*'),
      ...under('about-kde', 'report-bugs[^/]* join-kde support-kde'),
    ],
  },
  {
    program: 'speedcrunch',
    release: 12,
    toolkit: 'Qt widgets',
    screens: [
      ...words('main session export edit view settings help result-format angle-unit behavior display color-scheme'),
      ...words('keypad formula-book constants functions variables user-functions history bitfield'),
      ...words('language user-manual about-speedcrunch'),
    ],
  },
];
