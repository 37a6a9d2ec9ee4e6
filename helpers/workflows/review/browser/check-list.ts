import { groupBy } from '../../../base/lists.ts';
import type { PageCheck } from '../model.ts';
import type { Approval } from './approval.ts';
import type { CauseList } from './cause-list.ts';
import { byId, clamp, element, setPressed, showTicked } from './dom.ts';
import { recall, remember } from './memory.ts';

const LAYOUT_FRAMES = 3;

interface Row {
  check: PageCheck;
  item: HTMLLIElement;
  button: HTMLButtonElement;
  tick: HTMLInputElement;
  searchText: string;
}

interface Group {
  name: string;
  word: string;
  holds: (check: PageCheck) => boolean;
  button: HTMLButtonElement;
}

/** The list of checks, its filters, and which check is open. */
export class CheckList {
  private readonly rows: Row[];
  private readonly groups: Group[];
  private readonly approval: Approval;
  private readonly causes: CauseList;
  private readonly onOpen: (check: PageCheck | undefined) => void;
  private readonly search: HTMLInputElement = byId('search');
  private readonly variant: HTMLSelectElement = byId('variant');
  private readonly tickShown: HTMLInputElement = byId('accept-shown');
  private group: Group;
  private shown: Row[] = [];
  private open: Row | undefined;

  constructor(
    checks: PageCheck[],
    approval: Approval,
    causes: CauseList,
    onOpen: (check: PageCheck | undefined) => void,
  ) {
    this.approval = approval;
    this.causes = causes;
    this.onOpen = onOpen;
    // Checks with the same change follow the first of them.
    this.rows = groupBy(checks, (check) => check.sameChange ?? check).flatMap((twins) =>
      twins.map((check) => this.addRow(check, twins)),
    );
    const variants = [...new Set(checks.flatMap((check) => check.variant ?? []))].sort();
    this.variant.append(...variants.map((variant) => new Option(variant, variant)));
    this.variant.hidden = variants.length === 0;
    this.group = this.addGroup('all', 'all', () => true);
    this.groups = [
      this.group,
      ...groupBy(checks, ({ word }) => word).map(([first]) =>
        this.addGroup(first!.status, first!.word, ({ word }) => word === first!.word),
      ),
      this.addGroup('warned', 'with warnings', hasWarning),
      this.addGroup('ticked', 'ticked', (check) => approval.has(check)),
    ];
    // Ticks outlive a reload, so what "Accept the N listed" means must too.
    this.search.value = recall('search');
    this.variant.value = variants.includes(recall('variant')) ? recall('variant') : '';
    this.group = this.groups.find(({ word }) => word === recall('group')) ?? this.group;
    causes.addEventListener('change', () => this.filter());
    for (const field of [this.search, this.variant]) field.addEventListener('input', () => this.filter());
    this.tickShown.addEventListener('change', () => {
      const { checked } = this.tickShown;
      const checks = this.shown.map((row) => row.check);
      approval.set(checked ? checks.filter((check) => check.isForBulk) : checks, checked);
    });
    approval.addEventListener('change', () => (this.group.name === 'ticked' ? this.narrowTicked() : this.showTicks()));
  }

  get current(): PageCheck | undefined {
    return this.open?.check;
  }

  /** Opens the check of that name, clearing a filter that hides it; failing that, the first one. */
  reveal(name: string | null): void {
    const row = this.rows.find(({ check }) => check.name === name);
    if (row && !this.isListed(row)) {
      this.causes.choose(undefined);
      this.search.value = this.variant.value = '';
      this.group = this.groups[0]!;
    }
    this.filter(row);
  }

  step(by: number): void {
    this.select(this.shown[clamp(this.shown.indexOf(this.open!) + by, 0, this.shown.length - 1)]);
  }

  /** Opens the next check that is none of these. */
  stepPast(checks: PageCheck[]): void {
    const later = this.shown.slice(this.shown.indexOf(this.open!) + 1);
    this.select(later.find((row) => !checks.includes(row.check)) ?? this.open);
  }

  /** An unticked row leaves the list, and a neighbour takes its place. */
  private narrowTicked(): void {
    const at = this.shown.indexOf(this.open!);
    const nearestFirst = [...this.shown.slice(at), ...this.shown.slice(0, at).reverse()];
    this.filter(nearestFirst.find((row) => this.approval.has(row.check)));
  }

