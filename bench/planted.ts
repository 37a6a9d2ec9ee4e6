import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RuleName } from '../helpers/base/contracts/rule-names.ts';
import { packagePath } from '../helpers/base/install.ts';

export type Toolkit = 'gtk3' | 'gtk4' | 'qt' | 'chromium';
export interface Look {
  toolkit: Toolkit;
  dark: boolean;
  scale: 1 | 2;
}

/** As tests/apps/placed.py takes it. */
export interface Widget {
  type: 'label' | 'button' | 'icon' | 'check' | 'entry' | 'cover';
  box: [number, number, number, number];
  text?: string;
  colour?: string;
  ellipsis?: boolean;
  disabled?: boolean;
}

/** A bug's widgets, and the rule and the words by which its finding is known. */
export interface Planted {
  rule: RuleName;
  words: string;
  widgets: Widget[];
}

const SIZE = [560, 440];
const label = (text: string, box: Widget['box'], more: Partial<Widget> = {}): Widget => ({
  type: 'label',
  text,
  box,
  ...more,
});
const button = (text: string, box: Widget['box'], more: Partial<Widget> = {}): Widget => ({
  type: 'button',
  text,
  box,
  ...more,
});

/** Things that look a little like bugs, and are none. */
export const SOUND: Widget[] = [
  label('Loading…', [10, 300, 120, 20]),
  label('50% done, 3 of 6', [150, 300, 160, 20]),
  button('Save as...', [10, 330, 120, 34]),
  button('Locked', [140, 330, 100, 34], { disabled: true }),
  { type: 'check', text: 'Remind me', box: [260, 335, 140, 24] },
  label('Note', [10, 382, 50, 20]),
  { type: 'entry', text: 'Hello, %s is undefined and far too long for its field', box: [64, 375, 160, 34] },
];

export function plantedBugs({ toolkit, dark }: Look): Planted[] {
  const pale = dark ? '#484848' : '#d4d4d4';
  const bug = (rule: RuleName, words: string, ...widgets: Widget[]): Planted => ({ rule, words, widgets });
  // GTK gives a label all the room that it asks for, unless it may ellipsize.
  const ellipsis = toolkit.startsWith('gtk');
  return [
    bug('text_clipped', 'Quarterly', label('Quarterly planning meeting', [10, 10, 110, 20], { ellipsis: true })),
    bug('text_clipped', 'Attendees', label('Attendees and their guests', [160, 10, 104, 20], { ellipsis })),
    bug('text_clipped', 'Einstellungen', button('Einstellungen speichern', [300, 4, 110, 34], { ellipsis })),
    bug('overlap', 'Archive', button('Archive', [10, 50, 100, 34]), button('Duplicate', [60, 50, 110, 34])),
    bug('overlap', 'Budget', label('Budget remaining', [200, 56, 140, 20]), label('Twelve days', [250, 58, 110, 20])),
    bug('outside_window', 'Delete', button('Delete', [510, 50, 110, 34])),
    bug('outside_window', 'Publish', button('Publish', [600, 100, 100, 34])),
    bug('low_contrast', 'Last edited', label('Last edited yesterday', [10, 104, 180, 20], { colour: pale })),
    bug('low_contrast', 'Share', button('Share now', [200, 98, 110, 34], { colour: dark ? '#585858' : '#c0c0c0' })),
    bug('broken_text', 'Hello', label('Hello, %s', [10, 150, 120, 20])),
    bug('broken_text', 'count', label('{{count}} new', [150, 150, 120, 20])),
    bug('broken_text', 'Total', label('Total: NaN', [290, 150, 120, 20])),
    bug('broken_text', 'Caf', label('CafÃ© menu', [10, 185, 120, 20])),
    bug('broken_text', 'Room', label('Room \u{10fffa}\u{10fffb}', [150, 182, 140, 26])),
    bug('unnamed_control', 'button at', { type: 'icon', box: [10, 230, 36, 34] }),
  ];
}

export const COVERED: Planted = {
  rule: 'blank',
  words: 'draws nothing',
  widgets: [...SOUND, { type: 'cover', box: [0, 0, SIZE[0]!, SIZE[1]!] }],
};

/** The command that shows these widgets. A page and its profile go in `folder`. */
export function plantedCommand({ toolkit, dark, scale }: Look, widgets: Widget[], folder: string): string[] {
  if (toolkit !== 'chromium') {
    const env = ['env', `GDK_SCALE=${scale}`, `QT_SCALE_FACTOR=${scale}`, 'GSK_RENDERER=cairo'];
    return [
      ...env,
      '/usr/bin/python3',
      packagePath('tests/apps/placed.py'),
      toolkit,
      JSON.stringify({ size: SIZE, dark, widgets }),
    ];
  }
  writeFileSync(join(folder, 'page.html'), pageOf(widgets, dark));
  return chromiumCommand(folder, [`--force-device-scale-factor=${scale}`, `--window-size=${SIZE[0]},${SIZE[1]! + 40}`]);
}

/** Shows the folder's page.html. */
export function chromiumCommand(folder: string, flags: string[]): string[] {
  const offline = [
    '--no-sandbox',
    '--test-type',
    '--disable-gpu',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
  ];
  return [
    'chromium',
    ...offline,
    '--force-renderer-accessibility',
    ...flags,
    `--user-data-dir=${join(folder, 'profile')}`,
    `--app=file://${join(folder, 'page.html')}`,
  ];
}

function pageOf(widgets: Widget[], dark: boolean): string {
  const tags = widgets.map(({ type, box: [x, y, width, height], text = '', colour, ellipsis, disabled }) => {
    const style = `style="left:${x}px;top:${y}px;width:${width}px;height:${height}px;${colour ? `color:${colour};` : ''}${ellipsis ? 'text-overflow:ellipsis' : ''}"`;
    return {
      label: `<div ${style}>${text}</div>`,
      button: `<button ${style} ${disabled ? 'disabled' : ''}>${text}</button>`,
      icon: `<button ${style}><svg width="12" height="12"><circle cx="6" cy="6" r="6" fill="gray"/></svg></button>`,
      check: `<label ${style}><input type="checkbox">${text}</label>`,
      entry: `<input ${style} value="${text}">`,
      cover: '<div style="inset:0;background:gray"></div>',
    }[type];
  });
  const css = `html{color-scheme:${dark ? 'dark' : 'light'};font:14px sans-serif;overflow:hidden}body>*{position:absolute;box-sizing:border-box;overflow:hidden;white-space:nowrap}`;
  return `<!doctype html><meta charset="utf-8"><title>Planner</title><style>${css}</style><body>${tags.join('')}`;
}
