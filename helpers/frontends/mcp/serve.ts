import type { CallToolResult, JSONRPCRequest, Result, Tool } from '@modelcontextprotocol/sdk/types.js';
import { seerVersion } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { runCleanups } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { printOut } from '../terminal/streams.ts';
import { LineTransport } from './line-transport.ts';
import { agreeOn, isStateless, RESERVED, STATELESS_REVISIONS, statelessFault } from './revisions.ts';

export type { CallToolResult, Tool };

/** Lets `printf '…' | seer mcp` get its answers, without outliving a client for long. */
const LAST_REPLIES_MS = 15_000;

/** The tools depend on this server's flags and version, and asking again costs nothing. */
const NOT_CACHED = { ttlMs: 0, cacheScope: 'private' };

export interface ToolServer {
  name: string;
  instructions?: string;
  tools: Tool[];
  /** Gets unknown names and unchecked input too. The session's signal aborts when the client cancels or leaves. */
  call(session: Session, name: string, input: Record<string, unknown>): Promise<CallToolResult>;
}

/** Serves MCP on stdio until stdin closes. Nothing else may print to stdout meanwhile. */
export async function serveTools(session: Session, { name, instructions, tools, call }: ToolServer): Promise<void> {
  const [{ Server }, types] = await Promise.all([
    import('@modelcontextprotocol/sdk/server/index.js'),
    import('@modelcontextprotocol/sdk/types.js'),
  ]);
  const serverInfo = { name, version: seerVersion() };
  const capabilities = { tools: {} };
  const server = new Server(serverInfo, { capabilities });
  const answer = async (request: JSONRPCRequest, stateless: boolean, signal: AbortSignal): Promise<Result> => {
    const { method, params } = request;
    if (method === 'tools/list') return { tools, ...(stateless && NOT_CACHED) };
    if (method === 'tools/call') {
      const { data: asked } = types.CallToolRequestParamsSchema.safeParse(params);
      if (!asked)
        throw new types.McpError(types.ErrorCode.InvalidParams, 'give a name, and any arguments as an object');
      return call({ ...session, signal }, asked.name, asked.arguments ?? {});
    }
    if (method === 'server/discover')
      return { supportedVersions: STATELESS_REVISIONS, capabilities, instructions, ...NOT_CACHED };
    if (method === 'initialize')
      return { protocolVersion: agreeOn(params?.protocolVersion), capabilities, serverInfo, instructions };
    if (method === 'ping' && !stateless) return {};
    throw new types.McpError(types.ErrorCode.MethodNotFound, `no method ${method}`);
  };
  // The SDK's own handlers know no stateless revision, refuse a handshake with no version, and accept untested ones.
  for (const method of ['initialize', 'ping']) server.removeRequestHandler(method);
  server.fallbackRequestHandler = async (request, { signal }) => {
    if (!isStateless(request.method, request.params)) return answer(request, false, signal);
    const fault = statelessFault(request.params);
    if (fault) throw new types.McpError(fault.code, fault.message, fault.data);
    const result = await answer(request, true, signal);
    return { ...result, resultType: 'complete', _meta: { [`${RESERVED}serverInfo`]: serverInfo } };
  };

  const transport = new LineTransport(types.JSONRPCMessageSchema, printOut);
  await server.connect(transport);
  await transport.read(process.stdin);
  await Promise.race([transport.allAnswered(), sleep(LAST_REPLIES_MS)]);
  await server.close();
  await runCleanups(session);
}
