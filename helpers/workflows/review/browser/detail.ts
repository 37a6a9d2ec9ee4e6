import type { PageCheck, PageStep } from '../model.ts';
import type { Approval } from './approval.ts';
import { announce, byId, element } from './dom.ts';
import type { Marks } from './marks.ts';
import { showStrip } from './strip.ts';
import type { Viewer } from './viewer.ts';

/** The open check: its words and its tick. */
export class Detail {
  private readonly viewer: Viewer;
  private readonly marks: Marks;
  private readonly approval: Approval;
  private readonly tick: HTMLInputElement = byId('accept');
  private check: PageCheck | undefined;

  constructor(viewer: Viewer, marks: Marks, approval: Approval) {
    this.viewer = viewer;
    this.marks = marks;
    this.approval = approval;
    this.tick.addEventListener('change', () => approval.set([this.check!], this.tick.checked));
    approval.addEventListener('change', () => {
      this.tick.checked = this.check !== undefined && approval.has(this.check);
    });
  }

  show(check: PageCheck | undefined): void {
    this.check = check;
    byId('detail').hidden = !check;
    if (!check) return;
    const { word } = check;
    const isObjected = check.approvableRun !== null && check.objections.length > 0;
    const caution = isObjected
      ? `Accepting this image will not make the check pass: ${check.objections.join('; ')}.`
      : '';
    Object.assign(byId('status'), { className: `badge ${check.status}`, textContent: word });
    byId('name').textContent = check.name;
    byId('description').textContent = check.description ?? '';
    byId('summary').textContent = check.summary;
    byId('caution').textContent = caution;
    byId('accept-label').hidden = !check.approvableRun;
    byId('accept-label').classList.toggle('objected', isObjected);
    byId('accept-text').textContent = isObjected ? 'Accept anyway' : 'Accept';
    this.tick.checked = this.approval.has(check);
    byId('notes').replaceChildren(
      ...(check.nextAction ? [element('p', '', element('b', '', 'What to do: '), check.nextAction)] : []),
      ...check.notes.map((note) => element('p', '', note)),
    );
    byId('steps').replaceChildren(...check.steps.map(stepItem));
    byId('steps').querySelector('.failed')?.scrollIntoView({ block: 'nearest' });
    byId('facts').replaceChildren(
      ...check.facts.flatMap(([label, value]) => [element('dt', '', label), element('dd', '', value)]),
    );
    byId('findings').hidden = check.facts.length + check.changes.length === 0;
    Object.assign(byId('log'), { hidden: !check.log, open: !check.pictures.current });
    byId('log-text').textContent = check.log ?? '';
    this.marks.list(check);
    announce(`${check.name}, ${word}. ${check.summary} ${caution}`);
    this.showImages(check);
  }

  /** Answers a key that would have accepted the open check in passing. */
  insist(): void {
    const caution = byId('caution');
    if (caution.childElementCount === 0)
      caution.append(
        caution.textContent
          ? ''
          : `A check ${this.check?.status === 'pass' ? 'that passed' : 'with an error'} is only accepted by itself.`,
        element('b', '', ' Press X to accept it anyway, or J to go on.'),
      );
    announce(caution.textContent);
  }

  private async showImages(check: PageCheck): Promise<void> {
    try {
      await Promise.all([this.viewer.show(check), showStrip(check.timeline ?? [])]);
      if (this.check === check) await this.marks.addCloseUps(check);
    } catch {
      if (this.check !== check) return;
      byId('viewer').hidden = true;
      byId('notes').append(element('p', '', 'This browser cannot read the images. They are in the run folder.'));
    }
  }
}

function stepItem({ summary, status }: PageStep, index: number): HTMLElement {
  const outcome = status === 'done' ? [] : [' ', element('b', '', status.replace('_', ' '))];
  return element('li', status, element('i', '', `${index + 1}.`), ' ', summary, ...outcome);
}
