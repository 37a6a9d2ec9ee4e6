import type { Command } from '../../terminal/command.ts';
import { briefOfExploring } from '../../terminal/explore-brief.ts';
import { adapt } from '../adapters.ts';
import { KEYBOARD_FLAG, LAUNCH_FLAGS, RULE_FLAGS, SANDBOX_FLAGS } from './shared-flags.ts';

// It is not offered over MCP, which never starts a program.
export const EXPLORE_COMMANDS: Command[] = [
  {
    name: 'explore',
    summary: 'Find every screen of an app in the sandbox, audit each, and keep them as a suite',
    usage: ['[flags] -- COMMAND…', '--suite FILE [flags]'],
    flags: {
      html: { value: 'FILE', help: 'write a map of the screens', writes: true },
      suite: { value: 'FILE', help: 'add a check to this suite file for each screen that it lacks', writes: true },
      step: { value: 'STEP', help: 'do this first on every start, such as a login', repeatable: true, field: 'steps' },
      'max-time': { value: 'SECONDS', help: 'stop looking for screens after this (default 300)' },
      depth: { value: 'N', help: 'go at most this many steps in (default 8)' },
      avoid: { value: 'SELECTOR', help: 'never press this', repeatable: true },
      keyboard: { ...KEYBOARD_FLAG, mcp: false },
      'text-scale': { value: 'N', help: "enlarge the app's text by this factor, such as 1.5" },
      ignore: { ...RULE_FLAGS.ignore, mcp: false },
      jobs: { value: 'N', help: 'copies of the app at once (default: by the cores; one on macOS)' },
      'no-sandbox': { help: 'run the app as you, and open only menus, tabs, pages and items that end in "…"' },
      'allow-network': { help: 'let the app use the network' },
      'allow-read': { ...SANDBOX_FLAGS['allow-read'], help: 'let the app read this too' },
      'allow-write': { ...SANDBOX_FLAGS['allow-write'], help: 'let the app change this' },
      home: { ...SANDBOX_FLAGS.home, help: "copy this folder into the app's home" },
      files: SANDBOX_FLAGS.files,
      clock: { value: 'TIME', help: 'stop the app\'s clock at this time, or "real" (default 2030-01-15T10:00)' },
      'window-size': { ...LAUNCH_FLAGS['window-size']!, mcp: false },
      timeout: { value: 'SECONDS', help: 'for the app to start, and for each --step (default 30)' },
    },
    takesProgram: true,
    output: 'envelope',
    schema: 'explore',
    handlesSignals: true,
    load: adapt('explore', (result, _request, { cwd }) => ({ result, summary: briefOfExploring(result, cwd) })),
  },
];
