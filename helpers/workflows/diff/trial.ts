import type { DiffScreen } from '../../base/contracts/diff.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { Masks } from '../../base/contracts/verify.ts';
import { listMasks } from '../../core/compare/masks.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { type Variation, variationAmong } from '../../core/view/variation.ts';
import { NO_MASKS } from '../../operations/evidence/baselines.ts';
import { viewOf } from '../../operations/evidence/subject.ts';
import { type Contrast, causesIn, contrast, type Difference, faultsIn, masksFitting, recursIn } from './differences.ts';
import type { Lookout } from './lookout.ts';
import { renamedWay } from './renames.ts';
import type { Screen } from './screens.ts';
import { type Aim, isSeen, joinMasks, type Missed, masksOf, type Seen, type Shot } from './shot.ts';

/** Two looks that agree settle it, and a third decides between two that do not. */
const MAX_LOOKS = 3;

type Compared = 'base' | 'head';

export interface Outcome {
  status: DiffScreen['status'];
  /** Of the two sides, or of the one that has the screen. */
  contrast?: Contrast;
  differences: Difference[];
  missed?: Missed & { side: Compared | 'both' };
  /** What came and went between looks at one build. */
  fleeting: string[];
}

/** One screen, looked at on both sides for as long as it takes to know what the branch did to it. */
export class Trial {
  readonly screen: Screen;
  /** How each side gets there. */
  readonly ways: Record<Compared, CheckFields>;
  outcome: Outcome = { status: 'not_compared', differences: [], fleeting: [] };
  /** What varies in the base, and so is left out. */
  unstable: Masks = NO_MASKS;
  fleetingCrash?: string;
  /** One side does not get there by the other's steps. */
  isRenamed = false;
  /** The first thing on the way that was seen to be renamed. */
  renaming?: Contrast;
  base!: Shot;
  private head!: Shot;
  private isRemembered = false;
  private readonly lookout: Lookout;

  constructor(lookout: Lookout, screen: Screen) {
    this.lookout = lookout;
    this.screen = screen;
    this.ways = { base: (screen.isPaired && screen.baseFields) || screen.fields, head: screen.fields };
  }

  /** One look at each side; the base's may be an earlier call's. */
  async begin(): Promise<void> {
    const { fields, baseFields, isPaired } = this.screen;
    if (fields.command === undefined) {
      const reason = 'it checks an app that is already running, which is neither of the two builds';
      this.base = { miss: 'error', reason, nextAction: 'Give the check a "command", or leave it out with --only.' };
      this.outcome.missed = { ...this.base, side: 'head' };
      return;
    }
    await this.findBase();
    if (!isSeen(this.base) && baseFields && !isPaired) {
      this.ways.base = baseFields;
      this.isRenamed = true;
      await this.findBase();
    }
    this.head = await this.shoot('head');
    await this.followRenames();
    await this.weigh();
  }

  /** Looks again, so that only what repeats is left. */
  async confirm(): Promise<void> {
    if (!isSeen(this.base) || !isSeen(this.head)) {
      if (this.screen.fields.command === undefined) return;
      await this.retryMisses();
      if (this.outcome.differences.length === 0 || !isSeen(this.base) || !isSeen(this.head)) return;
    }
    const [bases, heads] = [[this.base], [this.head]];
    for (let looks = 2; looks <= MAX_LOOKS; looks++) {
      // The base is seen after the working tree as well as before, so a clock that ticked between them ticks within it.
      const more = [await this.shootSeen('base')];
      if (this.isRemembered && isSeen(more[0]) && (await this.variation([bases[0]!, more[0]])).differing > 0) {
        // The date, or the machine, may have changed since.
        this.base = bases[0] = more[0];
        more[0] = await this.shootSeen('base');
      }
      this.isRemembered = false;
      more.push(await this.shootSeen('head'));
      const lost = more.findIndex((shot) => !isSeen(shot));
      if (lost >= 0) return this.giveUp({ ...(more[lost] as Missed), side: lost === 0 ? 'base' : 'head' });
      bases.push(more[0] as Seen);
      heads.push(more[1] as Seen);
      if (await this.settle(bases, heads, looks === MAX_LOOKS)) break;
    }
    this.keepBase();
  }

