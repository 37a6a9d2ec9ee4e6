import type { Command } from '../../terminal/command.ts';
import { briefOfDiff } from '../../terminal/diff-brief.ts';
import { adapt } from '../adapters.ts';
import { LAUNCH_FLAGS, SANDBOX_FLAGS, STEP_FLAG } from './shared-flags.ts';
import { COMPARE_FLAGS } from './verify.ts';

// It is not offered over MCP, which never starts a program: it runs the app, and whatever --prepare says.
export const DIFF_COMMANDS: Command[] = [
  {
    name: 'diff',
    summary: 'Say what a branch changed on screen, by running it beside its base',
    usage: ['REF [flags]', 'REF [flags] -- COMMAND…', '--base-dir DIR [flags]'],
    flags: {
      'base-dir': { value: 'DIR', help: 'compare with this ready folder, in place of REF' },
      prepare: { value: 'COMMAND', help: 'build each side with this line for /bin/sh' },
      copy: { value: 'PATH', help: 'give both sides this ignored file or folder', repeatable: true },
      fresh: { help: 'forget the builds and pictures of earlier calls' },
      suite: { value: 'FILE', help: 'take the screens from this file (default with no command: seer.suite.json)' },
      only: {
        value: 'PATTERN',
        help: 'only names that contain this, or fit this wildcard or /regex/',
        repeatable: true,
      },
      explore: { help: 'also compare every screen that exploring finds on either side' },
      'max-time': { value: 'SECONDS', help: 'with --explore, stop looking on each side after this (default 300)' },
      depth: { value: 'N', help: 'with --explore, go at most this many steps in' },
      avoid: { value: 'SELECTOR', help: 'with --explore, never press this', repeatable: true },
      'no-sandbox': { help: 'with --explore, run the app as you, and press only what is safe' },
      markdown: {
        value: 'FILE',
        help: "write a pull request's comment, with its pictures in a folder beside it",
        writes: true,
      },
      'picture-url': { value: 'URL', help: 'with --markdown, where that folder will be published' },
      html: { value: 'FILE', help: 'write the review page', writes: true },
      step: { ...STEP_FLAG, help: 'do this first on every start' },
      title: { value: 'TEXT', help: 'only a window whose title contains this' },
      'wait-text': { value: 'TEXT', help: 'wait until the window says this' },
      ...SANDBOX_FLAGS,
      clock: { value: 'TIME', help: 'stop the app\'s clock at this time, or "real" (default 2030-01-15T10:00)' },
      'window-size': LAUNCH_FLAGS['window-size']!,
      'ignore-rect': COMPARE_FLAGS['ignore-rect']!,
      'ignore-element': COMPARE_FLAGS['ignore-element']!,
      timeout: { value: 'SECONDS', help: 'for the app to start and settle, and for each step (default 30)' },
      jobs: { value: 'N', help: 'screens at once (default: one a core; one on macOS)' },
    },
    operands: { REF: 'ref' },
    takesProgram: true,
    output: 'envelope',
    schema: 'diff',
    load: adapt('diff', (result, _request, { cwd }) => ({ result, summary: briefOfDiff(result, cwd) })),
  },
];
