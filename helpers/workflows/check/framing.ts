import type { ElementsFile } from '../../base/contracts/capture.ts';
import { hasCode } from '../../base/errors.ts';
import { sameSize } from '../../base/geometry.ts';
import { poll } from '../../base/time.ts';
import type { DesktopSession, Window, WindowList } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { isFullSized } from '../../desktop/common/target.ts';
import type { Framing } from '../../operations/capture/view.ts';
import { framingBy } from '../../operations/capture/view.ts';
import type { Baseline } from '../../operations/evidence/baselines.ts';
import type { App } from '../../operations/launch/app.ts';

const WATCH_MS = 100;
/** A popup that shows this soon after a step's input is taken to be that step's doing. */
const REACTION_MS = 1500;

/** Decides which of the app's windows a check sees along with the one that it checks. */
export class CheckFraming {
  /** Whether the last frame had a popup or dialog that the baseline cannot speak for. */
  hasExcused: boolean = false;
  private readonly app: App | null;
  private readonly approved: ElementsFile | null;
  /** The baseline dates from before popups and dialogs were stored. */
  private readonly predatesViews: boolean;
  private readonly openedByStep: Map<number, boolean> = new Map();
  private inputAtMs: number = -Infinity;

  private readonly rules: { tooltips: boolean; givesFocus: boolean };
  private focusedId: number | undefined;
  private readonly seenIds: Set<number> = new Set();

  private readonly session: DesktopSession;

  constructor(session: DesktopSession, app: App | null, baseline: Baseline | null, rules: CheckFraming['rules']) {
    this.rules = rules;
    this.app = app;
    this.session = session;
    this.approved = baseline?.elements ?? null;
    this.predatesViews = baseline !== null && this.approved?.layers === undefined;
  }

  /** Everything that is open, with the baseline's dialogs in their approved places. */
  readonly whole: Framing = async (list, window) => {
    const isAlone = list.windows.length + list.popups.length === 1;
    const family = isAlone ? undefined : await this.app?.pids();
    const titles = this.approved?.layers?.flatMap(({ kind, title }) => (kind === 'dialog' ? title : [])) ?? [];
    const turnOf = (overlay: Window): number =>
      isPopup(overlay)
        ? titles.length + 1
        : titles.includes(overlay.title)
          ? titles.indexOf(overlay.title)
          : titles.length;
    const overlays = await framingBy(this.session, { family, smallerWindows: true, tooltips: this.rules.tooltips })(
      list,
      window,
    );
    return overlays.sort((a, b) => turnOf(a) - turnOf(b));
  };

  /** What the baseline can speak for. */
  readonly compared: Framing = async (list, window) => {
    this.notePopups(list);
    const overlays = await this.whole(list, window);
    if (this.rules.givesFocus) await this.focusFront(list, [window, ...overlays]);
    const kept = overlays.filter((overlay) => !this.isExcused(overlay));
    this.hasExcused = kept.length < overlays.length;
    return kept;
  };

  /** Runs the steps while watching which popups they open. */
  async during<T>({ desktop, signal }: DesktopSession, steps: (onInput: () => void) => Promise<T>): Promise<T> {
    if (!this.predatesViews) return steps(() => {});
    this.notePopups(await desktop.listWindows(signal));
    const done = new AbortController();
    const polling = { timeoutMs: Infinity, intervalMs: WATCH_MS, signal: done.signal };
    const watching = poll(polling, async () => this.notePopups(await desktop.listWindows(done.signal))).catch(() => {});
    return steps(() => {
      this.inputAtMs = performance.now();
    }).finally(() => {
      done.abort();
      return watching;
    });
  }

  /** As a window manager would, once for each window that opens or comes to the front. */
  private async focusFront({ windows }: WindowList, view: Window[]): Promise<void> {
    if (view.some(isPopup)) return;
    const shown = windows.filter((window) => view.includes(window));
    // A window that opened just as another was being raised lies behind that one.
    const front = shown.find(({ id }) => !this.seenIds.has(id)) ?? shown[0];
    for (const { id } of shown) this.seenIds.add(id);
    if (!front || front.id === this.focusedId) return;
    this.focusedId = front.id;
    await this.session.desktop
      .activate(front, this.session.signal)
      // The state is recorded either way, and a failed check names it.
      .catch((error) =>
        hasCode(error, 'focus_failed', 'accessibility_required', 'subprocess_failed') ? null : Promise.reject(error),
      );
  }

  private notePopups({ popups }: WindowList): undefined {
    for (const { id } of popups)
      if (!this.openedByStep.has(id)) this.openedByStep.set(id, performance.now() - this.inputAtMs < REACTION_MS);
  }

  private isExcused(overlay: Window): boolean {
    if (!this.predatesViews) return false;
    if (isPopup(overlay)) return this.openedByStep.get(overlay.id) === true;
    // Small windows were never recorded.
    return (
      !isFullSized(overlay) ||
      (this.approved?.other_windows ?? []).some(
        ({ title, size }) => title === overlay.title && sameSize(size, overlay.bounds),
      )
    );
  }
}
