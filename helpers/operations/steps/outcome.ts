import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { type SeerError, usageError } from '../../base/errors.ts';
import { intersect, translate } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { floatingIn } from '../../core/elements/floating.ts';
import { hasRole, hasTrait, isTextInput, roleInWords } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Driver, Scene } from './driver.ts';
import { Miss, unlessMissed } from './driver.ts';
import { looksTheSame } from './pixels.ts';
import type { Spot } from './spot.ts';
import { frameIn, press } from './spot.ts';

/** An input has been sent; its effect shows within this. */
const EFFECT_SECONDS = 3;
/** A control that tells of its focus has done so by now. */
const FOCUS_MS = 400;

const MAY_BE_DISABLED = 'it may be disabled, which the app does not say';

/** Where the app does not say whether a control is enabled: one that is takes the focus, or makes something change. */
export async function awaitReaction(driver: Driver, { element, scene: before, lasting }: Spot): Promise<void> {
  if (element?.enabled !== null || element.focused) return;
  // A row may answer only by its looks, and one that is selected not at all.
  const isRow = hasTrait(element, 'listPart') && driver.course.desktop.capturesQuietly && element.selected !== true;
  if (!isRow && !hasTrait(element, 'pressable', 'opens')) return;
  const stateOf = ({ windows, elements }: Scene): string => JSON.stringify([windows.map(({ id }) => id), elements]);
  await driver.until(
    `${quoted(String(lasting))} to take the press`,
    async () => {
      const now = await driver.read().catch(unlessMissed(null));
      if (now && stateOf(now) === stateOf(before) && (await looksTheSame(driver, before, now)))
        throw new Miss(`nothing changed; ${MAY_BE_DISABLED}`);
    },
    Math.min(driver.timeoutSeconds, EFFECT_SECONDS),
  );
}

/** Waits until the element that was pressed is as it should be. `test` gives true, or what is wrong. One in a menu goes with it. */
export async function outcome(
  driver: Driver,
  { element, window, scene: before, lasting }: Spot,
  awaited: string,
  test: (now: LiveElement, scene: Scene) => true | string | Promise<true | string>,
): Promise<Element | undefined> {
  const was = translate(element!.bounds!, -frameIn(before, element!).x, -frameIn(before, element!).y);
  const wasFloating = floatingIn(before.elements).some(
    ({ panel }) => hasRole(panel, 'AXMenu', 'AXPopover') && kinOf(element!, before.elements).ancestors.includes(panel),
  );
  return driver.until(
    `${quoted(String(lasting))} to ${awaited}`,
    async () => {
      const scene = await driver.read();
      const layer = scene.windows.findIndex(({ id }) => id === window.id);
      if (layer < 0 && isPopup(window)) return undefined;
      if (wasFloating && floatingIn(scene.elements).length < floatingIn(before.elements).length) return undefined;
      const kin = scene.elements.filter(
        (other) =>
          (other.layer ?? 0) === layer &&
          (other.role === element!.role || (isTextInput(other) && isTextInput(element!))) &&
          other.bounds,
      );
      const distance = (other: Element): number =>
        Math.hypot(
          other.bounds!.x - frameIn(scene, other).x - was.x,
          other.bounds!.y - frameIn(scene, other).y - was.y,
        );
      const [now] = kin
        .filter((other) => other.name === element!.name || distance(other) < was.height)
        .sort(
          (a, b) => distance(a) - distance(b) || Number(b.role === element!.role) - Number(a.role === element!.role),
        );
      const verdict = now ? await test(now, scene) : 'it has gone';
      if (verdict !== true) throw new Miss(element!.enabled === null ? `${verdict}; ${MAY_BE_DISABLED}` : verdict);
      return now;
    },
    Math.min(driver.timeoutSeconds, EFFECT_SECONDS),
  );
}

/** Presses a control, and waits until keys would go to it. */
export async function focus(driver: Driver, spot: Spot): Promise<void> {
  await press(driver, spot);
  const pressedAtMs = performance.now();
  await outcome(driver, spot, 'take the focus', (now, { elements }) => {
    const { ancestors, descendants } = kinOf(now, elements);
    const holders = elements.filter((other) => other.focused && !ancestors.includes(other));
    const isOwn = (other: Element): boolean =>
      isTextInput(other) && other.bounds !== null && intersect(other.bounds, now.bounds!) !== null;
    // A control that is made of parts may keep the focus in one that it does not list.
    const isKeptInside = descendants.length > 0 && holders.length === 0 && performance.now() - pressedAtMs > FOCUS_MS;
    return now.focused !== false || holders.some(isOwn) || isKeptInside || 'it did not';
  });
}

export function within(outer: Element, { elements }: Scene): Element[] {
  return kinOf(outer, elements).descendants.filter(({ layer }) => layer === outer.layer);
}

export function wrongKind(element: Element, wanted: string): SeerError {
  return usageError(
    `${quoted(textsOf(element)[0] ?? '')} is a ${roleInWords(element)}, not ${wanted}`,
    'Run "seer look" to see the roles and names.',
  );
}