  /** False if the looks so far disagree, and another may be taken. */
  private async settle(bases: Seen[], heads: Seen[], isLast: boolean): Promise<boolean> {
    const variation = await this.variation(bases);
    if (variation.isMaskable) this.unstable = joinMasks(this.unstable, variation);
    const contrasts: Contrast[] = [];
    for (const [index, head] of heads.entries()) contrasts.push(await this.contrast(bases[index]!, head));
    const signatures = contrasts.map((each) =>
      causesIn(each)
        .map(({ signature }) => signature)
        .sort()
        .join(),
    );
    const isAgreed = variation.isMaskable && signatures.every((each) => each === signatures[0]);
    if (!isAgreed && !isLast) return false;

    const isClean = ({ differences }: Contrast): boolean => differences.length === 0;
    const repeated = (own: Contrast): Difference[] =>
      own.differences.filter((difference) => contrasts.some((other) => other !== own && recursIn(difference, other)));
    // Of three looks, two that agree are right. Failing that, the one with the most that others bear out.
    const twin = signatures.findIndex((each, index) => signatures.lastIndexOf(each) > index);
    const chosen = contrasts[twin] ?? contrasts.toSorted((a, b) => repeated(b).length - repeated(a).length)[0]!;
    const differences = repeated(chosen);
    const fleeting = contrasts.flatMap((each) =>
      causesIn(each).filter((one) => !recursIn(one, { ...chosen, differences })),
    );
    const isPictured = ({ change }: Difference): boolean => Boolean(change?.pixels_changed);
    const isInDoubt = differences.some(isPictured)
      ? !variation.isMaskable && twin < 0
      : !contrasts.some((each) => isClean(each) || !each.differences.some(isPictured));
    if (isInDoubt) {
      const reason = `it looks different at every start: ${variation.varies[0] ?? fleeting[0]?.summary}`;
      this.giveUp({
        miss: 'error',
        side: variation.differing > 0 ? 'base' : 'head',
        reason,
        nextAction: 'Give the app fixed data, or mask what varies with "ignore_elements".',
      });
      return true;
    }
    this.base = bases[contrasts.indexOf(chosen)]!;
    this.conclude({ ...chosen, differences }, [...new Set(fleeting.map(({ summary }) => summary))]);
    return true;
  }

  private async findBase(): Promise<void> {
    const known = await this.lookout.memory.screen(this.screen.name, this.ways.base);
    this.isRemembered = known !== undefined;
    this.base = known?.shot ?? (await this.shoot('base', { like: undefined }));
    this.unstable = known?.unstable ?? (isSeen(this.base) ? this.base.restless : NO_MASKS);
    if (!known && isSeen(this.base)) this.keepBase();
  }

  /** A step that names something which one side calls otherwise is a renamed way to the same screen. */
  private async followRenames(): Promise<void> {
    for (;;) {
      const lost = isSeen(this.base) ? 'head' : 'base';
      const [missed, other] = lost === 'head' ? [this.head, this.base] : [this.base, this.head];
      if (isSeen(missed) || missed.miss !== 'unreached' || !isSeen(other)) return;
      const way = await renamedWay(this.lookout, this.ways, lost, missed);
      if (!way) return;
      this.isRenamed = true;
      this.renaming ??= way.proof;
      this.ways[lost] = { ...this.ways[lost], steps: way.steps };
      if (lost === 'base') await this.findBase();
      else this.head = await this.shoot('head');
    }
  }

  private async retryMisses(): Promise<void> {
    const first = this.outcome.missed;
    // Both sides failing alike is no chance.
    if (!isSeen(this.base) && !isSeen(this.head) && this.base.miss === 'crash' && this.head.miss === 'crash') return;
    if (!isSeen(this.head)) this.head = await this.shoot('head', { isPatient: true });
    if (!isSeen(this.base) && !this.isRemembered && (isSeen(this.head) || this.head.miss === 'crash')) {
      this.base = await this.shoot('base', { isPatient: true });
      if (isSeen(this.base) || this.base.miss === 'unreached') this.keepBase();
    }
    await this.weigh();
    // A crash that does not repeat is still worth a look.
    if (first?.miss === 'crash' && first.side === 'head' && isSeen(this.head))
      this.fleetingCrash = `a crash, once: ${first.reason}`;
  }

