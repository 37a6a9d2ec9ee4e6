import { createHash } from 'node:crypto';
import type { DifferenceKind } from '../helpers/base/contracts/match.ts';
import { type Box, boxOf, containsBox, grow, intersect, union } from '../helpers/base/geometry.ts';
import type { Item, Mockup } from './match-mockups.ts';

// A real app cannot be edited, so each departure is planted in its mock-up. The mock-up's name decides which, and where.

export interface Departure {
  label: string;
  items: Item[];
  /** The answer: a difference of one of these kinds that touches this place. */
  kinds: DifferenceKind[];
  place: Box;
}

const PER_MOCKUP = 6;
const PUSH_PX = 14;
/** A generous letter, in font sizes. */
const LETTER_WIDTH = 0.62;

export function departuresOf(mockup: Mockup): Departure[] {
  const { name, items, theme, size } = mockup;
  const shuffled = <T>(list: T[], salt: string): T[] => {
    const rank = (at: number): string => createHash('sha256').update(`${name} ${salt} ${at}`).digest('hex');
    return list
      .map((one, at) => ({ one, rank: rank(at) }))
      .sort((a, b) => (a.rank < b.rank ? -1 : 1))
      .map(({ one }) => one);
  };
  const extent = (item: Item): Box => {
    const points = Number(item.options.size ?? theme.size);
    const width = LETTER_WIDTH * points * item.text.length;
    if (item.kind === 'check') return { ...item, width: item.width + 4 + width };
    return item.kind === 'text'
      ? { x: item.x - (item.options.centre ? width / 2 : 0), y: item.y - points / 2, width, height: points }
      : item;
  };
  const fits = (item: Item, others: Item[]): boolean =>
    containsBox(boxOf(size), extent(item)) &&
    others.every(
      (other) =>
        !intersect(grow(extent(item), 2), extent(other)) || (other.kind === 'box' && containsBox(other, extent(item))),
    );
  const open = items.filter(({ options }) => !options.fixed && !options.disabled);
  const worded = open.filter(({ text, options }) => text.length >= 4 && !options.data);
  const ofKind = (list: Item[], ...kinds: string[]): Item[] => list.filter(({ kind }) => kinds.includes(kind));
  const edits = (
    what: string,
    kinds: DifferenceKind[],
    from: Item[],
    change: (item: Item) => Partial<Item>,
    mustFit?: boolean,
  ): Departure[] =>
    from.flatMap((item) => {
      const { options, ...rest } = change(item);
      const edited = { ...item, ...rest, options: { ...item.options, ...options } };
      if (rest.text === item.text) return [];
      if (
        mustFit &&
        !fits(
          edited,
          items.filter((other) => other !== item),
        )
      )
        return [];
      const label = `${what} ${item.kind} "${item.text}"`;
      return {
        label,
        kinds,
        items: items.map((one) => (one === item ? edited : one)),
        place: union(extent(item), extent(edited)),
      };
    });
  const spots = Array.from({ length: 400 }, (_, at) => ({
    x: 12 + ((at % 20) * size.width) / 20,
    y: 56 + (Math.floor(at / 20) * size.height) / 20,
  }));
  const added = spots.map(
    (spot): Item => ({ kind: 'button', ...spot, width: 70, height: 28, text: 'Share', options: {} }),
  );
  const buttons = ofKind(open, 'button');
  const plain = ofKind(worded, 'text', 'check');
  const ways: Departure[][] = [
    worded.map((item) => ({
      label: `left out ${item.kind} "${item.text}"`,
      kinds: ['extra'],
      items: items.filter((one) => one !== item),
      place: extent(item),
    })),
    added
      .filter(
        (item) => fits(item, items) && !items.some(({ options, y }) => options.data && Math.abs(y - item.y) < 150),
      )
      .map((item) => ({ label: 'added a button', kinds: ['missing'], items: [...items, item], place: item })),
    edits('reworded', ['text'], worded, ({ text }) => ({
      text: text.replace(/\p{L}{3,}(?=\P{L}*$)/u, (word) => (word === text ? 'Apply' : 'items')),
    })),
    edits('recoloured', ['colour'], buttons, () => ({ options: { fill: '#26a269', ink: '#ffffff' } })),
    edits('inked', ['colour'], plain, () => ({ options: { ink: '#d02030' } })),
    edits(
      'narrowed',
      ['size'],
      ofKind(open, 'field', 'button').filter(({ width, options }) => width >= 80 && !options.hug),
      ({ width }) => ({ width: width - 20 }),
    ),
    [
      [16, 0],
      [-16, 0],
      [0, 12],
      [0, -12],
    ].flatMap(([dx, dy]) =>
      edits(
        `moved by ${dx},${dy}`,
        ['position'],
        [...buttons, ...plain],
        ({ x, y }) => ({ x: x + dx!, y: y + dy! }),
        true,
      ),
    ),
    edits(
      'enlarged',
      ['style'],
      ofKind(plain, 'text'),
      ({ options }) => ({ options: { size: String(1.4 * Number(options.size ?? theme.size)) } }),
      true,
    ),
    edits(
      'emboldened',
      ['style'],
      plain.filter(({ options }) => !options.bold),
      () => ({ options: { bold: 'yes' } }),
    ),
    edits(
      'ticked',
      ['colour'],
      ofKind(open, 'check', 'switch').filter(() => theme.tick),
      ({ options }) => ({ options: { on: options.on ? undefined : 'yes' } }),
    ),
    buttons.flatMap((a, at) => {
      const b = buttons[at + 1];
      if (!b || a.y !== b.y || a.width !== b.width) return [];
      const swapped = items.map((item) => (item === a ? { ...a, x: b.x } : item === b ? { ...b, x: a.x } : item));
      return {
        label: `swapped "${a.text}" and "${b.text}"`,
        kinds: ['order', 'position', 'text'],
        items: swapped,
        place: union(a, b),
      };
    }),
    open.flatMap((item) => {
      const line = extent(item).y - 3;
      const below = items.filter((one) => extent(one).y >= line);
      const isClean = items.every(
        (one) => below.includes(one) || extent(one).y + extent(one).height <= line || one.height >= size.height - 60,
      );
      if (
        !isClean ||
        below.length < 2 ||
        below.some((one) => extent(one).y + extent(one).height + PUSH_PX > size.height - 6)
      )
        return [];
      const pushed = items.map((one) => (below.includes(one) ? { ...one, y: one.y + PUSH_PX } : one));
      return {
        label: `pushed down from ${item.kind} "${item.text}"`,
        kinds: ['position'],
        items: pushed,
        place: { x: 0, y: line, width: size.width, height: extent(item).height + PUSH_PX },
      };
    }),
  ];
  return shuffled(ways, 'ways')
    .flatMap((list, at) => shuffled(list, String(at))[0] ?? [])
    .slice(0, PER_MOCKUP);
}
