import type { ChildProcess } from 'node:child_process';
import { type Exit, lastLines, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { leaveLastWill } from '../processes/watchdog.ts';

/** What came of a request: the line that answered it, or how osascript ended without one. */
export type Reply = { line: string } | { ending: string };

/** Frameworks may log to stdout too, even in the middle of a line. */
const ANSWER = /\{"(?:facts|thrown|stale)":.*/;
const KEPT_STDERR_CHARACTERS = 4000;
/** An idle osascript ends with its input. One that is busy gets time to let go of the mouse button first. */
const LAST_WILL = 'for _ in 1 2 3 4 5 6 7 8 9 10; do sleep 0.2; kill -0 "$1" || exit; done; kill -s KILL "$1"';

/** One osascript, which answers a line with a line. It never keeps Node running, and never outlives it for long. */
export class Server {
  readonly startMs: number = Date.now();
  private readonly ended: Promise<void>;
  /** It takes no further request. */
  isEnding: boolean = false;
  requests: number = 0;
  answeredCharacters: number = 0;
  private readonly child: Promise<ChildProcess>;
  private onReply: ((reply: Reply) => void) | undefined;
  private ending: Reply | undefined;
  private stderr: string = '';

  constructor(session: Session, args: string[], installHint: string) {
    // In a group of its own, since Ctrl-C between a press and its release would leave the button down.
    const options = { stdio: 'pipe', detached: true, installHint } as const;
    const started = startProgram({ ...session, cwd: '/' }, 'osascript', args, options);
    this.child = started.then(({ child }) => this.listenTo(child));
    this.ended = started
      .then(async ({ child, exited }) => {
        const drained = new Promise((done) => child.once('close', done));
        const will = leaveLastWill(session, LAST_WILL, [String(child.pid)]);
        will.catch(() => child.kill('SIGKILL'));
        const exit = await exited;
        this.isEnding = true;
        await drained;
        this.noteEnd(exit);
        void (await will).revoke();
      })
      // Whoever asks is told why it did not start.
      .catch(() => {
        this.isEnding = true;
      });
    this.child.catch(() => {});
  }

  /** One at a time. */
  async ask(line: string): Promise<Reply> {
    this.requests++;
    this.stderr = '';
    const child = await this.child;
    return (
      this.ending ??
      new Promise((resolve) => {
        this.onReply = resolve;
        child.stdin!.write(`${line}\n`);
      })
    );
  }

  /** Lets it finish what it is doing, and kills it if it has not by then. */
  async end(withinMs: number): Promise<void> {
    this.isEnding = true;
    const child = await this.child.catch(() => undefined);
    // As it repeats, it keeps Node running until osascript has gone.
    const timer = setInterval(() => child?.kill('SIGKILL'), withinMs);
    child?.stdin?.end();
    await this.ended;
    clearInterval(timer);
  }

  private listenTo(child: ChildProcess): ChildProcess {
    let pending = '';
    child.stdin!.on('error', () => {});
    child.stderr!.setEncoding('utf8').on('data', (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR_CHARACTERS);
    });
    child.stdout!.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop()!;
      for (const line of lines.flatMap((each) => ANSWER.exec(each) ?? [])) {
        this.answeredCharacters += line.length;
        this.onReply?.({ line });
      }
    });
    for (const handle of [child, ...child.stdio]) (handle as { unref?(): void }).unref?.();
    return child;
  }

  private noteEnd({ exitCode, signal }: Exit): void {
    this.ending = { ending: lastLines(this.stderr) || `it ended with ${signal ?? `exit code ${exitCode}`}` };
    this.onReply?.(this.ending);
  }
}
