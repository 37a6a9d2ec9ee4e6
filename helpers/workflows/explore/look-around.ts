import type { Element } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import { scaleBox } from '../../base/geometry.ts';
import { bare } from '../../core/elements/lookup.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import type { Conduct } from '../../core/explore/moves.ts';
import { movesOn } from '../../core/explore/moves.ts';
import type { Posture, Sight } from '../../core/explore/sight.ts';
import { postureOf, sightOf } from '../../core/explore/sight.ts';
import type { Shown, Surface } from '../../core/explore/surface.ts';
import { surfaceOf } from '../../core/explore/surface.ts';
import { onlyShown, pictured } from '../../core/view/view.ts';
import type { Observed } from '../../operations/observe/observe.ts';
import { observe } from '../../operations/observe/observe.ts';
import type { Patience } from '../../operations/observe/patience.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import type { Scene } from '../../operations/steps/driver.ts';
import { Driver } from '../../operations/steps/driver.ts';
import { lastingSelector, pick } from '../../operations/steps/pick.ts';
import { containersOf } from '../../operations/steps/scroll.ts';

/** One look at an app that is being explored. */
export interface Look {
  view: Observed;
  surface: Surface;
  posture: Posture;
  /** It takes a while to find a selector for each control, and most looks need none. */
  sight(): Promise<Sight>;
}

export type Limits = Pick<Conduct, 'isCautious' | 'avoid'>;

export async function lookAround(session: AppSession, patience: Patience, limits: Limits): Promise<Look> {
  const view = await observe(session, { patience, elements: 'wanted', live: 'outside' });
  const driver = new Driver({ ...session, timeoutSeconds: 0, startsInFront: true });
  await driver.openWindows();
  const { windows, scale } = view;
  const scene: Scene = { windows, elements: onlyShown(view).tree!.elements };
  const shown: Shown = {
    elements: pictured(onlyShown(view)),
    layers: view.layers.map((layer) => ({ ...layer, bounds: scaleBox(layer.bounds, 1 / scale) })),
    front: windows.indexOf(driver.front(windows)),
  };
  const surface = surfaceOf(shown);
  const sight = async (): Promise<Sight> => {
    const scroller = containersOf(driver, scene)[0];
    const conduct: Conduct = {
      ...limits,
      selectorOf: (element, asMenuItem) => selectorOf(driver, scene, element, asMenuItem),
      scroller: shown.elements.find(({ id }) => id === scroller?.id),
    };
    return sightOf(surface, shown, movesOn(surface, shown, conduct));
  };
  return { view, surface, posture: postureOf(shown), sight };
}

/** The plainest name that a step would take for just this element. */
function selectorOf(driver: Driver, scene: Scene, { id }: Element, asMenuItem: boolean): string | undefined {
  const element = scene.elements.find((other) => other.id === id)!;
  const aim = asMenuItem ? { suits: (other: Element): boolean => hasTrait(other, 'menuEntry') } : {};
  const plain = bare(element.name ?? '');
  try {
    if (plain && pick(driver, scene, plain, aim) === element) return plain;
  } catch (error) {
    if (!hasCode(error, 'selector_ambiguous', 'invalid_arguments')) throw error;
  }
  try {
    return lastingSelector(driver, scene, element, aim);
  } catch (error) {
    // A name may read as a broken pattern, or as a ref.
    if (hasCode(error, 'invalid_arguments')) return undefined;
    throw error;
  }
}
