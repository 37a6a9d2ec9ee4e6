import {
  area,
  type Box,
  boxOf,
  centre,
  containsPoint,
  grow,
  intersect,
  sameBox,
  sameSize,
} from '../../base/geometry.ts';
import type { Node, Pair } from '../elements/nodes.ts';
import { contentOf } from '../elements/nodes.ts';
import { isControl } from '../elements/roles.ts';
import type { Comparison } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import type { Region } from '../image/regions.ts';
import { findRegions } from '../image/regions.ts';
import { appearanceChanges, faintChanges, HALO_PX, itemAround, plainRegions } from './appearance.ts';
import { type Cause, type Rewording, type Thing, wordsOf } from './cause.ts';
import { findDimming } from './covering.ts';
import type { Draft, Side } from './draft.ts';
import { byImportance, RANK, withPixels } from './draft.ts';
import { areasOf } from './edits.ts';
import { elementChanges } from './element-changes.ts';
import { claimFringes } from './fringes.ts';
import { hasOtherFace } from './looks.ts';
import { sameContent } from './match.ts';
import { pixelMoves } from './pixel-moves.ts';
import type { LineReader } from './readings.ts';
import { readPlaces, readTheSame, textsRead } from './readings.ts';
import {
  isRestyled,
  isRewording,
  keepTheirWords,
  MIN_SWEPT,
  mayHoldManyLabels,
  redrawnLabels,
  sweeping,
  themeChange,
} from './sweeping.ts';
import { Unclaimed } from './unclaimed.ts';

const ARRIVALS: Cause['type'][] = ['presence', 'page', 'refilled', 'scrolled'];
/** Less than this is no scrim, and not worth the search. */
const MIN_COVERED_SHARE = 0.15;

export interface Account {
  drafts: Draft[];
  undescribed: number;
}

interface Setting {
  window: Box;
  /** Of the windows and popups whose size changed. */
  sizes: Draft[];
  /** A dialog or a popup came or went. */
  hasOtherLayers: boolean;
  read?: LineReader;
}

