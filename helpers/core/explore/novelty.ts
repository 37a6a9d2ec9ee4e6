import type { Move } from './moves.ts';
import type { Sight, Structure } from './sight.ts';

/** With this many controls alike, two dialogs are one, whatever they say. With fewer, as in a message, the words count. */
const TELLING_CONTROLS = 4;
/** One control with a new name is a label that flips, such as Start and Pause. */
const MIN_NEW_CONTROLS = 2;
/** What a button may bring up for a moment: a toast or a tooltip. */
const PASSING_TEXTS = 1;
/** A second main window has this many of the first one's controls, and no others. */
const COPY_CONTROLS = 8;

/** All that one window, dialog or menu has shown so far. */
export class Place {
  readonly tokens: Set<string> = new Set();
  readonly pages: Set<string> = new Set();
  readonly skeletons: Set<string> = new Set();

  learn({ controls, texts, pages, skeleton }: Structure): void {
    for (const token of [...controls, ...texts]) this.tokens.add(token);
    for (const page of pages) this.pages.add(page);
    this.skeletons.add(skeleton);
  }

  /**
   * Whether it has shown nothing like this before. Parts that were each seen make no new screen together, which keeps
   * five panes that can be opened from being thirty-two screens.
   */
  isNew(seen: Sight, move: Move, came: 'opened' | 'stayed' | 'returned'): boolean {
    const unknown = (tokens: string[]): number => tokens.filter((token) => !this.tokens.has(token)).length;
    const [controls, texts] = [unknown(seen.controls), unknown(seen.texts)];
    if (this.skeletons.size === 0 || seen.pages.some((page) => !this.pages.has(page))) return true;
    if (move.kind === 'scroll') return unknown(scrolledParts(seen, move)) > 0;
    if (move.kind === 'page' && seen.isDrawn) return controls + texts > 0;
    if (controls >= MIN_NEW_CONTROLS) return true;
    if (seen.kind === 'menu') return false;
    if (came === 'opened' && seen.controls.length < TELLING_CONTROLS) return controls + texts > 0;
    if (this.skeletons.has(seen.skeleton)) return false;
    const isPress = came === 'stayed' && move.kind === 'button';
    // A welcome page goes with its button, and what it gives way to may be drawn and not listed.
    if (isPress && !move.alike && !seen.moves.some(({ id }) => id === move.id)) return true;
    return controls > 0 || texts > (isPress ? PASSING_TEXTS : 0);
  }

  isCopiedBy({ controls }: Structure): boolean {
    return controls.length >= COPY_CONTROLS && controls.every((token) => this.tokens.has(token));
  }
}

/** A status line may follow a scroll, and is no part of the page. */
function scrolledParts({ controls, texts, moves, lines }: Sight, scroll: Move): string[] {
  const [scroller] = moves.find(({ id }) => id === scroll.id)?.line ?? [];
  return [...controls, ...texts].filter((token) => scroller === undefined || lines[token]!.includes(scroller));
}

/** Whether two surfaces are one screen, wherever they were opened from and whatever their titles. */
export function isSameScreen(a: Structure, b: Structure): boolean {
  const same = (list: 'controls' | 'texts' | 'pages'): boolean => a[list].join('\n') === b[list].join('\n');
  if ((a.kind === 'menu') !== (b.kind === 'menu') || !same('controls') || !same('pages')) return false;
  return same('texts') || (!a.isDrawn && a.controls.length >= TELLING_CONTROLS && a.skeleton === b.skeleton);
}

/** From 0 to 1: the share of their controls and texts that both have. For pairing the screens of two builds. */
export function likeness(a: Structure, b: Structure): number {
  const tokensOf = ({ controls, texts, pages }: Structure): string[] => [
    ...controls,
    ...texts,
    ...pages.map((page) => `on ${page}`),
  ];
  const [ours, theirs] = [tokensOf(a), new Set(tokensOf(b))];
  const shared = ours.filter((token) => theirs.has(token)).length;
  return ours.length + theirs.size === 0 ? 1 : shared / (ours.length + theirs.size - shared);
}
