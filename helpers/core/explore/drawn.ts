import type { Element } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { sharesRow } from '../elements/nodes.ts';
import type { Role } from '../elements/roles.ts';
import type { Line } from '../explain/readings.ts';
import { lineElement } from '../writing/lines.ts';

/** A weaker reading would not be found again by a step. */
const MIN_CONFIDENCE = 0.6;
/** A menu bar lies this near the top of its window, in points, and tabs this near. */
const BAND_POINTS = { bar: 32, tabs: 80 };
/** Tabs stand side by side; labels in columns are further apart. */
const TAB_GAP_POINTS = 48;
const MAX_TAB_WORDS = 3;
const SUBMENU_SIGN = /^[>›»▶▸]$/;
const SHORTCUT = /(?<=\.\.\.|…).+$|\s+(\w+\+\S+|F\d\d?|[>›»▶▸])$/;

export const USUAL_MENU = /^(file|edit|view|help|tools|options|window|format|search|settings|insert|go)$/i;

/**
 * The menus and tabs among the lines that OCR read in a window or popup, as the elements that a tree would have given.
 * The first stands for the window. Other lines are labels. Bounds are in points, as `frame` is.
 */
export function drawnElements(lines: Line[], frame: Box, isPopup: boolean, firstId: number): Element[] {
  const elements: Element[] = [];
  const add = (role: Role, name: string, bounds: Box, more: Partial<Element> = {}): number => {
    const line = lineElement({ text: name, confidence: 1, bounds }, firstId + elements.length);
    elements.push({ ...line, parent_id: firstId, role, name: name || null, value: null, ...more });
    return line.id;
  };
  add('AXWindow', '', frame, { parent_id: 0 });
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => a.bounds.x - b.bounds.x))
    if (!rows.find(([first]) => sharesRow(first!.bounds, line.bounds))?.push(line)) rows.push([line]);
  let hasTabs = false;
  for (const whole of rows.sort(([a], [b]) => a!.bounds.y - b!.bounds.y)) {
    const row = whole.filter(({ text, confidence }) => confidence >= MIN_CONFIDENCE && /\p{L}{2}/u.test(text));
    const [first] = row;
    if (!first) continue;
    const depth = first.bounds.y - frame.y;
    const words = row.flatMap(wordsOf);
    if (isPopup) {
      const opens = SUBMENU_SIGN.test(whole.at(-1)!.text.slice(-1));
      add('AXMenuItem', first.text.replace(SHORTCUT, ''), first.bounds, { native_role: opens ? 'menu' : null });
    } else if (depth < BAND_POINTS.bar && words.some(({ text }) => USUAL_MENU.test(text))) {
      const parent_id = add('AXMenuBar', '', { ...frame, height: BAND_POINTS.bar });
      for (const { text, bounds } of words) add('AXMenuItem', text, bounds, { parent_id });
    } else if (!hasTabs && depth < BAND_POINTS.tabs && looksLikeTabs(row)) {
      hasTabs = true;
      // Pixels do not say which is selected; the first usually is, to begin with.
      for (const line of row) add('AXTab', line.text, line.bounds, { selected: line === first });
    } else for (const { text, bounds } of row) add('AXStaticText', text, bounds);
  }
  return elements;
}

function looksLikeTabs(row: Line[]): boolean {
  const gapBefore = (index: number): number =>
    index === 0 ? 0 : row[index]!.bounds.x - row[index - 1]!.bounds.x - row[index - 1]!.bounds.width;
  const isTab = ({ text }: Line, index: number): boolean =>
    text.split(' ').length <= MAX_TAB_WORDS && !text.endsWith(':') && gapBefore(index) <= TAB_GAP_POINTS;
  return row.length > 1 && row.every(isTab);
}

function wordsOf({ text, bounds, confidence }: Line): Line[] {
  const perLetter = bounds.width / text.length;
  return [...text.matchAll(/\p{L}{2,}/gu)].map(({ 0: word, index }) => ({
    text: word,
    confidence,
    bounds: { ...bounds, x: bounds.x + index * perLetter, width: word.length * perLetter },
  }));
}
