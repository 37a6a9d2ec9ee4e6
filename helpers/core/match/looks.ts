import { area } from '../../base/geometry.ts';
import { countOf, quoted } from '../../base/words.ts';
import { hasRole, isField } from '../elements/roles.ts';
import { spreadOf } from '../writing/ink.ts';
import { colourAt, distance, hex, medianColour, type Rgb, SAME_FILL } from './colours.ts';
import { nameOf } from './naming.ts';
import { placesOf } from './pairing.ts';
import { type Difference, holds, isText, least, medianOf, type Part, type Side } from './part.ts';
import { keyOf, readAlike, wordsOf } from './texts.ts';

// How paired parts look: colours, corners, and the size and weight of text.

/** Thin strokes never reach their colour, by an amount that depends on the font. Their hue is steadier. */
const SAME_INK = { lightness: 64, hue: 40 };
const SAME_MARK = 60;
/** Between a light theme and a dark one. */
const OTHER_THEME = 110;
/** Against the other texts' ratios, which carry the difference between the two fonts. */
const OTHER_SIZE = { width: 1.17, height: 1.12 };
const OTHER_WEIGHT = 1.27;
/** Bold letters are wider, but in some fonts by less than one word's width strays from another's, which is this. */
const STRAY_WIDTH = 1.05;
/** With fewer texts, what is usual cannot be told, and a weight must differ by more. */
const MIN_COMPARED = 3;
const OTHER_WEIGHT_ALONE = 1.4;
/** Two fonts at one size differ by less, in height. */
const ALL_OTHER_SIZE = 1.22;
const MIN_MEASURED_LETTERS = 4;
const SAME_RADIUS = 8;

export interface Viewing {
  tolerance: number;
  /** The sRGB readings of a colour of each side. A picture in a wider colour space has two. */
  readings: Record<'mock' | 'app', (colour: Rgb) => Rgb[]>;
}

interface Recoloured {
  /** The app's, if it has one. */
  part: Part;
  name: string;
  mock: Part;
  app: Part | undefined;
  colours: [mock: Rgb, app: Rgb];
  what: 'fill' | 'ink' | 'ground';
}

