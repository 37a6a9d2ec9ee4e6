import type { Command, Program } from './command.ts';

export function programHelp(program: Program): string {
  const { commands } = program;
  const rows = columns(commands.map(({ name, summary }) => [name, summary]));
  return [
    `${program.name}: ${program.summary}`,
    '',
    `usage: ${program.name} COMMAND [flags]`,
    ...commands.flatMap(({ job }, index) => [
      ...(index === 0 || job !== commands[index - 1]!.job ? ['', ...(job ? [job] : [])] : []),
      rows[index]!,
    ]),
    '',
    `Run "${program.name} COMMAND --help" for a command's flags.`,
  ].join('\n');
}

export function commandHelp(program: Program, command: Command): string {
  const flags = flagRows(command);
  return [
    command.summary,
    '',
    ...usageLines(program, command).map((line, index) => `${index === 0 ? 'usage:' : '      '} ${line}`),
    ...(flags.length > 0 ? ['', ...columns(flags)] : []),
    ...(command.output === 'envelope'
      ? ['', 'Prints one JSON object. Exit: 0 pass, 1 fail, 2 error, 3 needs a baseline.']
      : []),
  ].join('\n');
}

export function usageLines(program: Program, command: Command): string[] {
  return command.usage.map((form) => `${program.name} ${command.name} ${form}`.trim());
}

export function flagRows(command: Command): [string, string][] {
  return Object.entries(command.flags).map(([name, flag]) => [
    `--${name}${flag.value ? ` ${flag.value}` : ''}`,
    `${flag.help}${flag.repeatable ? ' (repeatable)' : ''}`,
  ]);
}

export function columns(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}
