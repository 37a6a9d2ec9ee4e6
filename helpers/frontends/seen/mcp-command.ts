import { toSeerError, usageError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { joinLines, quoted } from '../../base/words.ts';
import { type CallToolResult, serveTools } from '../mcp/serve.ts';
import type { Outcome } from '../terminal/command.ts';
import { TOOLS } from './mcp-tools.ts';

export async function run(session: Session): Promise<Outcome> {
  await serveTools(session, { name: 'seen', tools: TOOLS.map(({ run: _, ...tool }) => tool), call });
  return { lines: [] };
}

async function call(session: Session, name: string, input: Record<string, unknown>): Promise<CallToolResult> {
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool)
      throw usageError(`unknown tool ${quoted(name)}; the tools are ${TOOLS.map((each) => each.name).join(', ')}`);
    // Some clients send null for each argument that the model left out.
    const given = Object.entries(input).filter(([, value]) => value !== null);
    const known = Object.keys(tool.inputSchema.properties ?? {});
    // Ignoring a misspelt "target" would hand the model every display.
    const [stray] = given.find(([key]) => !known.includes(key)) ?? [];
    if (stray !== undefined)
      throw usageError(`unknown argument ${quoted(stray)}; ${name} takes ${known.join(', ') || 'none'}`);
    return { content: await tool.run(Object.fromEntries(given), session) };
  } catch (thrown) {
    const { message, code, extras } = toSeerError(thrown);
    // The advice for the service's own errors names commands; their messages say enough to an agent with tools.
    const advice = code === 'service_failed' ? undefined : extras.nextAction;
    return { isError: true, content: [{ type: 'text', text: joinLines([message, advice]) }] };
  }
}
