import type { PageCheck } from '../model.ts';
import type { Approval } from './approval.ts';
import { byId, element, showTicked } from './dom.ts';

const LISTED_TWINS = 4;

/** The open check's other variants, and the checks that have the same change. */
export class Relatives {
  private readonly checks: PageCheck[];
  private readonly approval: Approval;
  private readonly tick: HTMLInputElement = byId('accept-twins');
  private twins: PageCheck[] = [];

  constructor(checks: PageCheck[], approval: Approval) {
    this.checks = checks;
    this.approval = approval;
    this.tick.addEventListener('change', () => approval.set(this.twins, this.tick.checked));
    approval.addEventListener('change', () => this.showTick());
  }

  /** The check itself is among them. */
  twinsOf(check: PageCheck): PageCheck[] {
    return check.sameChange ? this.checks.filter(({ sameChange }) => sameChange === check.sameChange) : [check];
  }

  show(check: PageCheck): void {
    const variants = check.variant
      ? this.checks.filter((each) => each.variant && screenOf(each) === screenOf(check))
      : [];
    byId('variants').replaceChildren(
      ...variants
        .sort((a, b) => a.variant!.localeCompare(b.variant!))
        .map((each) => {
          const link = linkTo(each, each.variant!, ' ', element('b', each.status, each.word));
          if (each === check) link.setAttribute('aria-current', 'true');
          return link;
        }),
    );

    this.twins = this.twinsOf(check);
    const others = this.twins.filter((twin) => twin !== check);
    byId('twins').hidden = others.length === 0;
    byId('twin-names').replaceChildren(
      'The same change, in the same surroundings, is in ',
      ...others.slice(0, LISTED_TWINS).flatMap((twin, index) => [index > 0 ? ', ' : '', linkTo(twin, twin.name)]),
      others.length > LISTED_TWINS ? ` and ${others.length - LISTED_TWINS} more.` : '.',
    );
    byId('accept-twins-text').textContent = others.length === 1 ? 'Accept both' : `Accept all ${this.twins.length}`;
    this.showTick();
  }

  private showTick(): void {
    showTicked(
      this.tick,
      this.twins.map((twin) => this.approval.has(twin)),
    );
  }
}

export function addressOf({ name }: PageCheck): string {
  return `#${new URLSearchParams({ check: name })}`;
}

function linkTo(check: PageCheck, ...words: (Node | string)[]): HTMLElement {
  return Object.assign(element('a', '', ...words), { href: addressOf(check) });
}

function screenOf({ name, variant }: PageCheck): string {
  return name.slice(0, -variant!.length);
}
