import { hasCode } from '../../base/errors.ts';
import { type Box, centre, containsPoint, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import type { Picture } from '../../core/image/picture.ts';
import { pictureOf, stillOf } from '../../core/image/picture.ts';
import type { Cover } from '../../core/secrets/cover.ts';
import { findCovers, inSight, partsToRead, withCovers } from '../../core/secrets/cover.ts';
import type { Secret } from '../../core/secrets/secret.ts';
import { stillHolds } from '../../core/secrets/typed-field.ts';
import { placedIn } from '../../core/view/view.ts';
import { findUnaccounted } from '../../core/writing/unaccounted.ts';
import type { DesktopSession, TextLine, Window } from '../../desktop/common/desktop.ts';
import { takeAlone } from './frame.ts';
import { readTree, withoutTree } from './tree.ts';
import type { LiveView } from './watched.ts';

/** The view with every secret that it draws covered, in each of its pictures. */
export async function covered<V extends LiveView>(session: DesktopSession, view: V, secrets: Secret[]): Promise<V> {
  const covers = await coversOf(session, view, secrets);
  if (covers.length === 0) return view;
  const pictures = view.pictures.map((picture, layer) => {
    const { x, y } = view.layers[layer]!.bounds;
    return painted(
      picture,
      covers.flatMap((cover) => (cover.layer === layer ? { ...cover, box: translate(cover.box, -x, -y) } : [])),
    );
  });
  const seen = inSight(covers, view);
  return { ...view, pictures, picture: stillOf(painted(view.picture, seen)), covers: seen.map(({ box }) => box) };
}

/** A capture of this part of the screen, with the secrets covered that these windows draw. */
export async function coveredArea(
  session: DesktopSession,
  picture: Picture,
  area: Box,
  windows: Window[],
  secrets: Secret[],
): Promise<Picture> {
  const covers: Cover[] = [];
  for (const window of windows) {
    const view = await takeAlone(session, window);
    const [scale, { x, y }] = [picture.image.width / area.width, translate(window.bounds, -area.x, -area.y)];
    for (const cover of await coversOf(session, view, secrets))
      covers.push({
        ...cover,
        box: roundOutward(scaleBox(translate(scaleBox(cover.box, 1 / view.scale), x, y), scale)),
      });
  }
  return covers.length > 0 ? painted(picture, covers) : picture;
}

async function coversOf(session: DesktopSession, view: LiveView, secrets: Secret[]): Promise<Cover[]> {
  const known = { ...view, tree: view.tree ?? (await readTree(session, view.windows).catch(withoutTree)) };
  const markers = secrets.map(({ marker }) => marker);
  const ofFields = secrets.flatMap(({ marker, fields = [] }) =>
    fields.flatMap((field) => {
      const layer = view.windows.findIndex(({ id }) => id === field.windowId);
      const isThere = layer >= 0 && stillHolds(view.pictures[layer]!.image, field);
      const { x, y } = view.layers[Math.max(0, layer)]!.bounds;
      return isThere ? { box: translate(field.box, x, y), layer, text: marker } : [];
    }),
  );
  const elements = placedIn(known);
  const within =
    elements.length > 1
      ? [...findUnaccounted(view.picture.image, { ...known, elements }), ...partsToRead(known, markers)]
      : undefined;
  const lines = await readLines(session, view, within);
  const found = findCovers(known, markers, lines);
  return [...found.filter(({ box }) => !ofFields.some((field) => containsPoint(field.box, centre(box)))), ...ofFields];
}

function painted({ image, dpi, rim }: Picture, covers: Cover[]): Picture {
  return pictureOf(withCovers(image, covers), dpi, rim);
}

/** What OCR reads in these parts, or everywhere. */
export async function readLines(
  { desktop, signal }: DesktopSession,
  { picture, scale }: LiveView,
  within?: Box[],
): Promise<TextLine[]> {
  if (within?.length === 0) return [];
  return desktop.readText(picture.image, { languages: [], scale, within }, signal).catch((error) => {
    if (!hasCode(error, 'dependency_missing')) throw error;
    throw error.with({
      nextAction: `A secret was typed here, and only OCR can tell whether this window draws it. ${error.nextAction}`,
    });
  });
}
