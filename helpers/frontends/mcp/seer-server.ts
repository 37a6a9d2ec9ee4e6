import { existsSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { errorEnvelope } from '../../base/envelope.ts';
import { hasCode, SeerError, usageError } from '../../base/errors.ts';
import { Keeper } from '../../base/keeper.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { printableJson, quoted } from '../../base/words.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Context, Outcome, Program } from '../terminal/command.ts';
import { BaselineGuard } from './baseline-guard.ts';
import { briefReply } from './brief-reply.ts';
import { outputsOf, refuseStrays } from './outputs.ts';
import { admit, offeredCommand, refusal, withInput } from './policy.ts';
import { checkInput, describeTools, helpText, INSTRUCTIONS, isToolName } from './seer-tools.ts';
import { type CallToolResult, serveTools } from './serve.ts';
import { type Answer, runInWorker } from './workers.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;
/** A new worker makes its first calls at the pace of the command line, so one is kept through long pauses. */
const WORKER_IDLE_MS = 15 * 60_000;

interface Server {
  program: Program;
  guard: BaselineGuard;
  workers: Keeper;
  timeoutSeconds: number;
  isBrief: boolean;
}

interface Form {
  isBrief: boolean;
  /** A brief reply's text is the JSON. */
  wantsJson?: boolean;
}

export async function run(session: Session, args: Arguments, context: Context): Promise<Outcome> {
  const timeoutSeconds = args.number('command-timeout', { above: 0 }) ?? DEFAULT_TIMEOUT_SECONDS;
  process.chdir(projectRoot(args));
  const server = {
    program: withInput(context.programs.seer, args.has('allow-input')),
    guard: new BaselineGuard(),
    workers: new Keeper(WORKER_IDLE_MS),
    timeoutSeconds,
    isBrief: args.has('brief'),
  };
  await withCleanup(
    session,
    () => server.workers.close(),
    () =>
      serveTools(
        { ...session, cwd: process.cwd() },
        {
          name: 'seer',
          instructions: INSTRUCTIONS,
          tools: describeTools(server.program, server.isBrief),
          call: (...call) => callTool(server, ...call),
        },
      ),
  );
  return { lines: [] };
}

function projectRoot(args: Arguments): string {
  args.exclusive('project-root', 'here');
  if (args.has('here')) return process.cwd();
  const root = args.required('project-root');
  if (!isAbsolute(root)) throw usageError(`--project-root must be an absolute path; got ${JSON.stringify(root)}`);
  if (!existsSync(root) || !statSync(root).isDirectory()) throw usageError(`--project-root ${root} is not a folder`);
  return root;
}

async function callTool(
  server: Server,
  session: Session,
  name: string,
  input: Record<string, unknown>,
): Promise<CallToolResult> {
  if (!isToolName(name)) {
    return reply(
      { result: errorEnvelope('mcp', new SeerError('mcp_unknown_tool', `there is no tool ${quoted(name)}`)) },
      server,
    );
  }
  const form: Form = { isBrief: server.isBrief };
  try {
    checkInput(name, input);
    if (name === 'seer_run') {
      const words = input.arguments as string[];
      const end = words.includes('--') ? words.indexOf('--') : words.length;
      const full = words.filter((word, index) => index === 0 || index > end || word !== '--brief');
      form.isBrief ||= full.length < words.length;
      form.wantsJson = server.isBrief && words.slice(0, end).includes('--json');
      return reply(await runCommand(server, session, full), form);
    }
    const command = (input.command as string | undefined) ?? '';
    const help = helpText(server.program, command);
    const structured = server.isBrief ? {} : { structuredContent: { command, help } };
    return { content: [{ type: 'text', text: help }], ...structured, isError: false };
  } catch (error) {
    return reply({ result: errorEnvelope(name, error) }, form);
  }
}

async function runCommand(server: Server, session: Session, words: string[]): Promise<Answer> {
  const { program, guard, timeoutSeconds } = server;
  if (words.some((word) => word.includes('\0'))) throw refusal('an argument holds a NUL character');
  const command = offeredCommand(program, words[0]!);
  const operation = command.operation ?? command.name;
  try {
    const args = admit(program, command.name, words.slice(1));
    const outputs = outputsOf(session, command, args);
    refuseStrays(session, outputs);
    await guard.admit(session, command, args, outputs);
  } catch (error) {
    if (hasCode(error, 'mcp_invalid_arguments')) throw error;
    return { result: errorEnvelope(operation, error) };
  }
  return runInWorker(session, server.workers, words, operation, timeoutSeconds);
}

/** Given `structuredContent`, Codex shows its model that alone, and Claude Code drops the text beside the pictures. */
function reply({ result, pictures = [] }: Answer, { isBrief, wantsJson = false }: Form): CallToolResult {
  return {
    content: [
      { type: 'text', text: isBrief ? briefReply(result, process.cwd(), wantsJson) : printableJson(result) },
      ...pictures,
    ],
    ...(!isBrief && { structuredContent: { ...result } }),
    isError: result.status === 'error',
  };
}
