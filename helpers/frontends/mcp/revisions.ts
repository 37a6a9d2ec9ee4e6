import { isRecord } from '../../base/input.ts';

/** What `initialize` answers when the client's revision is not one of ours. */
const USUAL_REVISION = '2025-06-18';
/** In these, client and server agree once, in `initialize`. */
const HANDSHAKE_REVISIONS: string[] = ['2025-11-25', USUAL_REVISION, '2025-03-26', '2024-11-05'];
/** In these there is no handshake, and each request names its revision. */
export const STATELESS_REVISIONS: string[] = ['2026-07-28'];

/** Starts the keys of `_meta` that the protocol keeps for itself. */
export const RESERVED = 'io.modelcontextprotocol/';

const INVALID_PARAMS = -32602;
const UNSUPPORTED_REVISION = -32022;

export interface RpcError {
  code: number;
  message: string;
  data?: object;
}

type Params = { _meta?: Record<string, unknown> } | undefined;

export function agreeOn(asked: unknown): string {
  return HANDSHAKE_REVISIONS.find((known) => known === asked) ?? USUAL_REVISION;
}

export function isStateless(method: string, params: Params): boolean {
  if (method === 'initialize') return false;
  return method === 'server/discover' || params?._meta?.[`${RESERVED}protocolVersion`] !== undefined;
}

/** Why a stateless request cannot be served, if it cannot. */
export function statelessFault(params: Params): RpcError | undefined {
  const requested = params?._meta?.[`${RESERVED}protocolVersion`];
  const lacks = (key: string): RpcError => ({ code: INVALID_PARAMS, message: `_meta needs ${RESERVED}${key}` });
  if (typeof requested !== 'string') return lacks('protocolVersion');
  if (!STATELESS_REVISIONS.includes(requested)) {
    const data = { supported: STATELESS_REVISIONS, requested };
    return { code: UNSUPPORTED_REVISION, message: 'that protocol version is not supported', data };
  }
  return isRecord(params?._meta?.[`${RESERVED}clientCapabilities`]) ? undefined : lacks('clientCapabilities');
}