export function colourDifferences(mock: Side, app: Side, { readings }: Viewing): Difference[] {
  const apart = (m: Rgb, a: Rgb, measure: typeof distance = distance): number =>
    Math.min(...readings.mock(m).flatMap((own) => readings.app(a).map((theirs) => measure(own, theirs))));
  const found: Recoloured[] = [];
  const add = (what: Recoloured['what'], m: Part, a: Part | undefined, colours: [Rgb, Rgb]): void => {
    const name = a ? nameOf(a, app) : nameOf(m, mock);
    found.push({
      part: a ?? m,
      name,
      mock: m,
      app: a,
      what,
      colours: [readings.mock(colours[0])[0]!, readings.app(colours[1])[0]!],
    });
  };
  const paired = mock.parts.filter(({ twin }) => twin);
  for (const m of mock.parts) {
    const a = m.twin;
    if (m.isSample) continue;
    if (a && m.kind === 'box' && a.kind === 'box' && apart(m.colour, a.colour) > SAME_FILL)
      add('fill', m, a, [m.colour, a.colour]);
    const isFace =
      a &&
      hasOwnColour(a) &&
      !isText(m) &&
      !isText(a) &&
      (m.kind === 'mark' || a.kind === 'mark') &&
      (m.isSolid || a.isSolid);
    if (isFace && apart(m.colour, a.colour, hueDistance) > SAME_MARK) add('fill', m, a, [m.colour, a.colour]);
    if (a || !m.spots || (m.kind !== 'area' && area(m.box) < area(mock.image) / 10)) continue;
    const [place] = placesOf(m.box, paired);
    const there = m.spots.map(([x, y]) => colourAt(app.image, x + place!.x - m.box.x, y + place!.y - m.box.y));
    const colour = medianColour(there);
    const isFlat = there.filter((one) => distance(one, colour) <= SAME_FILL).length > 0.7 * there.length;
    if (isFlat && apart(m.colour, colour) > SAME_FILL) add('fill', m, undefined, [m.colour, colour]);
  }
  for (const m of paired.filter((part) => isText(part) && isText(part.twin!))) {
    const a = m.twin!;
    const isOnRecoloured = found.some(
      ({ mock: under, colours }) =>
        holds(under.box, m.box) && distance(colours[0], readings.mock(m.ground)[0]!) <= SAME_FILL,
    );
    if (isOnRecoloured) continue;
    // Which row of data is selected is part of the data, unless the mock-up shows that very row.
    if (apart(m.ground, a.ground) > SAME_FILL + 4) {
      if (!m.isSample || readAlike(m.writing!, a.writing!)) add('ground', m, a, [m.ground, a.ground]);
    } else if (readAlike(m.writing!, a.writing!) || (m.isSample && a.isSample)) {
      const isOther =
        apart(m.colour, a.colour) > SAME_INK.lightness ||
        (!m.writing!.isJoined && apart(m.colour, a.colour, hueDistance) > SAME_INK.hue);
      if (isOther && keyOf(wordsOf(m)).length > 1) add('ink', m, a, [m.colour, a.colour]);
    }
  }
  const largest = least(found, ({ part }) => -area(part.box));
  if (largest && area(largest.part.box) > area(app.image) / 3 && distance(...largest.colours) > OTHER_THEME) {
    const [own, theirs] = largest.colours.map(
      (colour) => `${Math.max(...colour) < 128 ? 'dark' : 'light'} (${hex(colour)})`,
    );
    return [{ ...worded([largest]), summary: `the window is ${theirs}; the mock-up is ${own}` }];
  }
  const groups: Recoloured[][] = [];
  for (const one of found.sort((a, b) => area(b.part.box) - area(a.part.box))) {
    const slack = one.what === 'ink' ? SAME_INK.hue : SAME_FILL;
    const isAlike = ([first]: Recoloured[]): boolean =>
      (first!.what === 'ink') === (one.what === 'ink') &&
      first!.colours.every((colour, side) => distance(colour, one.colours[side]!) <= slack);
    if (!groups.find(isAlike)?.push(one)) groups.push([one]);
  }
  return groups.map(worded);
}

/** Unlike a switch, an icon has the theme's colours, and so has a field's caret or arrow. */
function hasOwnColour({ isArtwork, node }: Part): boolean {
  return !isArtwork && !(node && isField(node) && !hasRole(node, 'AXSlider'));
}

function worded(group: Recoloured[]): Difference {
  const { what, name, mock, app, colours } = group[0]!;
  const [own, theirs] = colours.map(hex);
  const summary = {
    fill: `${name} is ${theirs}; the mock-up has ${own}`,
    ground: `${name} stands on ${theirs}; the mock-up has ${own}`,
    ink: `${name} is written in about ${theirs}; the mock-up has about ${own}`,
  }[what];
  const weight = group.reduce((sum, { part }) => sum + area(part.box), 0) * distance(...colours);
  const others = group.filter(({ part }, at) => at > 0 && !holds(group[0]!.part.box, part.box)).map((one) => one.name);
  return {
    kind: 'colour',
    summary: summary + likewise(others, name),
    mock: mock.box,
    app: app?.box ?? null,
    node: app?.node,
    weight,
  };
}

/** The others that differ in the same way, as the end of a sentence. */
export function likewise(names: string[], first: string): string {
  const others = [...new Set(names)].filter((name) => name !== first);
  if (others.length === 0) return '';
  return `; likewise ${others.slice(0, 2).join(', ')}${others.length > 2 ? ` and ${countOf(others.length - 2, 'other')}` : ''}`;
}

/** Between two colours, once their lightness is set aside. */
function hueDistance(a: Rgb, b: Rgb): number {
  return spreadOf(a.map((value, channel) => value - b[channel]!));
}

