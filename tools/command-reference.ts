import { offeredProgram, withInput } from '../helpers/frontends/mcp/policy.ts';
import type { Command, Program } from '../helpers/frontends/terminal/command.ts';
import { flagRows, usageLines } from '../helpers/frontends/terminal/help.ts';

const INTRODUCTION = `<!-- Written by "make generate" from helpers/frontends/cli/commands. -->

# Commands

Every command takes \`--help\`. A flag's value follows a space or \`=\`. Messages for people go to stderr.

| Output | Stdout | Exit codes |
| --- | --- | --- |
| JSON | one object, on errors too | 0 pass, 1 fail, 2 error, 3 needs a baseline |
| text | paths or lines, for pipes | 0 on success; failures are given with each command |

"MCP" marks what an agent may run through [\`seer mcp\`](agents.md).

## Tab completion

| Shell | Add this line | To |
| --- | --- | --- |
| bash | \`eval "$(seer completions bash)"\` | \`~/.bashrc\` (macOS: \`~/.bash_profile\`) |
| zsh | \`eval "$(seer completions zsh)"\` | \`~/.zshrc\`, after \`compinit\` |
| fish | \`seer completions fish \\| source\` | \`~/.config/fish/config.fish\` |

It covers \`seer\`, \`seen\` and the commands that are also installed under their own names.`;

export function commandReference(programs: Program[]): string {
  return `${[INTRODUCTION, ...programs.flatMap(programSections)].join('\n\n')}\n`;
}

function programSections(program: Program): string[] {
  const offered = new Map(offeredProgram(withInput(program, true)).commands.map((command) => [command.name, command]));
  const index = program.commands.map(({ name, summary, output }) => [
    `[\`${name}\`](#${program.name}-${name.replaceAll(' ', '-')})`,
    prose(summary),
    `${output === 'envelope' ? 'JSON' : 'text'}${offered.has(name) ? ', MCP' : ''}`,
  ]);
  return [
    `## ${program.name}`,
    table(['Command', 'What it does', 'Output'], index),
    ...program.commands.flatMap((command) => commandSections(program, command, offered.get(command.name))),
  ];
}

function commandSections(program: Program, command: Command, offered: Command | undefined): string[] {
  const flags = flagRows(command).map(([flag, help]) => [`\`${flag}\``, prose(help)]);
  const { usage = 1, failure = 1, others } = command.exitCodes ?? {};
  const withheld = Object.keys(command.flags).filter((name) => offered && !(name in offered.flags));
  const notAllowed = [...withheld.map((name) => `\`--${name}\``), ...(offered?.takesProgram ? ['`-- COMMAND`'] : [])];
  const needsInput =
    command.mcp === 'input'
      ? ['the whole command']
      : Object.keys(command.flags).flatMap((name) =>
          offered && command.flags[name]!.mcp === 'input' ? `\`--${name}\`` : [],
        );
  const notes = [
    command.schema && `JSON: [${command.schema}.schema.json](../schemas/${command.schema}.schema.json).`,
    command.output === 'plain' && `Bad usage exits ${usage}, a failure ${failure}${others ? `, but ${others}` : ''}.`,
    needsInput.length > 0 && `Over MCP, only with \`--allow-input\`: ${needsInput.join(', ')}.`,
    notAllowed.length > 0 && `Not over MCP: ${notAllowed.join(', ')}.`,
  ];
  return [
    `### ${program.name} ${command.name}`,
    `${prose(command.summary)}.`,
    ['```text', ...usageLines(program, command), '```'].join('\n'),
    flags.length > 0 ? table(['Flag', 'Meaning'], flags) : '',
    notes.filter(Boolean).join(' '),
  ].filter(Boolean);
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

function prose(text: string): string {
  return text.replace(/[\\*_<[`]/g, '\\$&');
}
