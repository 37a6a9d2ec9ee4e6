import type { Box } from '../../base/geometry.ts';
import { area, grow } from '../../base/geometry.ts';
import { countOf, likeness, namesInWords, quoted } from '../../base/words.ts';
import { contentOf, type Node, sharesRow } from '../elements/nodes.ts';
import { hasRole, hasTrait, isControl, isField, isTextInput, roleInWords } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import type { Image } from '../image/image.ts';
import { drawsNothing } from '../writing/unaccounted.ts';
import { inLine } from './edges.ts';
import { nameOfNode } from './naming.ts';
import { type Difference, gapBetween, type Judgement, least, type Part, pairCheapest, shareInside } from './part.ts';
import { keyOf, wordsOf } from './texts.ts';
import { isWindowButtonName } from './window-buttons.ts';

// A wireframe promises which elements exist, their labels and their order.

export type Control = 'button' | 'field' | 'drop-down' | 'checkbox' | 'radio button' | 'slider';

/** A text of a wireframe. */
export interface Promised {
  text: string;
  /** Of the text with what it labels. */
  box: Box;
  control?: Control;
  /** Data or a picture's caption, which the app need not show. */
  isSample?: boolean;
  /** A row of a list, which stands for the list. */
  isRow?: boolean;
}

/** A text that the app shows, or names a control by. */
interface Offered {
  text: string;
  box: Box;
  node?: Node;
  isSure: boolean;
}

const FITS: Record<Control, (node: Node) => boolean> = {
  button: (node) => hasTrait(node, 'pressable', 'menuEntry') && !hasTrait(node, 'marked', 'field'),
  field: (node) => isTextInput(node) || hasRole(node, 'AXDateField'),
  'drop-down': (node) => hasTrait(node, 'opens'),
  checkbox: (node) => hasRole(node, 'AXCheckBox', 'AXSwitch', 'AXToggleButton'),
  'radio button': (node) => hasRole(node, 'AXRadioButton', 'AXToggleButton'),
  slider: (node) => hasRole(node, 'AXSlider'),
};
const SIMILAR_WORDS = 0.55;
/** A caption stands this near above or below its field. */
const CAPTION_POINTS = 24;
const MIN_LABELS = 2;
const MAX_NAMED = 8;

const plain = (text: string): string => keyOf(text.toLowerCase());

export interface Seen {
  image: Image;
  title: string;
  nodes: Node[];
  /** As OCR read them. */
  texts: Part[];
}

