import { countOf } from '../../../base/words.ts';
import { approveLine } from '../approve-line.ts';
import type { PageCheck, PageData } from '../model.ts';
import { announce, byId, element, onClick } from './dom.ts';
import { recall, remember } from './memory.ts';

/** The ticks, and the command that they add up to. */
export class Approval extends EventTarget {
  private readonly flags: string[];
  private readonly runs: string[];
  /** The runs that will go on failing once they are approved. */
  private readonly objected: Set<string | null>;
  private readonly ticked: Set<string>;
  private readonly from: HTMLInputElement = byId('from');
  private readonly command: HTMLTextAreaElement = byId('command');

  constructor({ checks, approveFlags }: PageData) {
    super();
    this.flags = approveFlags;
    this.runs = [...new Set(checks.flatMap((check) => check.approvableRun ?? []))];
    this.objected = new Set(checks.flatMap((check) => (check.objections.length > 0 ? check.approvableRun : [])));
    this.ticked = new Set(recall('ticks').split('\n'));
    this.from.value = recall('from');
    this.from.addEventListener('input', () => this.show());
    this.command.addEventListener('focus', () => this.command.select());
    onClick('copy', () => this.copy());
    byId('approval').hidden = this.isEmpty;
    this.show();
  }

  /** True if there is nothing that could be ticked. */
  get isEmpty(): boolean {
    return this.runs.length === 0;
  }

  has({ approvableRun }: PageCheck): boolean {
    return approvableRun !== null && this.ticked.has(approvableRun);
  }

  set(checks: PageCheck[], accepted: boolean): void {
    for (const { approvableRun } of checks) if (approvableRun) this.ticked[accepted ? 'add' : 'delete'](approvableRun);
    this.show();
    this.dispatchEvent(new Event('change'));
  }

  async copy(): Promise<void> {
    if (this.command.value === '') return;
    let outcome = 'Copied';
    try {
      await navigator.clipboard.writeText(this.command.value);
    } catch {
      // Plain http and sandboxed frames have no clipboard interface.
      this.command.select();
      if (document.execCommand('copy')) byId('copy').focus();
      else outcome = 'Press Ctrl+C or ⌘C';
    }
    byId('copy').textContent = outcome;
    announce(outcome);
  }

  private show(): void {
    const runs = this.runs.filter((run) => this.ticked.has(run));
    const objected = runs.filter((run) => this.objected.has(run)).length;
    this.command.value = approveLine(
      runs,
      objected > 0 ? ['--despite-faults', ...this.flags] : this.flags,
      this.from.value,
    );
    byId('ticked').replaceChildren(
      `Approve ${runs.length} of ${countOf(this.runs.length, 'run')}`,
      objected > 0 ? element('b', '', ` (${objected} will still not pass)`) : '',
    );
    Object.assign(byId('copy'), { disabled: runs.length === 0, textContent: 'Copy command' });
    remember('ticks', runs.join('\n'));
    remember('from', this.from.value);
  }
}
