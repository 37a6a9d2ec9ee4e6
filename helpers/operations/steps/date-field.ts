import { centre } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { parseChord } from '../../core/steps/chord.ts';
import { entriesFor } from '../../core/steps/date-parts.ts';
import type { Driver, Scene } from './driver.ts';
import { focus, outcome, within } from './outcome.ts';
import type { Spot } from './spot.ts';
import { onScreen } from './spot.ts';

/** Types a date or a time into a field that has a number for each part. */
export async function fillDate(driver: Driver, spot: Spot, text: string): Promise<void> {
  const partsOf = (...field: Parameters<typeof within>): ReturnType<typeof within> =>
    within(...field).filter(({ role, bounds }) => role === 'AXIncrementor' && bounds);
  const parts = partsOf(spot.element!, spot.scene);
  const entries = entriesFor(
    String(spot.lasting),
    parts.map(({ name }) => name ?? ''),
    text,
  );
  for (const [index, part] of parts.entries()) {
    await focus(driver, { ...spot, element: part, at: onScreen(spot.scene, centre(part.bounds!)) });
    // The press may have opened a calendar, which would take the keys.
    if (overlaysIn(await driver.read()) > overlaysIn(spot.scene)) await driver.press(parseChord('Escape'));
    await driver.press(entries[index]!.keys);
  }
  await outcome(driver, spot, 'hold the value', (now, scene) => {
    const held = partsOf(now, scene);
    const wrong = entries.findIndex(({ value }, index) => Number(held[index]?.value) !== value);
    return wrong < 0 || `its part ${quoted(parts[wrong]!.name!)} holds another`;
  });
}

function overlaysIn({ windows, elements }: Scene): number {
  return windows.length + elements.filter(({ role }) => role === 'AXPopover').length;
}
