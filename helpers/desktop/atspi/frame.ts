import { SeerError } from '../../base/errors.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import type { Window } from '../common/desktop.ts';
import { type App, readExtents, readLabels, readStates } from './app.ts';
import { optional, type Reference } from './bus.ts';
import { findLooseWindows } from './loose.ts';
import { COORDINATES } from './profile.ts';

/** A window, and the screen box of its whole X window, which includes any shadow the app draws itself. */
export interface Target {
  window: Window;
  surface: Box;
}

/** A window's accessible object, and how the toolkit's coordinates map onto a capture of it. */
export interface Frame {
  app: App;
  object: Reference;
  scale: number;
  /** Where the toolkit's 0,0 lies in the capture. */
  origin: Point;
}

interface Candidate extends Frame {
  sameTitle: boolean;
  samePlace: boolean;
  /** How many lesser signs agree, which decide between objects that are otherwise alike. */
  hints: number;
}

// How much larger than a window its decorations make it, at most, in the toolkit's units.
const DECORATION: Size = { width: 64, height: 128 };

const FEW_WINDOWS = 8;

/** The app's top-level objects that could be this window. AT-SPI knows no X window IDs, so looks must do. */
export async function frameCandidates(app: App, target: Target): Promise<Candidate[]> {
  const objects = await app.bus.call<Reference[]>(app.root, 'Accessible.GetChildren');
  const listed = await measureListed(app, objects, target);
  if (listed.some(({ samePlace }) => samePlace)) return listed;
  return [...listed, ...(await measureAll(app, await findLooseWindows(app, objects), target))];
}

async function measureListed(app: App, objects: Reference[], target: Target): Promise<Candidate[]> {
  if (objects.length <= FEW_WINDOWS) return measureAll(app, objects, target);
  // Measuring every window for each of them grows with the square. A name that has gone out of date only costs that.
  const firstName = (object: Reference): Promise<string | undefined> =>
    app.lines.remembered(`name ${object}`, async () => (await optional(readLabels(app, object)))?.name);
  const names = await Promise.all(objects.map(firstName));
  const namesakes = await measureAll(
    app,
    objects.filter((_, index) => names[index] === target.window.title),
    target,
  );
  return namesakes.some(({ sameTitle, samePlace }) => sameTitle && samePlace)
    ? namesakes
    : measureAll(app, objects, target);
}

async function measureAll(app: App, objects: Reference[], target: Target): Promise<Candidate[]> {
  const measured = await Promise.all(objects.map((object) => optional(measure(app, object, target))));
  return measured.flatMap((found) => found ?? []);
}

/** Where the process does not prove whose window it is, the title has to agree. */
export function chooseFrame(candidates: Candidate[], window: Window, certain: boolean): Frame | null {
  const score = ({ sameTitle, samePlace }: Candidate): number =>
    !certain && !sameTitle ? 0 : (sameTitle ? 2 : 0) + (samePlace ? 1 : 0);
  const top = Math.max(1, ...candidates.map(score));
  const likely = candidates.filter((candidate) => score(candidate) === top);
  const best = likely.filter(({ hints }) => likely.every((other) => other.hints <= hints));
  if (best.length <= 1) return best[0] ?? null;
  throw new SeerError(
    'window_ambiguous',
    `${best.length} accessible windows of ${window.process} have the title and the geometry of window ${window.id}`,
    { nextAction: 'Retitle, move or resize one of them, or use --source ocr.' },
  );
}

async function measure(app: App, object: Reference, { window, surface }: Target): Promise<Candidate | null> {
  const { profile } = app;
  const [gauge] = profile.measuresByContent ? await app.bus.call<Reference[]>(object, 'Accessible.GetChildren') : [];
  const [states, { name }, extents, decorated] = await Promise.all([
    readStates(app, object),
    readLabels(app, object),
    readExtents(app, gauge ?? object),
    // Where the window manager's decoration is counted in, window coordinates start below zero.
    profile.ignoresDecoration ? null : readExtents(app, object, COORDINATES.window),
  ]);
  const placeless = profile.coordinates === COORDINATES.window;
  if (!(states.showing || profile.isShowing(states, { parentNative: null, inPage: false })) || !extents?.width)
    return null;

  const measured = placeless ? window.bounds : surface;
  const ratio = measured.width / extents.width;
  const scale = profile.scalesByFractions ? ratio : Math.max(1, Math.round(ratio));
  const spare = { x: measured.width - extents.width * scale, y: measured.height - extents.height * scale };
  if (Math.abs(spare.x) > DECORATION.width * scale || Math.abs(spare.y) > DECORATION.height * scale) return null;

  const near = (a: number, b: number): boolean => Math.abs(a - b) <= 2 * scale;
  // Content is never larger than its window, so this is another window's.
  if (gauge && [spare.x, spare.y].some((px) => px < 0 && !near(px, 0))) return null;
  // A toolkit may add the app's name to the title that it shows.
  const hints = Number(near(spare.x, 0) && near(spare.y, 0)) + Number(name !== '' && window.title.startsWith(name));
  const found = { app, object, scale, hints, sameTitle: name !== '' && name === window.title };
  if (placeless) {
    // With no position to go by, the size must agree but for an even border, and the title must not disagree.
    const border = Math.max(0, spare.x / 2);
    return {
      ...found,
      origin: { x: border - extents.x * scale, y: border - extents.y * scale },
      samePlace: near(spare.x, spare.y) && (!name || found.sameTitle || profile.isClassName?.(name) === true),
    };
  }
  const corner = { x: (extents.x - (decorated?.x ?? 0)) * scale, y: (extents.y - (decorated?.y ?? 0)) * scale };
  return {
    ...found,
    origin: { x: surface.x - window.bounds.x - corner.x, y: surface.y - window.bounds.y - corner.y },
    samePlace: near(corner.x, surface.x) && near(corner.y, surface.y),
  };
}
