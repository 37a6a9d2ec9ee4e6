import type { Box } from '../../base/geometry.ts';
import { containsBox } from '../../base/geometry.ts';
import { comparePixels } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import { isThin } from './caret.ts';

/** Off, on, off, on: a letter that is typed and deleted does not get that far. */
const SWINGS = 3;
/** A caret that fades has many phases. This many cover several blinks. */
const KEPT_PHASES = 64;

/** Recognises a caret by its pixels alone: a thin bar that comes and goes in one place while all else stays. */
export class Blink {
  private box: Box | null = null;
  private phases: { bar: Image; prominence: number }[] = [];
  private isFound: boolean = false;

  /** Takes the regions in which two frames differ, and says whether that is only the blink. */
  explains(regions: Box[], before: Image, after: Image): boolean {
    const [region] = regions;
    if (!region || regions.length > 1 || !isThin(region)) {
      this.forget();
      return false;
    }
    const isKnown = this.box !== null && containsBox(this.box, region);
    if (!isKnown) this.forget();
    this.box ??= region;
    const { box } = this;
    const seen = (isKnown ? [after] : [before, after]).map((image) => ({
      bar: crop(image, box),
      prominence: prominenceOf(image, box),
    }));
    this.phases = [...this.phases, ...seen].slice(0, KEPT_PHASES);
    const levels = this.phases.map(({ prominence }) => prominence);
    const middle = (Math.max(...levels) + Math.min(...levels)) / 2;
    this.isFound ||=
      levels.filter((level, at) => at > 0 && level > middle !== levels[at - 1]! > middle).length >= SWINGS;
    return this.isFound;
  }

  forget(): void {
    [this.box, this.phases, this.isFound] = [null, [], false];
  }

  /** The bar's box, and what that was seen to show, the plainest bar first. */
  found(): { box: Box; phases: Image[] } | undefined {
    const phases = this.phases.toSorted((a, b) => b.prominence - a.prominence).map(({ bar }) => bar);
    return this.isFound ? { box: this.box!, phases } : undefined;
  }
}

/** How much a bar differs from the columns on either side of it. */
function prominenceOf(image: Image, bar: Box): number {
  const column = (x: number): Image => crop(image, { ...bar, x, width: 1 });
  const middle = column(bar.x + (bar.width >> 1));
  return [bar.x - 1, bar.x + bar.width].reduce((sum, x) => sum + comparePixels(middle, column(x), []).magnitudeSum, 0);
}
