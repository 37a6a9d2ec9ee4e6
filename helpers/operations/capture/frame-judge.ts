import type { ComparisonResult } from '../../base/contracts/comparison.ts';
import { SeerError } from '../../base/errors.ts';
import { type Box, boxOf, intersect, sameBox, sameSize, sizeOf, translate } from '../../base/geometry.ts';
import { Blink } from '../../core/compare/blink.ts';
import { findCarets, isThin } from '../../core/compare/caret.ts';
import { selectBoxes, unmatchedMask } from '../../core/compare/element-masks.ts';
import { checkMasks, comparisonResult, measure } from '../../core/compare/metrics.ts';
import { sizeFacts } from '../../core/compare/mismatch.ts';
import { type Placed, placeElements } from '../../core/elements/placed.ts';
import { type ChangeMap, comparePixels } from '../../core/image/compare.ts';
import type { Image } from '../../core/image/image.ts';
import { findRegions } from '../../core/image/regions.ts';
import { Motion } from '../../core/view/motion.ts';
import type { Desktop, ElementTree, Window } from '../../desktop/common/desktop.ts';
import { findWindow } from '../../desktop/common/target.ts';
import { layersOf, pixelsPerPoint, type Shot, windowBox } from './shot.ts';
import { readShot } from './view-shot.ts';

const MASK_WITHOUT_TREE =
  'An element mask needs the accessibility tree. "seer inspect" says how to turn it on; or use --ignore-rect.';

const MOTION_CELL_PX = 8;
/** A tree can lag behind the pixels, so one this old is read again if that costs no time. */
const FRESH_TREE_MS = 350;

export interface JudgeRules {
  maxDiffPercent: number;
  masks: Box[];
  ignoreElements: string[];
  /** With "wanted", an app that gives no elements is captured without them. */
  elements: 'no' | 'wanted' | 'required';
  ignoreCaret?: boolean;
}

/** Decides whether a frame shows the same as the anchor, given the masks, the elements and the caret. */
export class FrameJudge {
  lastComparison: ComparisonResult | null = null;
  readonly motion: Motion = new Motion();
  carets: Box[] = [];
  readonly blink: Blink<Shot> = new Blink((shot) => shot.picture.image);
  private readonly desktop: Desktop;
  private readonly rules: JudgeRules;
  /** The elements as read since the picture last changed. */
  private reading: { window: Window; tree: ElementTree } | undefined;
  private lastRead: { endMs: number; tookMs: number; image?: Image } = { endMs: 0, tookMs: 0 };
  private elementMasks: Box[] = [];
  private unmatched: string | undefined;

  constructor(desktop: Desktop, rules: JudgeRules) {
    this.desktop = desktop;
    this.rules = rules;
  }

  async matches(anchor: Shot, frame: Shot, signal: AbortSignal): Promise<boolean> {
    if (sameSize(anchor.picture.image, frame.picture.image) && arrangementOf(anchor) === arrangementOf(frame)) {
      const moving = await this.findMotion(anchor, frame, signal);
      if (moving.length === 0) return true;
      this.motion.note(moving, windowBox(frame));
    } else {
      this.motion.noteResize(sameSize(windowBox(anchor), windowBox(frame)));
      this.blink.forget();
      this.elementMasks = [];
    }
    this.reading = undefined;
    this.carets = [];
    return false;
  }

  needsElements(spareMs: number): boolean {
    if (this.rules.elements === 'no' && this.rules.ignoreElements.length === 0) return false;
    const { endMs, tookMs } = this.lastRead;
    return !this.reading || (performance.now() - endMs > FRESH_TREE_MS && 1.5 * tookMs < spareMs);
  }

