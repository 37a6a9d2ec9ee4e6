/** Set for a Seer that is to run command lines from its standard input, each a JSON list on a line. */
export const WORKER_VARIABLE = 'SEER_WORKER';

/** One line of JSON for each command. */
export interface WorkerReply {
  exitCode: number;
  stdout: string;
  /** It has grown large, and is to be replaced. */
  isSpent: boolean;
}
