import type { Element } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import { sameBox, scaleBox, union } from '../../base/geometry.ts';
import { bare } from '../../core/elements/lookup.ts';
import { hasTrait, isControl } from '../../core/elements/roles.ts';
import { kinOf } from '../../core/elements/tree.ts';
import type { Conduct } from '../../core/explore/moves.ts';
import { movesOn } from '../../core/explore/moves.ts';
import type { Posture, Sight } from '../../core/explore/sight.ts';
import { postureOf, sightOf } from '../../core/explore/sight.ts';
import type { Shown, Surface } from '../../core/explore/surface.ts';
import { lastingIdentifier, layerInFront, surfaceOf } from '../../core/explore/surface.ts';
import { onlyShown, pictured } from '../../core/view/view.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Observed } from '../../operations/observe/observe.ts';
import { observe } from '../../operations/observe/observe.ts';
import type { Patience } from '../../operations/observe/patience.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import type { Scene } from '../../operations/steps/driver.ts';
import { Driver } from '../../operations/steps/driver.ts';
import { hasOpenMenu, lastingSelector, pick } from '../../operations/steps/pick.ts';
import { containersOf } from '../../operations/steps/scroll.ts';
import { wheelSpot } from '../../operations/steps/wheel.ts';
import type { Readings } from './read-drawn.ts';
import { drawnIn } from './read-drawn.ts';

/** One look at an app that is being explored. */
export interface Look {
  view: Observed;
  surface: Surface;
  posture: Posture;
  /** It takes a while to find a selector for each control, and most looks need none. */
  sight(): Promise<Sight>;
}

export type Limits = Pick<Conduct, 'isCautious' | 'avoid'> & { readings: Readings };

export async function lookAround(session: AppSession, patience: Patience, limits: Limits): Promise<Look> {
  const see = (): Promise<Observed> => observe(session, { patience, elements: 'wanted', live: 'outside' });
  let view = await see();
  const driver = new Driver({ ...session, timeoutSeconds: 0, startsInFront: true });
  if (await leaveTooltip(driver, view)) view = await see();
  await driver.openWindows();
  const { windows, scale } = view;
  const elements = onlyShown(view).tree!.elements.map((element) => ({
    ...element,
    identifier: lastingIdentifier(element),
  }));
  const scene: Scene = { windows, elements };
  const listed: Shown = {
    elements: pictured(onlyShown(view)),
    layers: view.layers.map((layer) => ({ ...layer, bounds: scaleBox(layer.bounds, 1 / scale) })),
    front: windows.indexOf(driver.front(windows)),
  };
  const drawn = await drawnIn(session, view, listed, layerInFront(listed), limits.readings);
  const shown = { ...listed, elements: [...listed.elements, ...drawn] };
  const surface = surfaceOf(shown);
  const sight = async (): Promise<Sight> => {
    const conduct: Conduct = {
      ...limits,
      selectorOf: (element, asMenuItem) => selectorOf(driver, scene, element, asMenuItem),
      menuBar: surface.kind === 'window' ? await session.desktop.listMenus?.(windows[0], session.signal) : undefined,
      scrollers: scrollersIn(driver, scene),
    };
    return sightOf(surface, shown, movesOn(surface, shown, conduct));
  };
  return { view, surface, posture: postureOf(shown), sight };
}

function scrollersIn(driver: Driver, scene: Scene): Conduct['scrollers'] {
  const front = driver.front(scene.windows);
  const [largest, ...others] = containersOf(driver, scene);
  // A step's point is measured in the first window, or in a modal dialog.
  const pointed = (front.modal || front === scene.windows[0] ? others : []).map((container) => {
    const { x, y } = wheelSpot(scene, container).at;
    return {
      id: container.id,
      at: [Math.round(x - front.bounds.x), Math.round(y - front.bounds.y)] as [number, number],
    };
  });
  return largest ? [{ id: largest.id }, ...pointed] : [];
}

/** A popup that offers nothing may be a tooltip that does not say so. True if the pointer was moved off it. */
async function leaveTooltip(driver: Driver, { windows, tree }: Observed): Promise<boolean> {
  const { desktop, signal } = driver.course;
  const isHeld = await driver.isHeld(windows);
  if (!windows.some(isPopup) || hasOpenMenu({ windows, elements: tree!.elements, isHeld })) return false;
  const { x, y, width, height } = windows.map(({ bounds }) => bounds).reduce(union);
  await desktop.point({ kind: 'hover', at: { x: x + width + 1, y: y + height + 1 } }, null, signal);
  return true;
}

/** The plainest name that a step would take for just this element. */
function selectorOf(driver: Driver, scene: Scene, { id }: Element, asMenuItem: boolean): string | undefined {
  const outer = scene.elements.find((other) => other.id === id)!;
  // A button may hold another of its name, and a step takes the inner one.
  const isTwin = ({ role, name, bounds, layer }: Element): boolean =>
    name === outer.name &&
    layer === outer.layer &&
    (role === outer.role || Boolean(bounds && outer.bounds && sameBox(bounds, outer.bounds)));
  const element =
    kinOf(outer, scene.elements).descendants.findLast((inner) => isControl(inner) && isTwin(inner)) ?? outer;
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