export function judgeWireframe(promised: Promised[], seen: Seen): Judgement {
  const offered = offeredBy(seen);
  const twins = pairLabels(promised, offered, seen.nodes);
  const differences: Difference[] = [];
  const differ = (
    kind: Difference['kind'],
    summary: string,
    label?: Promised,
    found?: Omit<Offered, 'isSure' | 'text'>,
  ): void => {
    const [mock, app] = [label?.box ?? null, found?.box ?? null];
    differences.push({ kind, summary, mock, app, node: found?.node, weight: area((mock ?? app)!) });
  };
  const used = new Set<Node | undefined>([...twins.values()].map(({ node }) => node));
  const unread: Promised[] = [];
  const hasTree = seen.nodes.some(isControl);
  for (const label of promised.filter(({ isSample }) => !isSample)) {
    const found = twins.get(label);
    const name = `${label.control ? `${label.control} ` : ''}${quoted(label.text)}`;
    if (!found) {
      if (plain(label.text) !== plain(seen.title) || label.control) differ('missing', `${name} is missing`, label);
      continue;
    }
    const theirs =
      found.node && isControl(found.node) ? `${roleInWords(found.node)} ${quoted(found.text)}` : quoted(found.text);
    if (plain(found.text) !== plain(label.text)) {
      if (found.isSure) differ('text', `${theirs} reads ${quoted(label.text)} in the wireframe`, label, found);
      else unread.push(label);
    }
    const control = controlOf(found, seen.nodes, label.control, used);
    used.add(control);
    if (hasTree && label.control && !(control && FITS[label.control](control)))
      differ(
        'role',
        `${quoted(found.text)} is ${control ? `a ${roleInWords(control)}` : 'only text'}; the wireframe has a ${label.control}`,
        label,
        found,
      );
  }
  for (const [label, other] of outOfOrder(twins))
    differ(
      'order',
      `${quoted(label.text)} comes ${isBefore(label.box, other.box) ? 'after' : 'before'} ${quoted(other.text)}; the wireframe has them the other way round`,
      label,
      twins.get(label),
    );

  const isUsed = (node: Node): boolean =>
    [node, ...node.ancestors.filter(isControl), ...node.descendants].some((kin) => used.has(kin));
  const spare = seen.nodes.filter(
    (node) =>
      node.isItem &&
      isControl(node) &&
      !isUsed(node) &&
      !isWindowButtonName(node.name ?? '') &&
      !node.ancestors.some(isField),
  );
  const isWritten = (node: Node): boolean =>
    seen.texts.some((part) => shareInside(part.box, node.box) > 0.7 && plain(wordsOf(part)).length > 2);
  const isInRow = (node: Node): boolean =>
    node.ancestors.some(
      (above) => hasTrait(above, 'list') && !above.descendants.some((kin) => used.has(kin) && isControl(kin)),
    );
  const extras = spare.filter(
    (node) => !isInRow(node) && (isField(node) || hasTrait(node, 'marked') || isWritten(node)),
  );
  for (const node of extras)
    differ('extra', `${nameOfNode(node)} is not in the wireframe`, undefined, { box: node.box, node });

  const taken = [...twins.values(), ...spare];
  const others = offered.filter(
    (one) =>
      plain(one.text) !== plain(seen.title) &&
      !isWindowButtonName(one.text) &&
      !taken.some(({ box }) => shareInside(one.box, box) > 0.7),
  );
  const row = promised.find(({ isRow }) => isRow);
  const mayHaveList =
    seen.nodes.some((node) => hasTrait(node, 'list')) ||
    others.length > 0 ||
    [...twins.keys()].some(({ isRow }) => isRow);
  if (row && hasTree && !mayHaveList) differ('missing', `the list with ${quoted(row.text)} is missing`, row);
  const listed = (what: string, names: string[]): string[] =>
    names.length > 0 ? [`${what}: ${namesInWords([...new Set(names)], MAX_NAMED)}`] : [];
  const said = ({ text }: { text: string }): string => quoted(text, 30);
  const sure = twins.size - unread.length;
  return {
    differences,
    notCompared: [
      ...listed('not read with certainty, in the app', unread.map(said)),
      ...listed(
        'taken for sample data, in the wireframe',
        promised.filter((label) => label.isSample && !twins.has(label)).map(said),
      ),
      ...listed('only in the app', [
        ...spare.filter((node) => !extras.includes(node)).map(nameOfNode),
        ...others.map(said),
      ]),
    ],
    paired: { texts: sure, shapes: 0 },
    lack:
      sure < MIN_LABELS
        ? `only ${countOf(sure, 'label')} of the wireframe could be found in the app`
        : unread.length > 0
          ? `${namesInWords(unread.map(said))} could not be read with certainty`
          : undefined,
  };
}

/** The tree's texts where something is drawn, and what OCR read beyond them. */
function offeredBy({ image, nodes, texts }: Seen): Offered[] {
  const told = nodes
    .filter(
      (node) => node.isItem && (isControl(node) || !hasTrait(node, 'onlyNamed')) && !drawsNothing(image, node.box),
    )
    .flatMap((node) => {
      const words = new Set([contentOf(node).name, ...(isField(node) ? [] : textsOf(node)), node.placeholder ?? '']);
      return [...words].filter(plain).map((text) => ({ text, box: node.box, node, isSure: true }));
    });
  const read = texts.flatMap((part) => {
    const text = wordsOf(part);
    const here = told.filter(({ box }) => shareInside(part.box, grow(box, 2)) > 0.7);
    const isTold = here.some(
      (one) => plain(one.text).includes(plain(text)) || likeness(one.text, text) >= SIMILAR_WORDS,
    );
    return isTold ? [] : { text, box: part.box, node: part.node, isSure: part.writing!.isSure };
  });
  return [...told, ...read];
}

