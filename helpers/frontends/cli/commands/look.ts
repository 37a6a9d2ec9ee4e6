import { briefOf } from '../../terminal/brief.ts';
import type { Command } from '../../terminal/command.ts';
import { printingJson } from '../adapters.ts';
import {
  AUDIT_FLAGS,
  KEYBOARD_FLAG,
  LAUNCH_FLAGS,
  RULE_FLAGS,
  STEP_FLAG,
  TIMELINE_FLAGS,
  WINDOW_CHOICE_FLAGS,
} from './shared-flags.ts';

export const LOOK_COMMANDS: Command[] = [
  {
    name: 'look',
    summary: 'Show an app as a picture and an outline of its elements',
    usage: ['(--app APP | --window-id ID) [flags]', '[flags] -- COMMAND…'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      ...LAUNCH_FLAGS,
      step: STEP_FLAG,
      marks: { help: "draw each element's ref on the picture", mcp: true },
      source: {
        value: 'ax|ocr',
        help: 'outline the accessibility tree, or the text in the picture (default ax)',
        mcp: true,
      },
      timeout: { value: 'SECONDS', help: 'for each step (default 5; with a command, 30)', mcp: true },
      out: { value: 'PATH', help: 'where to save the PNG (default: under .seer/look)', writes: true, mcp: true },
    },
    takesProgram: true,
    output: 'envelope',
    schema: 'look',
    mcp: true,
    load: printingJson('look', ({ outline }) => outline),
  },
  {
    name: 'act',
    summary: 'Click, type, choose and scroll in a running app, and say what changed',
    usage: ['(--app APP | --window-id ID) [flags] STEP…'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      ...TIMELINE_FLAGS,
      ...AUDIT_FLAGS,
      timeout: { value: 'SECONDS', help: 'how long each step waits for its target (default 5)', mcp: true },
      out: { value: 'PATH', help: 'where to save the PNG (default: under .seer/look)', writes: true, mcp: true },
    },
    operands: { 'STEP…': 'steps' },
    output: 'envelope',
    schema: 'act',
    mcp: 'input',
    load: printingJson('act', ({ summary }) => summary),
  },
  {
    name: 'audit',
    summary: 'Find cut, overlapping, pale or broken text and controls, with no baseline',
    usage: ['(--app APP | --window-id ID) [flags]', '[flags] -- COMMAND…'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      ...LAUNCH_FLAGS,
      step: STEP_FLAG,
      keyboard: KEYBOARD_FLAG,
      ...RULE_FLAGS,
      timeout: { value: 'SECONDS', help: 'for each step (default 5; with a command, 30)', mcp: true },
    },
    takesProgram: true,
    output: 'envelope',
    schema: 'audit',
    mcp: true,
    load: printingJson('audit', (result) => briefOf(result, '.')),
  },
];
