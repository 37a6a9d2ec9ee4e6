import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { shellCommand } from '../helpers/base/shell.ts';
import type { OpenSeer } from '../helpers/frontends/api/types.ts';
import { median, type Timed } from './measure.ts';

/** One call, which throws unless it did its work. Rounds count from 0, with those that warm it up. */
export type Call = (round: number) => unknown;

/** Median time of each. They take turns, so that a busy moment hits them all alike. The first rounds only warm them up. */
export async function medianCallMs<K extends string>(
  calls: Record<K, Call>,
  rounds: number = 9,
  warmUps: number = 2,
): Promise<Record<K, number>> {
  const entries = Object.entries<Call>(calls).map(([name, call]) => ({ name, call, times: [] as number[] }));
  for (let round = 0; round < warmUps + rounds; round++)
    for (const { call, times } of entries) {
      const startMs = performance.now();
      await call(round);
      if (round >= warmUps) times.push(performance.now() - startMs);
    }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<K, number>;
}

export interface Served {
  call(name: string, input: Record<string, unknown>): Promise<void>;
  close(): Promise<void>;
}

/** An MCP server on stdio, through the official client. */
export async function serve(command: string[], cwd: string, env: NodeJS.ProcessEnv = process.env): Promise<Served> {
  const client = new Client({ name: 'bench', version: '1' });
  const { NODE_EXTRA_CA_CERTS: _, ...variables } = env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: command[0]!, args: command.slice(1), cwd, env: variables }));
  return {
    async call(name, input) {
      const reply = await client.callTool({ name, arguments: input });
      if (reply.isError) throw new Error(`${name} failed: ${JSON.stringify(reply.content).slice(0, 2000)}`);
    },
    close: () => client.close(),
  };
}

/** Runs programs from a shell that stays. To start one from this large process would slow both it and the next call here. */
export function openShell(cwd: string): { run(timed: Timed): Promise<void>; close(): void } {
  const shell = spawn('sh', { cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: shell.stdout })[Symbol.asyncIterator]();
  return {
    async run({ command, exitCode = 0 }) {
      shell.stdin.write(`${shellCommand(command)} >/dev/null 2>&1; echo $?\n`);
      const { value } = await lines.next();
      if (Number(value) !== exitCode) throw new Error(`${command.join(' ')} exited with ${value}`);
    },
    close: () => void shell.stdin.end(),
  };
}

export function serveSeer(cwd: string): Promise<Served> {
  return serve([launcherPath(), 'mcp', '--here', '--brief', '--allow-input'], cwd);
}

/** The API as it is shipped. */
export async function openBuiltSeer(cwd: string): ReturnType<OpenSeer> {
  const { openSeer }: { openSeer: OpenSeer } = await import(packagePath('dist/api.js'));
  return openSeer({ cwd });
}
