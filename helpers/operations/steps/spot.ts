import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { StepTarget } from '../../base/contracts/steps.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { intersect, translate } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Driver, Scene } from './driver.ts';
import { Miss } from './driver.ts';
import type { Aim } from './pick.ts';

const MENU_ANSWER_SECONDS = 2;

/** A point that a step may press, in screen points. */
export interface Spot {
  at: Point;
  window: Window;
  scene: Scene;
  element?: LiveElement;
  /** The target as a suite file can keep it. */
  lasting: StepTarget;
}

export interface Reach extends Aim {
  verb: string;
  /** Looking at something, or dropping on it, does not need it enabled. */
  evenDisabled?: boolean;
  /** Brings all of it into view, and not only its centre. */
  whole?: boolean;
  /** The lists to page through, as some do not say what they hide. */
  searches?: (container: Element, scene: Scene) => boolean;
}

export function onScreen<P extends Point>({ windows: [first] }: Scene, place: P): P {
  return { ...place, x: place.x + first!.bounds.x, y: place.y + first!.bounds.y };
}

export function frameIn({ windows }: Scene, { layer = 0 }: Element): Box {
  return translate(windows[layer]!.bounds, -windows[0]!.bounds.x, -windows[0]!.bounds.y);
}

export async function press(
  driver: Driver,
  { at, window, scene, element }: Spot,
  kind: 'click' | 'double_click' | 'right_click' | 'hover' = 'click',
  leaves: boolean = false,
): Promise<void> {
  await driver.point({ kind, at, leaves }, window, scene.windows);
  if (kind !== 'click' || !isPopup(window) || typeof element?.confidence !== 'number') return;
  // Pixels do not say whether an item is enabled, but one that is makes its menu close or open another.
  await driver.until(
    `the menu to take ${quoted(String(element.value))}`,
    async () => {
      const now = await driver.openWindows();
      if (now.length === scene.windows.length && now.every(({ id }, index) => id === scene.windows[index]!.id))
        throw new Miss('it did not; the item may be disabled');
    },
    MENU_ANSWER_SECONDS,
  );
}

export function isSameControl(one: Element, other: Element): boolean {
  return (
    one.role === other.role &&
    one.layer === other.layer &&
    Boolean(one.bounds && other.bounds && intersect(one.bounds, other.bounds))
  );
}