export function styleDifferences(mock: Side, app: Side, { tolerance }: Viewing): Difference[] {
  const found: { m: Part; how: string; key: string }[] = [];
  const texts = mock.parts.filter(
    (m) =>
      m.writing &&
      m.twin?.writing &&
      !m.writing.isJoined &&
      readAlike(m.writing, m.twin.writing) &&
      keyOf(m.writing.text).length >= MIN_MEASURED_LETTERS,
  );
  const measures = [
    ({ box }: Part) => box.width,
    ({ box }: Part) => box.height,
    ({ writing }: Part) => writing!.density,
    ({ colour, ground }: Part) => distance(colour, ground),
  ];
  const ratiosOf = (m: Part): number[] => measures.map((measure) => measure(m.twin!) / measure(m));
  const usual = measures.map((_, at) =>
    texts.length >= MIN_COMPARED ? medianOf(texts.map((m) => ratiosOf(m)[at]!))! : 1,
  );
  const exceeds = (ratio: number, limit: number): number => Number(ratio >= limit) - Number(ratio <= 1 / limit);
  const sized = (ratio: number): string =>
    `about ${5 * Math.round(20 * Math.abs(ratio - 1))}% ${ratio > 1 ? 'larger' : 'smaller'}`;
  for (const m of texts) {
    const [width, height, inked, contrast] = ratiosOf(m).map((ratio, at) => ratio / usual[at]!) as [
      number,
      number,
      number,
      number,
    ];
    // Strokes that smoothing left pale seem to cover more than they do.
    const density = least([inked, inked * contrast], (ratio) => Math.abs(Math.log(ratio)))!;
    const [way, weight] = [exceeds(width, OTHER_SIZE.width), exceeds(density * height, OTHER_WEIGHT)];
    const isClear = exceeds(density * height, OTHER_WEIGHT_ALONE) !== 0 && exceeds(width, STRAY_WIDTH) !== -weight;
    if (way !== 0 && way === exceeds(height, OTHER_SIZE.height) && Math.abs(m.box.height - m.twin!.box.height) >= 2)
      found.push({ m, how: `has ${sized(Math.sqrt(width * height))} text than in the mock-up`, key: `size ${way}` });
    else if (
      (texts.length >= MIN_COMPARED
        ? isClear || weight * (width - 1) > 0
        : exceeds(density, OTHER_WEIGHT_ALONE) !== 0) &&
      distance(m.ground, m.twin!.ground) <= SAME_INK.hue
    )
      found.push({
        m,
        how: `has ${density > 1 ? 'bolder' : 'lighter'} text than in the mock-up`,
        key: `weight ${density > 1}`,
      });
  }
  for (const m of mock.parts) {
    const [own, theirs] = [m.radius, m.twin?.radius];
    const isAtRim = m.box.x <= 1 || m.box.x + m.box.width >= mock.image.width - 1;
    if (own === undefined || theirs === undefined || m.isSample || isAtRim || m.isPiece || m.twin!.isPiece) continue;
    const isFull = (radius: number, { box }: Part): boolean => radius > 0.4 * box.height;
    if (Math.abs(own - theirs) > Math.max(tolerance, SAME_RADIUS) && !(isFull(own, m) && isFull(theirs, m.twin!)))
      found.push({
        m,
        how: `has corners of about ${Math.round(theirs)} px radius; the mock-up has ${Math.round(own)}`,
        key: `corners ${own > theirs}`,
      });
  }
  const differences = [...new Set(found.map(({ key }) => key))].map((key): Difference => {
    const group = found.filter((one) => one.key === key);
    const [{ m, how }, names] = [group[0]!, group.map((one) => nameOf(one.m.twin!, app))];
    const summary = `${names[0]} ${how}${likewise(names, names[0]!)}`;
    return {
      kind: 'style',
      summary,
      mock: m.box,
      app: m.twin!.box,
      node: m.twin!.node,
      weight: area(m.box) * group.length,
    };
  });
  if (exceeds(usual[1]!, ALL_OTHER_SIZE) * exceeds(usual[0]!, OTHER_SIZE.height) <= 0) return differences;
  const summary = `most of the text, such as ${quoted(wordsOf(texts[0]!.twin!))}, is ${sized(usual[1]!)} than in the mock-up`;
  return [
    { kind: 'style', summary, mock: texts[0]!.box, app: texts[0]!.twin!.box, weight: area(app.image) },
    ...differences,
  ];
}
