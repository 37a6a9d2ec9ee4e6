import { union } from '../../../base/geometry.ts';
import { countOf } from '../../../base/words.ts';
import type { Mark, PageCheck } from '../model.ts';
import { decodePicture } from './decode.ts';
import { announce, byId, element, setPressed } from './dom.ts';
import { badgeOf } from './pane.ts';
import type { Viewer } from './viewer.ts';

const NONE = -1;

/** The open check's problems and changes as lists, whose rows zoom to their places. */
export class Marks {
  private readonly viewer: Viewer;
  private marks: Mark[] = [];
  private rows: HTMLElement[] = [];
  private framed: number = NONE;

  constructor(viewer: Viewer) {
    this.viewer = viewer;
    viewer.addEventListener('fit', () => this.select(NONE));
  }

  list(check: PageCheck): void {
    const { problems, changes, changesOmitted } = check;
    this.framed = NONE;
    this.marks = [...problems, ...changes];
    this.rows = this.marks.map((mark, index) => this.rowOf(mark, index, badgeOf(check, index)));
    const items = this.rows.map((row, index) => element('li', problems[index]?.kind ?? '', row));
    byId('problems').replaceChildren(...items.slice(0, problems.length));
    const rest = `and ${countOf(changesOmitted, 'more change')}, shown in the diff view`;
    byId('changes').replaceChildren(
      ...items.slice(problems.length),
      ...(changesOmitted > 0 ? [element('li', 'rest', rest)] : []),
    );
  }

  /** Once the viewer has its images. */
  async addCloseUps({ changes }: PageCheck): Promise<void> {
    const rows = this.rows.slice(this.rows.length - changes.length);
    changes.forEach(({ boxes: [box] }, index) => {
      if (box) rows[index]!.append(element('span', 'close-ups', ...this.viewer.closeUps(box)));
    });
    for (const [index, { picture }] of changes.entries())
      if (picture) rows[index]!.after(element('div', 'other-window', await decodePicture(picture)));
  }

  /** Singles out the mark with this sentence, and leaves the picture whole. */
  pointAt(sentence: string | undefined): void {
    const index = this.marks.findIndex(({ summary, boxes }) => summary === sentence && boxes.length > 0);
    this.viewer.emphasise(index);
    this.viewer.aimAt(this.marks[index] ?? this.marks.find(({ boxes }) => boxes.length > 0));
  }

  /** Goes round the places, by way of the whole image. */
  step(by: number): void {
    const stops = [NONE, ...this.marks.flatMap(({ boxes }, index) => (boxes.length > 0 ? index : []))];
    this.frame(stops.at((stops.indexOf(this.framed) + by) % stops.length)!);
  }

  private rowOf({ kind, summary, boxes }: Mark, index: number, badge: HTMLElement): HTMLElement {
    const words = [element('span', 'kind', kind), element('span', 'sentence', summary)];
    if (boxes.length === 0) return element('div', 'row', element('span', 'number'), ...words);
    const button = element('button', 'row', badge, ...words);
    setPressed(button, false);
    button.addEventListener('click', () => this.frame(this.framed === index ? NONE : index));
    button.addEventListener('pointerenter', () => this.viewer.emphasise(index));
    button.addEventListener('pointerleave', () => this.viewer.emphasise(this.framed));
    return button;
  }

  private frame(index: number): void {
    const mark = this.marks[index];
    this.select(index);
    this.rows[index]?.scrollIntoView({ block: 'nearest' });
    this.viewer.move((camera) => (mark ? camera.frame(mark.boxes.reduce(union), mark.spot) : camera.fit()));
    // On a narrow page the list lies below the picture.
    byId('stage').scrollIntoView({ block: 'nearest' });
    announce(mark?.summary ?? 'Whole image');
  }

  private select(index: number): void {
    for (const [each, isOn] of [
      [this.framed, false],
      [index, true],
    ] as const)
      if (this.rows[each]) setPressed(this.rows[each], isOn);
    this.framed = index;
    this.viewer.emphasise(index);
  }
}