/** Proposes causes, from the surest to the vaguest, and hands each the changed pixels that it accounts for. */
export async function accountFor(
  before: Side,
  after: Side,
  comparison: Comparison,
  { window, sizes, hasOtherLayers, read }: Setting,
): Promise<Account> {
  const { edits, layout, items, trees } = elementChanges(before, after, comparison.map, sizes);
  const images: [Image, Image] = [before.image, after.image];
  const whole = boxOf(before.image);
  const cellPx = Math.max(8, Math.round(Math.max(whole.width, whole.height) / 180));
  const under = (sweep: Draft, kept: Draft[]): Account => {
    handOut([...kept, ...sizes], comparison).claim(sweep, whole);
    return { drafts: withPixels([sweep, ...kept, ...sizes]), undescribed: 0 };
  };
  // A new theme or font moves and resizes things too; only what the window says or holds is listed beside it.
  const lasting = edits.filter((draft) => draft.rank !== RANK.focus);
  const isWidespread = comparison.changed >= MIN_COVERED_SHARE * area(window);
  const dimming = isWidespread ? findDimming(...images, comparison.map, window) : null;
  if (dimming?.panel) {
    const { kind, panel } = dimming;
    const shown = trees[kind === 'added' ? 1 : 0].filter((node) => node.isItem && intersect(node.box, panel));
    const texts = wordsOf(shown.filter(({ twin }) => !twin || !sameContent(twin, twin.twin!)));
    const beside = lasting.filter(
      ({ areas, cause }) => cause.type === 'text' && !areas.some((box) => intersect(box, panel)),
    );
    return under({ ...sweeping({ type: 'covered', kind, texts }), areas: [panel] }, beside);
  }
  if (dimming && hasOtherLayers)
    return under({ cause: { type: 'dimmed', kind: dimming.kind }, rank: RANK.faint, areas: [] }, lasting);
  // A pane that opens has colours of its own, as has what is scrolled into view.
  const arrivals = [...edits, ...layout].filter(({ cause }) => ARRIVALS.includes(cause.type));
  const isNewPane = arrivals.length > 0 && handOut(arrivals, comparison).count < comparison.changed / 2;
  const theme = isNewPane ? null : themeChange(...images, comparison, cellPx, sizes.length > 0);
  if (theme?.rank === RANK.wholeWindow) return under(theme, lasting);
  const language = lasting.find((draft) => draft.rank === RANK.wholeWindow);
  if (language)
    return under(
      language,
      lasting.filter((draft) => draft !== language),
    );

  const drafts = [...edits, ...sizes, ...layout];
  const unclaimed = handOut(drafts, comparison);
  const plain = (): Region[] => (unclaimed.count > 0 ? plainRegions(unclaimed.map, cellPx) : []);
  const leftOver = (): Region[] => (unclaimed.count > 0 ? findRegions(unclaimed.map, cellPx) : []);
  const describe = (regions: Region[], among: Pair[] = items): Draft[] =>
    appearanceChanges(...images, regions, among, unclaimed.map);
  const add = (found: Draft[], haloPx: number = 0): void => {
    for (const margin of new Set([0, haloPx]))
      for (const draft of found) for (const box of draft.areas) unclaimed.claim(draft, grow(box, margin));
    drafts.push(...found);
  };
  // An item that changed colour or face keeps its pixels, even inside a container that was stretched.
  const steady = items.filter(({ before: old, after: now }) => sameSize(old.extent, now.extent));
  const hasNewFace = ({ role, box }: Thing): boolean =>
    steady.some((pair) => pair.before.box === box && sameBox(box, pair.after.box)) &&
    hasOtherFace(...images, role, box);
  if (drafts.some((draft) => draft.wake?.length))
    add(
      describe(plain(), steady).filter(
        ({ cause }) => cause.type === 'look' && (cause.colours || hasNewFace(cause.thing)),
      ),
    );
  for (const draft of withPixels(drafts))
    for (const box of draft.wake ?? []) unclaimed.claim(draft, grow(box, HALO_PX));
  // An underline or a ring may be all that shows of a new state.
  const fringed = drafts.filter(({ pixels, cause }) => pixels || cause.type === 'state' || cause.type === 'value');
  if (fringed.length > 0) claimFringes(fringed, leftOver(), items, unclaimed);

  let regions = plain();
  const readings =
    read && (regions.length >= MIN_SWEPT || regions.some(({ box }) => !isToldByTree(itemAround(box, items))))
      ? await readPlaces(
          read,
          images,
          regions.map(({ box }) => box),
        )
      : undefined;
  const shifted = withPixels(layout).flatMap(({ areas }) => areas);
  const isBusy =
    regions.length + shifted.length / 2 >= MIN_SWEPT &&
    mayHoldManyLabels(before.image, [...regions.map(({ box }) => box), ...shifted], cellPx, items);
  // Text that was scrolled by a fraction of a pixel is smoothed anew.
  const scrolls = layout.filter(({ cause }) => cause.type === 'scrolled');
  const redrawn = isBusy ? redrawnLabels(...images, [...lasting, ...scrolls], items) : [];
  const isFont =
    redrawn.length > 0 && (keepTheirWords(redrawn, items) || (readings !== undefined && readTheSame(readings)));
  // Where an element gives its own words, OCR has nothing to add but mistakes.
  const worded = items.flatMap((pair) => (isWorded(pair.before) ? areasOf(pair) : []));
  const texts = (readings && !isFont ? textsRead(readings, images, unclaimed.map) : []).filter(
    ({ areas }) => !worded.some((box) => containsPoint(box, centre(areas[0]!))),
  );
  add(texts);

  if (texts.length > 0) regions = plain();
  const rigid = items.filter(({ before }) => before.role !== 'AXTextArea');
  const moves = pixelMoves(
    ...images,
    regions.filter((region) => !itemAround(region.box, rigid)),
    unclaimed,
    [...withPixels(drafts), ...sizes],
  );
  drafts.push(...moves.filter((move) => !drafts.includes(move)));
  for (const draft of sizes) {
    // A border or a scroll bar that went with the edge reaches into the room that the window gained or lost.
    const edges = leftOver().filter(
      ({ box }) => !itemAround(box, steady) && draft.strips!.some((strip) => intersect(grow(strip, 1), box)),
    );
    for (const box of [...draft.strips!, ...edges.map((region) => region.box)]) unclaimed.claim(draft, box);
  }
  if (moves.length + sizes.length > 0) regions = plain();
  const looks = describe(regions);
  add(looks, 1);

  const examples = texts.flatMap(({ cause }): Rewording[] =>
    cause.type === 'lineEdited' && isRewording(cause.before, cause.after) ? [[cause.before, cause.after]] : [],
  );
  if (redrawn.length > 0 && examples.length >= MIN_SWEPT)
    return under(sweeping({ type: 'language', examples, isRead: true }), lasting);
  const isVague = redrawn.length > 0 && looks.length >= MIN_SWEPT && texts.length === 0;
  const type = isFont ? 'font' : isRestyled(withPixels(drafts), items) ? 'style' : isVague ? 'lettering' : null;
  if (type)
    return under(sweeping({ type }), [
      ...lasting,
      ...(isFont || isVague ? looks.filter((draft) => draft.standsOut) : []),
    ]);

  // Past the limit of described regions, what is left is not all faint.
  if (plain().length > 0) return { drafts: withPixels(drafts), undescribed: leftOver().length };
  // Items that share a new colour may be only most of their region, so what they leave is described in turn.
  for (let rest = leftOver(); rest.length > 0; rest = leftOver())
    for (const faint of theme ? [{ ...theme, areas: [whole] }] : faintChanges(rest, describe(rest), unclaimed.map)) {
      const same = looks.find(({ cause }) => JSON.stringify(cause) === JSON.stringify(faint.cause));
      if (!same) add([faint]);
      else for (const box of faint.areas) unclaimed.claim(same, box);
    }
  return { drafts: withPixels(drafts), undescribed: 0 };
}

function isToldByTree(item: Node | undefined): boolean {
  return item !== undefined && item.role !== 'AXTextArea' && isWorded(item);
}

function isWorded(node: Node): boolean {
  return isControl(node) ? Object.values(contentOf(node)).some(Boolean) : node.role === 'AXStaticText';
}

function handOut(drafts: Draft[], { map, changed }: Comparison): Unclaimed {
  const unclaimed = new Unclaimed(map, changed);
  for (const draft of drafts.sort(byImportance)) Object.assign(draft, { pixels: 0, claimed: undefined });
  // An edit that was pushed to where another happened must keep a pixel, or it would not be told.
  for (const draft of drafts.filter(({ rank }) => rank >= RANK.text && rank <= RANK.restyled))
    unclaimed.claimOne(draft);
  for (const draft of drafts) for (const box of draft.areas) unclaimed.claim(draft, box);
  for (const draft of drafts)
    for (const box of draft.pixels ? draft.areas : []) unclaimed.claim(draft, grow(box, HALO_PX));
  return unclaimed;
}
