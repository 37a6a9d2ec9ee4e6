import { area } from '../../base/geometry.ts';
import { bare } from '../elements/lookup.ts';
import { textsOf } from '../elements/text.ts';
import type { Surface } from './surface.ts';

export type Chooser = 'file' | 'print' | 'font' | 'colour' | 'emoji';

/** A chooser that takes up less is one control on a page of the app's own. */
const FILLING_SHARE = 0.5;

/** A stock chooser says what it is by its role or identifier, or else has all the words of one of its lists. */
const SIGNS: Record<Chooser, { marks: string[]; words: string[][] }> = {
  file: {
    marks: ['file chooser', 'open-panel', 'save-panel'],
    words: [
      ['Look in', 'Files of type'],
      ['Look in', 'Parent Directory'],
      ['Other Locations', 'Cancel'],
      ['Recent', 'Home', 'Cancel'],
      ['Places', 'Name', 'Filter', 'Cancel'],
    ],
  },
  print: {
    marks: [],
    words: [
      ['Printer', 'Output file'],
      ['Printer', 'Location', 'Print'],
      ['Printer', 'Copies', 'Print'],
      ['Page Setup', 'Print', 'Range'],
      ['Format for', 'Paper size', 'Orientation'],
      ['Format For', 'Paper Size', 'Orientation'],
      ['Page size', 'Orientation', 'Margins', 'Reverse landscape'],
    ],
  },
  emoji: { marks: [], words: [['Animals & Nature', 'Food & Drink']] },
  font: {
    marks: ['font chooser'],
    words: [
      ['Font style', 'Writing System'],
      ['Search font name', 'Select'],
      ['Collection', 'Family', 'Typeface'],
    ],
  },
  colour: {
    marks: ['color chooser'],
    words: [
      ['Basic colors', 'Custom colors'],
      ['Custom', 'Light Blue', 'Select'],
      ['Color Wheel', 'Color Sliders'],
    ],
  },
};

/** Which of the system's own choosers a dialog is. What they show is the machine's, not the app's. */
export function chooserOf({
  kind,
  elements,
  frame,
}: Pick<Surface, 'kind' | 'elements' | 'frame'>): Chooser | undefined {
  if (kind === 'window') return undefined;
  const said = new Set(elements.flatMap((element) => [...textsOf(element), element.placeholder ?? '']).map(bare));
  const marks = elements
    .filter(({ bounds }) => bounds && area(bounds) >= FILLING_SHARE * area(frame))
    .flatMap(({ native_role, identifier }) => [native_role, identifier]);
  return (Object.keys(SIGNS) as Chooser[]).find(
    (chooser) =>
      SIGNS[chooser].marks.some((mark) => marks.includes(mark)) ||
      SIGNS[chooser].words.some((words) => words.every((word) => said.has(word))),
  );
}
