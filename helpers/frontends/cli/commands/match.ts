import type { Command } from '../../terminal/command.ts';
import { briefOfMatch } from '../../terminal/match-brief.ts';
import { printingJson } from '../adapters.ts';
import { LAUNCH_FLAGS, STEP_FLAG, WINDOW_CHOICE_FLAGS } from './shared-flags.ts';

export const MATCH_COMMANDS: Command[] = [
  {
    name: 'match',
    summary: 'Say how an app differs from its mock-up: a PNG, JPEG, WebP or .excalidraw file',
    usage: ['MOCKUP (--app APP | --window-id ID) [flags]', 'MOCKUP [flags] -- COMMAND…'],
    flags: {
      ...WINDOW_CHOICE_FLAGS,
      ...LAUNCH_FLAGS,
      step: STEP_FLAG,
      tolerance: { value: 'POINTS', help: 'how far a gap or a size may be off (default 4)', mcp: true },
      scale: { value: 'N', help: "the picture's pixels for each point (default: worked out)", mcp: true },
      frame: { value: 'NAME|N', help: 'the screen to match, in a wireframe that has several', mcp: true },
      'ignore-rect': {
        value: 'X,Y,W,H',
        help: "leave out what is in this part of the app's picture, in pixels",
        repeatable: true,
        field: 'ignore_rects',
        mcp: true,
      },
      lang: { value: 'LANGUAGES', help: 'for OCR, such as ru or en,de (default English)', repeatable: true, mcp: true },
      timeout: { value: 'SECONDS', help: 'for each step (default 5; with a command, 30)', mcp: true },
    },
    operands: { MOCKUP: 'mockup' },
    takesProgram: true,
    output: 'envelope',
    schema: 'match',
    mcp: true,
    load: printingJson('match', (result) => briefOfMatch(result, '.')),
  },
];
