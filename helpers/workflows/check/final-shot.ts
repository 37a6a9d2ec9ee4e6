import { sameSize } from '../../base/geometry.ts';
import { DEFAULT_MIN_CONFIDENCE } from '../../core/assert/expectation.ts';
import { textsOf } from '../../core/elements/text.ts';
import { comparePixels } from '../../core/image/compare.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Settled } from '../../operations/capture/settle.ts';
import type { Shot, ShotLayer } from '../../operations/capture/shot.ts';
import { pixelsPerPoint } from '../../operations/capture/shot.ts';
import { readShot, shootView } from '../../operations/capture/view-shot.ts';
import type { Baseline } from '../../operations/evidence/baselines.ts';
import type { CheckFraming } from './framing.ts';

/** How many pixels differ from the baseline; infinite without one of the same size. */
export async function distanceFrom(baseline: Baseline | null, { picture: { image, rim = [] } }: Shot): Promise<number> {
  if (!baseline || !sameSize(baseline.image.size, image)) return Infinity;
  return comparePixels(await baseline.image.decode(), image, rim).changed;
}

/** A caret that only its blinking gave away is shown as the baseline has it. */
export async function inApprovedPhase(
  { shot, settled: { withCaret } }: { shot: Shot; settled: Settled },
  baseline: Baseline | null,
): Promise<Shot> {
  return withCaret && (await distanceFrom(baseline, withCaret)) < (await distanceFrom(baseline, shot))
    ? withCaret
    : shot;
}

/** Reads a new popup that exposes no text with OCR, so that the verdict can quote it. */
export async function withPopupTexts(
  { desktop, signal }: DesktopSession,
  shot: Shot,
  baseline: Baseline | null,
): Promise<Shot> {
  if (!baseline || !shot.layers || shot.layers.length <= (baseline.elements?.layers?.length ?? 1)) return shot;
  const exposed = new Set(
    shot.tree?.elements.filter((element) => textsOf(element).length > 0).map(({ layer }) => layer),
  );
  const layers: ShotLayer[] = [];
  for (const [index, layer] of shot.layers.entries()) {
    const request = { languages: [], scale: pixelsPerPoint(shot) };
    const lines =
      isPopup(layer.window) && !exposed.has(index)
        ? await desktop.readText(layer.picture.image, request, signal).catch(() => [])
        : [];
    layers.push({
      ...layer,
      text: lines
        .filter(({ confidence }) => confidence >= DEFAULT_MIN_CONFIDENCE)
        .map(({ text }) => text)
        .join(' '),
    });
  }
  return { ...shot, layers };
}

/** The whole view, if the comparison left part of it out. That is what a person should approve. */
export async function withExcused(
  { desktop, signal }: DesktopSession,
  shot: Shot,
  framing: CheckFraming,
): Promise<Shot | null> {
  if (!framing.hasExcused) return null;
  const whole = await shootView(desktop, shot.window.id, framing.whole, signal);
  if (whole.layers!.length <= shot.layers!.length) return null;
  return {
    ...whole,
    tree: await readShot(desktop, whole, signal).catch(() => shot.tree && { ...shot.tree, elements: [] }),
  };
}
