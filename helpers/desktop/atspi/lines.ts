import type { Keepable } from '../../base/keeper.ts';
import { borrow } from '../../base/keeper.ts';
import { abortable } from '../../base/time.ts';
import type { BusHints, Line, Reference } from './bus.ts';
import { connect, connectToAccessibilityBus, dispensable } from './bus.ts';

/** Many windows' worth. Objects come and go, so the memory starts afresh beyond this. */
const MAX_REMEMBERED = 50_000;

/** The connections to an accessibility bus and to its apps, and what they have said that cannot change. */
export class Lines implements Keepable {
  readonly lifetime: AbortSignal;
  readonly bus: Promise<Line>;
  private readonly ending: AbortController = new AbortController();
  private readonly open: Set<Line> = new Set();
  private readonly direct: Map<string, Line | undefined> = new Map();
  private readonly facts: Map<string, unknown> = new Map();

  constructor(hints: BusHints) {
    this.lifetime = this.ending.signal;
    this.bus = connectToAccessibilityBus(hints, this.lifetime).then((line) => this.open.add(line) && line);
  }

  /** A bus never gives a name twice, so one in the key stands for one run of one app. */
  async remembered<T>(key: string, ask: () => Promise<T>): Promise<T> {
    if (this.facts.has(key)) return this.facts.get(key) as T;
    const answer = await ask();
    if (this.facts.size >= MAX_REMEMBERED) this.facts.clear();
    this.facts.set(key, answer);
    return answer;
  }

  /** Undefined if the app's own socket is out of reach, as it is in a sandbox or under another user. */
  async lineTo(root: Reference, askAddress: () => Promise<string | undefined>): Promise<Line | undefined> {
    if (this.direct.has(root[0])) return this.direct.get(root[0]);
    const address = await askAddress();
    const dial = async (): Promise<Line> => {
      const line = connect(address ?? '', this.lifetime, true);
      await line.call(root, 'Accessible.GetRole');
      this.open.add(line);
      return line;
    };
    return this.direct.set(root[0], await dispensable(dial())).get(root[0]);
  }

  async resume(): Promise<boolean> {
    for (const line of this.open) line.hold(true);
    return [...this.open].every((line) => line.isOpen());
  }

  rest(): void {
    for (const line of this.open) line.hold(false);
  }

  close(): void {
    this.ending.abort();
  }
}

/** Work that fails may leave questions unanswered, so its lines are not used again. */
export async function withBus<T>(
  hints: BusHints,
  signal: AbortSignal | undefined,
  work: (bus: Line, lines: Lines) => Promise<T>,
): Promise<T> {
  const { thing: lines, giveBack } = await borrow(hints.lines, String(hints.advertised), () => new Lines(hints));
  let isSound = false;
  try {
    const result = await abortable(
      lines.bus.then((bus) => work(bus, lines)),
      signal,
    );
    isSound = true;
    return result;
  } finally {
    await giveBack(isSound);
  }
}
