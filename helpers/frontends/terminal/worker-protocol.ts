import type { ContentBlock } from '@modelcontextprotocol/sdk/types.js';

/** Set for a Seer that is to run command lines from its standard input, each a JSON list on a line. */
export const WORKER_VARIABLE = 'SEER_WORKER';

/** One line of JSON for each command. */
export interface WorkerReply {
  exitCode: number;
  stdout: string;
  /** What the result is about, ready for a model. */
  pictures?: ContentBlock[];
  /** It has grown large, and is to be replaced. */
  isSpent: boolean;
}

/** Undefined for what is not JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