/** By their words, then by words that are alike, then by being the only control of a kind between the same neighbours. */
function pairLabels(promised: Promised[], offered: Offered[], nodes: Node[]): Map<Promised, Offered> {
  const rankIn = <T extends { box: Box }>(all: T[]): Map<T, number> =>
    new Map(all.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x).map((one, at) => [one, at / all.length]));
  const [own, theirs] = [rankIn(promised), rankIn(offered)];
  const keys = new Map([...promised, ...offered].map((one) => [one, plain(one.text)]));
  const twins = new Map<Promised, Offered>();
  const fits = ({ control }: Promised, { node }: Offered): boolean => Boolean(control && node && FITS[control](node));
  const pairBy = (accepts: (label: Promised, found: Offered) => boolean): void => {
    const taken = new Set(
      [...twins.values()].flatMap((found) => [found, found.node && isControl(found.node) && found.node]),
    );
    const free = offered.filter((found) => !taken.has(found) && !(found.node && taken.has(found.node)));
    const costOf = (label: Promised, found: Offered): number =>
      accepts(label, found)
        ? Math.abs(own.get(label)! - theirs.get(found)!) +
          Number(Boolean(label.isSample)) +
          Number(
            Boolean(label.control) !==
              (fits(label, found) || Boolean(!label.control && found.node && isControl(found.node))),
          )
        : Infinity;
    for (const [label, found] of pairCheapest(
      promised.filter((one) => !twins.has(one)),
      free,
      costOf,
    ))
      twins.set(label, found);
  };
  pairBy((label, found) => keys.get(label) === keys.get(found));
  const known = new Set([...twins.keys()].map((label) => keys.get(label)));
  const isOpen = (label: Promised, found: Offered): boolean => !label.isSample && !known.has(keys.get(found));
  pairBy((label, found) => isOpen(label, found) && likeness(label.text, found.text) >= SIMILAR_WORDS);
  const claimed = new Set([...twins].map(([label, found]) => controlOf(found, nodes, label.control, new Set())));
  pairBy(
    (label, found) =>
      isOpen(label, found) &&
      fits(label, found) &&
      !claimed.has(found.node) &&
      ![...twins].some((pair) => clash([label, found], pair)),
  );
  return twins;
}

/** The control that a text is on, or is the caption of. */
function controlOf(
  { node, box }: Offered,
  nodes: Node[],
  wanted: Control | undefined,
  used: Set<Node | undefined>,
): Node | undefined {
  if (node && isControl(node)) return node;
  const captioned = nodes.filter((other) => {
    const isBeside = sharesRow(box, other.box)
      ? other.box.x >= box.x || hasTrait(other, 'marked')
      : other.box.y > box.y && gapBetween(box, other.box) <= CAPTION_POINTS;
    const isOwn = !other.name || plain(other.name) === plain(node ? contentOf(node).name : '') || isField(other);
    return (
      other.isItem &&
      !used.has(other) &&
      isBeside &&
      isOwn &&
      (isField(other) || FITS.checkbox(other) || FITS['radio button'](other))
    );
  });
  return least(
    captioned,
    (other) =>
      gapBetween(box, other.box) / (sharesRow(box, other.box) ? 100 : 1) + (wanted && !FITS[wanted](other) ? 1 : 0),
  );
}

/** To its left in one row, or above it in one column. */
function isBefore(a: Box, b: Box): boolean {
  if (sharesRow(a, b)) return a.x + a.width <= b.x + 1;
  return a.y < b.y && inLine(a, b, 'y');
}

function clash([a, foundA]: [Promised, Offered], [b, foundB]: [Promised, Offered]): boolean {
  const isEarlier = (one: Box, other: Box): boolean =>
    sharesRow(one, other) ? one.x + one.width <= other.x + 1 : one.y < other.y;
  // Labels of one column need not overlap in the app, but columns side by side have no order from top to bottom.
  const isReversed = (first: Box, second: Box, there: Box, next: Box): boolean =>
    isBefore(first, second) && (sharesRow(first, second) ? isBefore(next, there) : isEarlier(next, there));
  return isReversed(a.box, b.box, foundA.box, foundB.box) || isReversed(b.box, a.box, foundB.box, foundA.box);
}

/** The fewest labels that have to move, each with one that it is on the wrong side of. */
function outOfOrder(twins: Map<Promised, Offered>): [Promised, Promised][] {
  const pairs = [...twins].filter(([{ isSample }]) => !isSample);
  const clashes = new Map(
    pairs.map((pair) => [pair[0], pairs.filter((other) => clash(pair, other)).map(([label]) => label)]),
  );
  const found: [Promised, Promised][] = [];
  for (;;) {
    const [label, others] = least([...clashes], ([, list]) => -list.length) ?? [];
    if (!label || !others?.length) return found;
    found.push([label, least(others, ({ box }) => gapBetween(box, label.box))!]);
    clashes.delete(label);
    for (const [other, list] of clashes)
      clashes.set(
        other,
        list.filter((one) => one !== label),
      );
  }
}
