import type { Command, Flag } from '../../terminal/command.ts';
import { summariseWait, summariseWindows } from '../../terminal/summaries.ts';
import { printingJson } from '../adapters.ts';
import { CONDITION_FLAGS, READING_FLAGS } from './query.ts';
import { WINDOW_CHOICE_FLAGS } from './shared-flags.ts';

const WINDOW_ID_FLAG: Flag = WINDOW_CHOICE_FLAGS['window-id']!;
const OUT_FLAG: Flag = {
  value: 'PATH',
  help: 'where to save the PNG (default: under .seer/capture)',
  writes: true,
  mcp: true,
};
const ELEMENTS_FLAG: Flag = {
  help: "also store the window's elements, so that verify can name what changed",
  mcp: true,
};

export const MASK_FLAGS: Record<string, Flag> = {
  'max-diff-percent': { value: 'N', help: 'share of pixels that may differ, 0 to 100 (default 0)', mcp: true },
  'ignore-rect': {
    value: 'X,Y,W,H',
    help: 'leave out this area, in pixels',
    repeatable: true,
    field: 'ignore_rects',
    mcp: true,
  },
  'ignore-element': {
    value: '[ROLE:]NAME',
    help: 'leave out this element: a name, identifier, wildcard or /regex/',
    repeatable: true,
    field: 'ignore_elements',
    mcp: true,
  },
};

export const SETTLE_FLAGS: Record<string, Flag> = {
  timeout: { value: 'SECONDS', help: 'give up after this long (default 10)', mcp: true },
  interval: { value: 'SECONDS', help: 'longest pause between samples (default 0.25)', mcp: true },
  'stable-for': { value: 'SECONDS', help: 'how long the picture must stay the same (default 1)', mcp: true },
};

const STABLE_WAIT_FLAGS: Record<string, Flag> = {
  ...WINDOW_CHOICE_FLAGS,
  stable: { help: 'wait until the picture stops changing, then save it', mcp: true },
  ...SETTLE_FLAGS,
  ...MASK_FLAGS,
  out: OUT_FLAG,
  elements: ELEMENTS_FLAG,
};

export const CAPTURE_COMMANDS: Command[] = [
  {
    name: 'windows',
    summary: 'List the app windows on screen, front to back',
    usage: ['[--brief]'],
    flags: {},
    output: 'envelope',
    schema: 'windows',
    mcp: true,
    load: printingJson('windows', summariseWindows),
  },
  {
    name: 'capture',
    summary: 'Capture one window as a PNG, with a sidecar that says where it came from',
    usage: ['[--window-id ID | --app APP] [flags]'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      process: { value: 'NAME', help: 'the same as --app (default: the frontmost app)', mcp: true },
      out: OUT_FLAG,
      elements: ELEMENTS_FLAG,
      popups: { help: "include the window's open menus, popups and dialogs", mcp: true },
    },
    output: 'envelope',
    schema: 'capture',
    mcp: true,
    load: printingJson('capture'),
  },
  {
    name: 'capture-window',
    summary: "Capture one window and print the image's path",
    usage: ['[--] [OUT] [PROCESS]', '--window-id ID [OUT]'],
    flags: { 'window-id': WINDOW_ID_FLAG },
    operands: { OUT: 'out', PROCESS: 'process' },
    output: 'plain',
    schema: 'capture',
    exitCodes: { usage: 2, failure: 2 },
    load: async () => (await import('../script-forms.ts')).captureWindow,
  },
  {
    name: 'wait',
    summary: 'Wait until a window stops changing, or meets a condition',
    usage: [
      '(--window-id ID | --app APP) --stable [flags]',
      '(--window-id ID | --app APP) (--text TEXT | --text-absent TEXT | --enabled NAME | …) [flags]',
    ],
    flags: { ...STABLE_WAIT_FLAGS, ...CONDITION_FLAGS, ...READING_FLAGS },
    output: 'envelope',
    schema: 'wait',
    mcp: true,
    load: printingJson('wait', summariseWait),
  },
  {
    name: 'wait-stable',
    summary: 'The same as wait --stable',
    usage: ['--window-id ID [flags]'],
    flags: STABLE_WAIT_FLAGS,
    output: 'envelope',
    operation: 'wait',
    schema: 'wait',
    load: async () => (await import('../script-forms.ts')).waitStable,
  },
];