  async readElements(frame: Shot, signal: AbortSignal): Promise<void> {
    const startMs = performance.now();
    const window = frame.layers ? frame.window : await findWindow(this.desktop, { windowId: frame.window.id }, signal);
    const tree = await readShot(this.desktop, { ...frame, window }, signal).catch((error): ElementTree => {
      if (signal.aborted || !(error instanceof SeerError) || error.code === 'accessibility_timeout') throw error;
      const masksElements = this.rules.ignoreElements.length > 0;
      if (masksElements && error.code === 'window_unavailable') throw error.with({ nextAction: MASK_WITHOUT_TREE });
      if (masksElements || this.rules.elements !== 'wanted') throw error;
      return { elements: [], issues: [error.code], advice: error.message };
    });
    this.reading = { window, tree };
    this.lastRead = { endMs: performance.now(), tookMs: performance.now() - startMs, image: frame.picture.image };
    this.unmatched = undefined;
    for (const selector of this.rules.ignoreElements) {
      const boxes = selectBoxes(selector, this.place(frame));
      if (boxes.length === 0) this.unmatched = selector;
      this.elementMasks.push(...boxes.filter((box) => !this.elementMasks.some((known) => sameBox(known, box))));
    }
  }

  async finalShot(anchor: Shot, frame: Shot, signal: AbortSignal): Promise<Shot> {
    // Some apps build their tree only once it has been asked for.
    if (this.reading?.tree.advice || this.unmatched) await this.readElements(frame, signal);
    this.refuseUnmatchedMask();
    const identical = Buffer.compare(anchor.picture.image.data, frame.picture.image.data) === 0;
    const elements = this.rules.elements === 'no' ? {} : this.reading;
    return { ...frame, ...elements, picture: identical ? anchor.picture : frame.picture };
  }

  refuseUnmatchedMask(): void {
    if (this.unmatched !== undefined) throw unmatchedMask(this.unmatched);
  }

  private async findMotion(anchor: Shot, frame: Shot, signal: AbortSignal): Promise<Box[]> {
    let changes = this.compare(anchor, frame);
    if (changes && this.rules.ignoreElements.length > 0) {
      // A masked element may have moved or grown.
      await this.readElements(frame, signal);
      changes = this.compare(anchor, frame);
    }
    if (!changes) return [];
    const regions = findRegions(changes, MOTION_CELL_PX).map((region) => region.box);
    if (!this.rules.ignoreCaret) return regions;
    const mayBeCaret = regions.length === 1 && isThin(regions[0]!);
    if (mayBeCaret && !this.blink.found() && (await this.isCaret(changes, anchor, frame, signal))) return [];
    return this.blink.explains(regions, anchor, frame) ? [] : regions;
  }

  /** An "l" looks like a caret, so the elements are read again for each new picture, and must still hold the same text. */
  private async isCaret(changes: ChangeMap, anchor: Shot, frame: Shot, signal: AbortSignal): Promise<boolean> {
    const earlier = this.reading && this.place(frame);
    const { image } = frame.picture;
    if (!earlier || Buffer.compare(this.lastRead.image!.data, image.data) !== 0) await this.readElements(frame, signal);
    const elements = this.place(frame);
    this.carets = findCarets(
      changes,
      { image: anchor.picture.image, elements: earlier ?? elements },
      { image, elements },
    );
    return this.carets.length > 0;
  }

  /** Null if the frames match. */
  private compare({ picture: before }: Shot, frame: Shot): ChangeMap | null {
    const after = frame.picture;
    const corner = windowBox(frame);
    const rects = this.rules.masks.map((mask) => translate(mask, corner.x, corner.y));
    const size = sizeOf(after.image);
    // The window may have shrunk since the masks were checked.
    const masks = [...rects, ...this.elementMasks].flatMap((mask) => intersect(mask, boxOf(size)) ?? []);
    checkMasks(masks, size);
    const comparison = comparePixels(before.image, after.image, masks);
    const facts = sizeFacts({ size, dpi: before.dpi }, { size, dpi: after.dpi });
    const measured = measure(comparison, facts, masks, { maxDiffPercent: this.rules.maxDiffPercent, resize: false });
    this.lastComparison = comparisonResult(measured, null);
    return measured.status === 'pass' ? null : comparison.map;
  }

  private place(frame: Shot): Placed[] {
    const { window, tree } = this.reading!;
    return placeElements({ elements: tree.elements, scale: pixelsPerPoint({ ...frame, window }) }, frame.picture.image);
  }
}

export function arrangementOf(shot: Shot): string {
  return JSON.stringify(layersOf(shot)?.map(({ kind, bounds }) => [kind, bounds]) ?? null);
}
