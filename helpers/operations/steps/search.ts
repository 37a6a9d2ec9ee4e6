import type { Element } from '../../base/contracts/element.ts';
import { SeerError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';
import { holderOf, onlyDrawn, recognised, withCaption } from './drawn-text.ts';
import { type Driver, Miss, type Scene, unlessTreeless } from './driver.ts';
import { absence, isRef, obstacleOf, pick } from './pick.ts';
import { scrollToHidden } from './scroll.ts';
import type { Reach } from './spot.ts';

/** Reading what is scrolled away costs more, so a target that may just be late is not looked for there every time. */
const SEARCH_AWAY_MS = 1500;
/** An element may just be late, so its name is looked for in the pixels only after this. */
const LOOK_FOR_DRAWN_MS = 1000;
const MENU_SETTLES_MS = 600;
/** Which of those looks reads the whole picture. */
const THOROUGH_LOOK = 2;

/** Looks further and further for one step's target: in the tree, in what is scrolled away, and in the pixels. */
export class Search {
  /** The target is to be found among the words that are drawn. */
  readsPixels: boolean;
  private readonly driver: Driver;
  private readonly how: Reach;
  private searches: Reach['searches'];
  private searchedAtMs: number = -Infinity;
  private lookedAtMs: number = performance.now();
  private exposedAtMs: number = performance.now();
  private looks: number = 0;
  /** What keeps the target away, once it is known to be there. */
  private obstacle: string | undefined;
  /** The target's label, where the tree has the control alone. */
  private caption: Element | undefined;

  constructor(driver: Driver, how: Reach) {
    [this.driver, this.how, this.searches, this.readsPixels] = [driver, how, how.searches, how.ocr === true];
  }

  async scene(selector: string): Promise<Scene> {
    const orTreeless = this.mayBeDrawn(selector) ? unlessTreeless : undefined;
    const read = this.readsPixels ? null : await this.driver.read().catch(orTreeless);
    this.readsPixels = read === null;
    return read ? withCaption(read, this.caption) : recognised(this.driver, selector);
  }

  /** Prepares the next try, and says why this scene lacked the target. */
  async widen(scene: Scene, selector: string, isLast: boolean): Promise<Miss> {
    const { driver, how } = this;
    // A tree may hold nothing of a menu that hangs from a button, or nothing while the menu changes its size.
    if (!(scene.isHeld && scene.tree?.issues.includes('overlay_not_exposed'))) this.exposedAtMs = performance.now();
    if (performance.now() - this.exposedAtMs > MENU_SETTLES_MS) this.readsPixels = true;
    if (!this.readsPixels && !isRef(selector) && (isLast || performance.now() - this.lookedAtMs > LOOK_FOR_DRAWN_MS))
      await this.lookInPixels(scene, selector, isLast);
    // This comes last, as it leaves the scene out of date.
    if (!this.readsPixels && !this.caption && !isLast && performance.now() - this.searchedAtMs > SEARCH_AWAY_MS) {
      const { pagedInVain, obstacle } = await scrollToHidden(driver, selector, { ...how, searches: this.searches });
      if (pagedInVain) this.searches = undefined;
      this.obstacle = obstacle ?? this.obstacle;
      this.searchedAtMs = performance.now();
    }
    return this.obstacle ? new Miss(this.obstacle) : absence(driver, selector, scene, how.searches !== undefined);
  }

  /** One notch can fling a list so far that it drops the row that was to be nudged. */
  mayHaveLost(): void {
    [this.searches, this.searchedAtMs] = [this.searches ?? (() => true), -Infinity];
  }

  private async lookInPixels(scene: Scene, selector: string, isLast: boolean): Promise<void> {
    const { driver, how } = this;
    const line = await onlyDrawn(driver, scene, selector, how, ++this.looks !== THOROUGH_LOOK);
    this.lookedAtMs = performance.now() + LOOK_FOR_DRAWN_MS;
    if (!line) return;
    const holder = holderOf(scene, line);
    const obstacle = holder && obstacleOf(driver, scene, holder);
    const labelled = how.suits && pick(driver, withCaption(scene, line), selector, how);
    if (obstacle) this.obstacle = obstacle;
    else if (labelled && how.suits!(labelled)) this.caption = line;
    else if (this.mayBeDrawn(selector) && !isLast) this.readsPixels = true;
    else
      throw new SeerError(
        'insufficient_evidence',
        `${quoted(selector)} is drawn, but the app gives no element for it`,
        {
          nextAction: `Press it as ${quoted(`click ocr:${selector}`)}, or at a point.`,
        },
      );
  }

  /** Pixels tell neither a role nor a state. */
  private mayBeDrawn(selector: string): boolean {
    return !this.how.suits && !this.how.role && !isRef(selector);
  }
}
