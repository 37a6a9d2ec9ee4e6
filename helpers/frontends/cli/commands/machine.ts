import type { Command } from '../../terminal/command.ts';
import { summariseDoctor } from '../../terminal/summaries.ts';
import { adapt, printingJson } from '../adapters.ts';
import { SANDBOX_FLAGS } from './shared-flags.ts';

export const MACHINE_COMMANDS: Command[] = [
  {
    name: 'run',
    summary: 'Run a command on a private, invisible desktop (Linux)',
    usage: ['[--size WxH] -- COMMAND…', '--detach [flags] [-- COMMAND…]', '--stop'],
    flags: {
      size: { value: 'WxH', help: 'screen size (default 1920x1200)' },
      detach: { help: "keep the desktop up for this project's later commands; a COMMAND starts in the background" },
      stop: { help: 'end the detached desktop and everything on it' },
      ...SANDBOX_FLAGS,
    },
    takesProgram: true,
    output: 'envelope',
    schema: 'run',
    handlesSignals: true,
    load: adapt('run', (result) => (typeof result === 'number' ? { lines: [], exitCode: result } : { result })),
  },
  {
    name: 'doctor',
    summary: 'Say what is missing for seeing windows, and how to fix it',
    usage: [''],
    flags: {},
    output: 'envelope',
    schema: 'doctor',
    mcp: true,
    load: printingJson('doctor', summariseDoctor),
  },
];
