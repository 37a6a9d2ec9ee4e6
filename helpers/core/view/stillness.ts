import type { ComparisonResult } from '../../base/contracts/comparison.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf, containsBox, grow, intersect, sameBox, sameSize, subtract, translate } from '../../base/geometry.ts';
import { Blink } from '../compare/blink.ts';
import { findCarets, isThin } from '../compare/caret.ts';
import { selectBoxes } from '../compare/element-masks.ts';
import { checkMasks, comparisonResult, measure } from '../compare/metrics.ts';
import { sizeFacts } from '../compare/mismatch.ts';
import { hasTrait } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import type { ChangeMap } from '../image/compare.ts';
import { comparePixels } from '../image/compare.ts';
import type { Picture } from '../image/picture.ts';
import { findRegions } from '../image/regions.ts';
import { ringGone } from './focus-ring.ts';
import { Motion } from './motion.ts';
import { soleMatch } from './only-element.ts';
import type { View } from './view.ts';
import { placedIn } from './view.ts';

const CELL_PX = 8;
/** A spinner's smoothed edge lies just outside its box. */
const SPINNER_EDGE_PX = 2;

type Frame = View & { picture: Picture };

export interface StillnessRules {
  /** What may move in a view that is still. "restless" is any thin bar, and whatever the tree calls a spinner. */
  overlooks: 'nothing' | 'caret' | 'restless';
  maxDiffPercent?: number;
  /** From the corner of the window, or of `only`. */
  rects?: Box[];
  selectors?: string[];
  /** Only this element need be still. */
  only?: string;
}

/** Decides whether a frame shows the same as an earlier one, given the masks, the elements and the caret. */
export class Stillness {
  lastComparison: ComparisonResult | null = null;
  readonly motion: Motion = new Motion();
  readonly blink: Blink = new Blink();
  /** Where a caret was passed over since the picture last changed. */
  carets: Box[] = [];
  /** Where a focus ring has gone since then. */
  ring: Box | undefined;
  /** The spinners that were passed over in the last frame. */
  spinning: Box[] = [];
  /** An element mask that the last tree does not have. */
  unmatched: string | undefined;
  private readonly rules: StillnessRules;
  private masked: Box[] = [];
  private spinners: Box[] = [];
  private only: Box | undefined;

  constructor(rules: StillnessRules) {
    this.rules = rules;
  }

  /** Takes from a frame that has its tree where the masked elements and the spinners are. */
  learn(frame: View): void {
    const { selectors = [], only, overlooks } = this.rules;
    const placed = placedIn(frame).filter(({ away }) => !away);
    const boxes = selectors.map((selector) => selectBoxes(selector, placed));
    this.unmatched = selectors.find((_, index) => boxes[index]!.length === 0);
    this.masked.push(...boxes.flat().filter((box) => !this.masked.some((known) => sameBox(known, box))));
    this.only = only === undefined ? undefined : (soleMatch(frame, only)?.box ?? undefined);
    if (overlooks === 'restless')
      this.spinners = placed.flatMap((element) =>
        element.box && hasTrait(element, 'animated') ? grow(element.box, SPINNER_EDGE_PX) : [],
      );
  }

  /**
   * `withTree` reads the frame's elements, which is asked for only where they may explain a difference.
   * A frame that `isOvertime` would not have been taken on a quicker machine.
   */
  async matches(anchor: Frame, frame: Frame, withTree: () => Promise<Frame>, isOvertime = false): Promise<boolean> {
    const [was, is] = [anchor, frame].map(({ layers }) => layers!.map(({ kind, bounds }) => [kind, bounds]));
    const window = frame.layers![0]!.bounds;
    if (JSON.stringify(was) === JSON.stringify(is)) {
      const moving = await this.findMotion(anchor, frame, withTree, isOvertime);
      if (moving.length === 0) return true;
      this.motion.note(moving, this.only ?? window);
    } else {
      this.motion.noteResize(sameSize(anchor.layers![0]!.bounds, window));
      this.blink.forget();
      this.masked = [];
    }
    [this.carets, this.ring] = [[], undefined];
    return false;
  }

  private async findMotion(
    anchor: Frame,
    frame: Frame,
    withTree: () => Promise<Frame>,
    isOvertime: boolean,
  ): Promise<Box[]> {
    const { selectors = [], only, overlooks } = this.rules;
    let changes = this.compare(anchor, frame);
    if (changes && (selectors.length > 0 || only !== undefined)) {
      // The element may have moved or grown.
      await withTree();
      changes = this.compare(anchor, frame);
    }
    const regions = changes ? findRegions(changes, CELL_PX).map(({ box }) => box) : [];
    if (overlooks === 'restless') {
      this.spinning = this.spinners.filter((spinner) => regions.some((box) => intersect(box, spinner)));
      return regions.filter(
        (box) => !isThin(box) && !this.spinning.some((spinner) => containsBox(grow(spinner, CELL_PX), box)),
      );
    }
    if (!changes || overlooks === 'nothing') return regions;
    this.ring = isOvertime ? ringGone(changes, anchor, anchor.picture.image, frame.picture.image) : undefined;
    if (this.ring) return [];
    if (this.blink.explains(regions, anchor.picture.image, frame.picture.image)) this.carets = regions;
    else if (regions.length === 1 && isThin(regions[0]!)) {
      const now = await withTree();
      const [before, after] = [anchor.tree ? anchor : { ...anchor, tree: now.tree }, now].map((view) => ({
        image: view.picture.image,
        elements: placedIn(view),
        scale: view.scale,
      }));
      this.carets = findCarets(changes, before!, after!).known;
    } else return regions;
    return this.carets.length > 0 ? [] : regions;
  }

  /** The texts that the later frame has gained, outside the masks. */
  textsGained(earlier: Frame, later: Frame): string[] {
    const masks = this.masksOf(later);
    const known = new Set(earlier.tree?.elements.flatMap(textsOf));
    const counted = placedIn(later).filter(
      ({ box, away }) => box && !away && !masks.some((mask) => intersect(mask, box)),
    );
    return [...new Set(counted.flatMap(textsOf))].filter((text) => !known.has(text));
  }

  private masksOf({ picture, layers }: Frame): Box[] {
    const { x, y } = this.only ?? layers![0]!.bounds;
    const whole = boxOf(picture.size);
    const around = this.only ? subtract(whole, this.only) : [];
    const rects = this.rules.rects?.map((rect) => translate(rect, x, y)) ?? [];
    // The window may have shrunk since the masks were checked.
    return [...rects, ...this.masked, ...around].flatMap((mask) => intersect(mask, whole) ?? []);
  }

  /** Null if the frames match. */
  private compare({ picture: before }: Frame, frame: Frame): ChangeMap | null {
    const { maxDiffPercent = 0 } = this.rules;
    const [after, masks] = [frame.picture, this.masksOf(frame)];
    checkMasks(masks, after.size);
    const comparison = comparePixels(before.image, after.image, masks);
    const measured = measure(comparison, sizeFacts(before, after), masks, { maxDiffPercent, resize: false });
    this.lastComparison = comparisonResult(measured, null);
    return measured.status === 'pass' ? null : comparison.map;
  }
}
