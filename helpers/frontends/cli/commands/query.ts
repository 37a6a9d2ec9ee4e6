import type { Command, Flag } from '../../terminal/command.ts';
import { summariseAssertion, summariseInspection } from '../../terminal/summaries.ts';
import { printingJson, printingLines } from '../adapters.ts';
import { WINDOW_CHOICE_FLAGS } from './shared-flags.ts';

const WINDOW_FLAGS: Record<string, Flag> = {
  ...WINDOW_CHOICE_FLAGS,
  timeout: { value: 'SECONDS', help: 'give up after this long (default 30)', mcp: true },
};

export const READING_FLAGS: Record<string, Flag> = {
  source: {
    value: 'ax|ocr',
    help: 'read the accessibility tree, or recognise text in a capture (default ax)',
    mcp: true,
  },
  region: { value: 'X,Y,W,H', help: 'read only this part, in window points', mcp: true },
  lang: { value: 'LANGUAGES', help: 'for OCR, such as ru or en,de (default English)', repeatable: true, mcp: true },
};

export const CONDITION_FLAGS: Record<string, Flag> = {
  text: { value: 'TEXT', help: 'one element shows this text', once: true, mcp: true },
  'text-absent': { value: 'TEXT', help: 'no element shows this text', once: true, mcp: true },
  enabled: { value: 'NAME', help: 'the one control with this name is enabled', once: true, mcp: true },
  disabled: { value: 'NAME', help: 'the one control with this name is disabled', once: true, mcp: true },
  checked: { value: 'NAME', help: 'the one control with this name is checked', once: true, mcp: true },
  unchecked: { value: 'NAME', help: 'the one control with this name is not checked', once: true, mcp: true },
  field: { value: 'NAME', help: 'the one field with this name or label holds exactly --value', once: true, mcp: true },
  value: { value: 'TEXT', help: 'what --field holds', once: true, mcp: true },
  role: { value: 'ROLE', help: 'count only controls with this role, such as AXButton', mcp: true },
  match: { value: 'contains|exact', help: 'how text is compared (default contains)', mcp: true },
  'min-confidence': { value: 'N', help: 'the least OCR confidence that counts, from 0 to 1 (default 0.8)', mcp: true },
};

export const QUERY_COMMANDS: Command[] = [
  {
    name: 'inspect',
    summary: "List a window's text and controls, with their states and bounds",
    usage: ['(--window-id ID | --app APP) [flags]'],
    flags: { ...WINDOW_FLAGS, ...READING_FLAGS },
    output: 'envelope',
    schema: 'inspect',
    mcp: true,
    load: printingJson('inspect', summariseInspection),
  },
  {
    name: 'assert',
    summary: 'Check that text is present or absent, or the state or value of a control',
    usage: [
      '(--window-id ID | --app APP) (--text TEXT | --text-absent TEXT) [flags]',
      '(--window-id ID | --app APP) (--enabled | --disabled | --checked | --unchecked) NAME [flags]',
      '(--window-id ID | --app APP) --field NAME --value TEXT [flags]',
    ],
    flags: { ...WINDOW_FLAGS, ...CONDITION_FLAGS, ...READING_FLAGS },
    output: 'envelope',
    schema: 'assert',
    mcp: true,
    load: printingJson('assert', summariseAssertion),
  },
  {
    name: 'type-into-app',
    summary: 'Focus an app, then click, press Tab and type',
    usage: [
      '(--app NAME | --bundle-id ID | --window-id ID) [--text TEXT] [flags]',
      '--no-activate [--text TEXT] [flags]',
    ],
    flags: {
      app: { value: 'NAME', help: "type into this app's front window" },
      'bundle-id': { value: 'ID', help: 'the app by bundle ID or window class; wins over --app' },
      'window-id': { value: 'ID', help: 'type into exactly this window' },
      'no-activate': { help: 'leave the focus where it is' },
      'delay-ms': { value: 'N', help: 'pause after activating (default 200)' },
      'click-rel': { value: 'X,Y', help: "click here first, from the window's top left; wins over --click" },
      click: { value: 'X,Y', help: 'click here first, in screen points' },
      tabs: { value: 'N', help: 'press Tab this many times before typing (default 0)' },
      text: { value: 'TEXT', help: 'what to type; "-" or a pipe gives it on stdin' },
      enter: { help: 'press Return at the end' },
      'timeout-sec': { value: 'SECONDS', help: 'give up after this long (default 30)' },
    },
    output: 'plain',
    schema: 'type-into-app',
    load: printingLines('type-into-app', () => []),
  },
];