  private addRow(check: PageCheck, twins: PageCheck[]): Row {
    const tick = Object.assign(element('input', ''), {
      type: 'checkbox',
      disabled: !check.approvableRun,
      tabIndex: -1,
    });
    tick.setAttribute('aria-label', `Accept ${check.name}`);
    const button = element(
      'button',
      '',
      // A name wraps, best after a slash, since any part of it may be what tells it from the next.
      element('span', 'name', ...check.name.split(/(?<=\/)/).flatMap((part) => [part, element('wbr', '')])),
      element('span', `badge ${check.status}`, check.word),
      element('span', 'summary', ...flagOf(check, twins), check.summary),
    );
    button.tabIndex = -1;
    const sentences = [check, ...check.problems, ...check.changes].map(({ summary }) => summary);
    const searchText = folded([check.name, check.description, ...sentences].join('\n'));
    const row = { check, item: element('li', '', tick, button), button, tick, searchText };
    tick.addEventListener('change', () => {
      const { checked } = tick;
      this.select(row);
      this.approval.set([check], checked);
    });
    button.addEventListener('click', () => this.select(row));
    byId('checks').append(row.item);
    return row;
  }

  private addGroup(name: string, word: string, holds: Group['holds']): Group {
    const group = { name, word, holds, button: element('button', name) };
    group.button.addEventListener('click', () => {
      this.group = this.group === group ? this.groups[0]! : group;
      this.filter();
    });
    byId('groups').append(group.button);
    return group;
  }

  private isListed({ check, searchText }: Row): boolean {
    const words = folded(this.search.value).split(/\s+/);
    const variant = this.variant.value;
    return (
      this.group.holds(check) &&
      this.causes.holds(check) &&
      (!variant || check.variant === variant) &&
      words.every((word) => searchText.includes(word))
    );
  }

  private filter(wanted: Row | undefined = this.open): void {
    remember('search', this.search.value);
    remember('variant', this.variant.value);
    remember('group', this.group.word);
    for (const row of this.rows) row.item.hidden = !this.isListed(row);
    this.shown = this.rows.filter((row) => !row.item.hidden);
    byId('no-match').textContent = this.shown.length === 0 && this.rows.length > 0 ? 'No check matches.' : '';
    this.showTicks();
    this.select(wanted && !wanted.item.hidden ? wanted : this.shown[0]);
  }

  private showTicks(): void {
    for (const { tick, check } of this.rows) tick.checked = this.approval.has(check);
    for (const group of this.groups) {
      const count = this.rows.filter((row) => group.holds(row.check)).length;
      group.button.replaceChildren(
        element('b', '', String(count)),
        ` ${group.word}${group.word === 'error' && count !== 1 ? 's' : ''}`,
      );
      // A button that came with the first tick would push the list from under the pointer.
      group.button.hidden = group.name === 'ticked' ? this.approval.isEmpty : count === 0;
      setPressed(group.button, group === this.group);
    }
    const acceptable = this.shown.filter((row) => row.check.isForBulk);
    const left = this.shown.filter(({ check }) => check.approvableRun && !check.isForBulk && check.status !== 'pass');
    const cause = left.every(({ check }) => check.objections.length > 0) ? 'a fault' : 'a fault or an error';
    showTicked(
      this.tickShown,
      acceptable.map((row) => row.tick.checked),
    );
    byId('accept-shown-label').hidden = acceptable.length === 0;
    byId('accept-shown-text').textContent =
      `Accept the ${acceptable.length} listed below${left.length > 0 ? `, but not the ${left.length} with ${cause}` : ''}`;
  }

  /** Only the open row is a tab stop, or leaving a long list would take thousands of presses. */
  private select(row: Row | undefined): void {
    const left = this.open;
    if (row && row === left) return;
    this.open = row;
    if (left) {
      left.item.removeAttribute('aria-current');
      left.button.tabIndex = left.tick.tabIndex = -1;
    }
    if (row) {
      row.item.setAttribute('aria-current', 'true');
      row.button.tabIndex = row.tick.tabIndex = 0;
      if (byId('checks').contains(document.activeElement)) row.button.focus({ preventScroll: true });
      this.bringIntoSight(row, LAYOUT_FRAMES);
    }
    this.onOpen(row?.check);
  }

  /** Rows get their true heights only as they come near, which moves the one that was scrolled to. */
  private bringIntoSight(row: Row, frames: number): void {
    if (row !== this.open) return;
    row.item.scrollIntoView({ block: 'nearest' });
    if (frames > 0) requestAnimationFrame(() => this.bringIntoSight(row, frames - 1));
  }
}

export function hasWarning({ problems }: PageCheck): boolean {
  return problems.some(({ kind }) => kind === 'warning');
}

/** What a reviewer should know of a check before opening it. */
function flagOf(check: PageCheck, twins: PageCheck[]): HTMLElement[] {
  if (check.objections.length > 0) return [element('b', 'flag fail', 'fault')];
  if (twins.length > 1) return [element('b', 'flag', `${twins.indexOf(check) + 1} of ${twins.length} alike`)];
  return hasWarning(check) ? [element('b', 'flag error', 'warning')] : [];
}

function folded(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}