  /** What one look at each side comes to. */
  private async weigh(): Promise<void> {
    const { base, head } = this;
    if (isSeen(base) && isSeen(head)) return this.conclude(await this.contrast(base, head));
    const isBroken = (shot: Shot): boolean => !isSeen(shot) && shot.miss !== 'unreached';
    const side = isSeen(head) || (isBroken(base) && !isBroken(head)) ? 'base' : 'head';
    const isShared = !isSeen(base) && !isSeen(head) && base.miss === head.miss;
    const missed = { ...((side === 'base' ? base : head) as Missed), side: isShared ? 'both' : side } as const;
    const isBrought = missed.miss === 'crash' && side === 'head' && !isBroken(base);
    const shown = [base, head].find(isSeen);
    const status = isBrought
      ? 'changed'
      : missed.miss !== 'unreached' || !shown
        ? 'not_compared'
        : side === 'base'
          ? 'added'
          : 'removed';
    const alone = shown && (status === 'added' || status === 'removed') ? await this.contrast(null, shown) : undefined;
    this.outcome = {
      status,
      missed,
      contrast: alone,
      // An exception in a handler often leaves the app running, and its dialog unopened.
      differences: status === 'added' ? alone!.differences : status === 'removed' ? faultsIn(head) : [],
      fleeting: [],
    };
  }

  private conclude(found: Contrast, fleeting: string[] = []): void {
    const { status, error, recovery } = found.judged.verdict;
    // Pixels that differ are never "the same", whatever became of their explanation.
    if (status === 'fail' && found.judged.verdict.changes.length === 0)
      this.giveUp({ miss: 'error', side: 'head', reason: found.judged.verdict.summary });
    else if (error)
      this.giveUp({ miss: 'error', side: 'head', reason: error.message, nextAction: recovery?.next_action });
    else
      this.outcome = {
        status: found.differences.length > 0 ? 'changed' : 'same',
        contrast: found,
        differences: found.differences,
        fleeting,
      };
  }

  private giveUp(missed: Outcome['missed']): void {
    this.outcome = { status: 'not_compared', missed, differences: [], fleeting: [] };
  }

  private contrast(base: Seen | null, head: Seen): Promise<Contrast> {
    const { session, loop } = this.lookout;
    const { name, fields } = this.screen;
    return contrast(session, { name, fields, loop, masks: this.masks }, base, head);
  }

  private variation(shots: Seen[]): Promise<Variation> {
    const settings = compareSettings({ ...this.screen.fields, ...masksFitting(this.masks, ...shots) });
    const views = shots.map(({ subject, blink }) => ({ ...viewOf(subject), blink }));
    return variationAmong(views, settings, listMasks(settings));
  }

  private get masks(): Masks {
    return joinMasks(masksOf(this.screen.fields), this.unstable);
  }

  /** For a side that has shown the screen before. */
  private async shootSeen(side: Compared): Promise<Shot> {
    const shot = await this.shoot(side, { isPatient: true });
    return isSeen(shot) ? shot : this.shoot(side, { isPatient: true });
  }

  private shoot(side: Compared, aim: Aim = {}): Promise<Shot> {
    const { base, head } = this;
    const masks = joinMasks(this.unstable, side === 'head' && isSeen(head) ? head.restless : {});
    return this.lookout.camera.shoot(side, this.screen.name, this.ways[side], {
      like: [side === 'head' ? head : base, base].find(isSeen),
      masks,
      ...aim,
    });
  }

  private keepBase(): void {
    this.lookout.memory.keepScreen(this.screen.name, this.ways.base, { shot: this.base, unstable: this.unstable });
  }
}
