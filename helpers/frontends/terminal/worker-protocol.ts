/** Set for a Seer that is to run command lines from its standard input, each a JSON list on a line. */
export const WORKER_VARIABLE = 'SEER_WORKER';

/** The first line of JSON for each command. The second is a list of its pictures, ready for a model. */
export interface WorkerReply {
  exitCode: number;
  stdout: string;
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
