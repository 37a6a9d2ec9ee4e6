import type { Command, Program } from '../terminal/command.ts';
import { AGENT_COMMANDS } from './commands/agents.ts';
import { CAPTURE_COMMANDS } from './commands/capture.ts';
import { DIFF_COMMANDS } from './commands/diff.ts';
import { EVIDENCE_COMMANDS } from './commands/evidence.ts';
import { EXPLORE_COMMANDS } from './commands/explore.ts';
import { LOOK_COMMANDS } from './commands/look.ts';
import { MACHINE_COMMANDS } from './commands/machine.ts';
import { MATCH_COMMANDS } from './commands/match.ts';
import { MEDIA_COMMANDS } from './commands/media.ts';
import { QUERY_COMMANDS } from './commands/query.ts';
import { SEEN_COMMANDS } from './commands/seen.ts';
import { SELFTEST_COMMANDS } from './commands/selftest.ts';
import { BRIEF_FLAG } from './commands/shared-flags.ts';
import { SUITE_COMMANDS } from './commands/suite.ts';
import { VERIFY_COMMANDS } from './commands/verify.ts';
import { WIREFRAME_COMMANDS } from './commands/wireframe.ts';

/** The commands by the job that they are for, in the order of the help. */
const JOBS: Record<string, string> = {
  'Cover a whole app': 'explore diff',
  'See and use a screen': 'look act audit match windows inspect assert wait type-into-app',
  'Keep baselines': 'check approve suite init merge report verify compare clean',
  'Capture, record and draw':
    'capture annotate mockup record-screen record-window extract-frames summarize-video excalidraw-from-text',
  'Set up': 'setup mcp run doctor selftest diagnostics completions',
  "Seer 0.9's names": 'capture-window loop-compare wait-stable',
};

const ALL: Command[] = [
  ...[
    LOOK_COMMANDS,
    MATCH_COMMANDS,
    EXPLORE_COMMANDS,
    VERIFY_COMMANDS,
    CAPTURE_COMMANDS,
    QUERY_COMMANDS,
    SUITE_COMMANDS,
  ],
  ...[
    DIFF_COMMANDS,
    EVIDENCE_COMMANDS,
    MEDIA_COMMANDS,
    WIREFRAME_COMMANDS,
    AGENT_COMMANDS,
    MACHINE_COMMANDS,
    SELFTEST_COMMANDS,
  ],
].flat();

/** Dispatch, help, completions, the MCP allow-list and docs/commands.md all come from these two tables. */
export const SEER: Program = {
  name: 'seer',
  summary: 'see what a desktop app really shows, and what changed',
  commands: Object.entries(JOBS).flatMap(([job, names]) =>
    names.split(' ').map((name) => {
      const command = ALL.find((known) => known.name === name)!;
      return {
        ...command,
        job,
        flags: { ...command.flags, ...(command.output === 'envelope' && { brief: BRIEF_FLAG }) },
      };
    }),
  ),
};

export const SEEN: Program = {
  name: 'seen',
  summary: 'screen captures and their text, from a local service',
  commands: SEEN_COMMANDS,
};

export function findCommand(program: Program, words: readonly string[]): { command: Command; rest: string[] } | null {
  for (const command of program.commands) {
    const name = command.name.split(' ');
    if (name.every((word, index) => words[index] === word)) return { command, rest: words.slice(name.length) };
  }
  return null;
}
