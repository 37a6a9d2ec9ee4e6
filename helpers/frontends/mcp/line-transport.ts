import type { Readable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import { isRecord } from '../../base/input.ts';
import { formatBytes, LIMITS } from '../../base/limits.ts';
import { printableJson } from '../../base/words.ts';
import { RESERVED, statelessFault } from './revisions.ts';

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const NEWLINE = 0x0a;

type Reply = object | undefined;

interface Waiting {
  clientId: unknown;
  settle(reply: Reply): void;
}

/**
 * JSON-RPC, one message a line. The SDK's stdio transport leaves a bad line unanswered, has no batches (which
 * protocol 2025-03-26 requires) and cannot tell when every request has its reply. Requests are renumbered from 1
 * on the way in, because the SDK cannot cancel one whose ID is 0.
 */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #schema: typeof JSONRPCMessageSchema;
  readonly #print: (line: string) => void;
  readonly #waiting: Map<unknown, Waiting> = new Map();
  readonly #answering: Set<Promise<void>> = new Set();
  #lastId = 0;

  constructor(schema: typeof JSONRPCMessageSchema, print: (line: string) => void) {
    this.#schema = schema;
    this.#print = print;
  }

  async start(): Promise<void> {}

  /** Resolves when the input ends; some replies may still be due. */
  async read(input: Readable): Promise<void> {
    for await (const line of linesOf(input, LIMITS.jsonBytes)) {
      if (line?.trim() === '') continue;
      const answering: Promise<void> = this.#answerLine(line).then((reply) => {
        if (reply) this.#print(printableJson(reply));
        this.#answering.delete(answering);
      });
      this.#answering.add(answering);
    }
  }

  async allAnswered(): Promise<void> {
    await Promise.all(this.#answering);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) this.#print(printableJson(message));
    else this.#settle(message.id, message);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  async #answerLine(line: string | null): Promise<Reply> {
    if (line === null)
      return failure(null, INVALID_REQUEST, `a message may be ${formatBytes(LIMITS.jsonBytes)} at most`);
    let parsed: unknown;
    try {
      parsed = JSON.parse(line.trim());
    } catch {
      return failure(null, PARSE_ERROR, 'that line is not JSON; send one JSON-RPC message a line');
    }
    if (!Array.isArray(parsed) || parsed.length === 0) return this.#answer(parsed);
    const replies = (await Promise.all(parsed.map((each) => this.#answer(each)))).filter(Boolean);
    return replies.length > 0 ? replies : undefined;
  }

  async #answer(value: unknown): Promise<Reply> {
    const { data: message } = this.#schema.safeParse(value);
    if (!message) {
      const id = isRecord(value) && ['string', 'number'].includes(typeof value.id) ? value.id : null;
      return failure(id, INVALID_REQUEST, 'that is not a JSON-RPC 2.0 message');
    }
    if ('method' in message && 'id' in message) {
      if (message.method === 'subscriptions/listen' && !statelessFault(message.params))
        return this.#decline(message.id);
      const id = ++this.#lastId;
      return new Promise((settle) => {
        this.#waiting.set(id, { clientId: message.id, settle });
        this.onmessage?.({ ...message, id });
      });
    }
    if ('method' in message && message.method === 'notifications/cancelled') this.#cancel(message.params?.requestId);
    else this.onmessage?.(message);
    return undefined;
  }

  /** No list ever changes, so a subscription is granted nothing and ends at once. It is known by the client's own ID. */
  #decline(id: unknown): Reply {
    const _meta = { [`${RESERVED}subscriptionId`]: id };
    const method = 'notifications/subscriptions/acknowledged';
    this.#print(printableJson({ jsonrpc: '2.0', method, params: { _meta, notifications: {} } }));
    return { jsonrpc: '2.0', id, result: { resultType: 'complete', _meta } };
  }

  #cancel(clientId: unknown): void {
    for (const [requestId, waiting] of this.#waiting) {
      if (waiting.clientId !== clientId) continue;
      this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
      this.#settle(requestId, undefined);
    }
  }

  #settle(id: unknown, reply: Reply): void {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    waiting?.settle(reply && { ...reply, id: waiting.clientId });
  }
}

function failure(id: unknown, code: number, message: string): Reply {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** A line over the limit is not kept, and comes out as null. */
async function* linesOf(input: Readable, maxBytes: number): AsyncGenerator<string | null> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  const add = (piece: Buffer): void => {
    bytes += piece.length;
    if (bytes <= maxBytes) pieces.push(piece);
  };
  const take = (): string | null => {
    const line = bytes <= maxBytes ? Buffer.concat(pieces).toString() : null;
    [pieces, bytes] = [[], 0];
    return line;
  };
  for await (let chunk of input as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      add(chunk.subarray(0, end));
      yield take();
      chunk = chunk.subarray(end + 1);
    }
    add(chunk);
  }
  yield take();
}
