import type { MatchRequest } from '../../base/contracts/match.ts';
import { listOf } from '../../base/fields.ts';
import {
  type Box,
  boxOf,
  formatSize,
  intersect,
  type Point,
  roundOutward,
  type Size,
  sameBox,
  scaleBox,
  sizeOf,
  translate,
} from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { parseBox } from '../../base/values.ts';
import { namesInWords, quoted } from '../../base/words.ts';
import { isMisplaced, MISPLACED_IN_WORDS } from '../../core/compare/misplaced.ts';
import { buildNodes, type Node } from '../../core/elements/nodes.ts';
import { placeElements } from '../../core/elements/placed.ts';
import { isControl } from '../../core/elements/roles.ts';
import { mainColour } from '../../core/explain/looks.ts';
import type { ColourProfile } from '../../core/image/colour-profile.ts';
import { decodeImage, type EncodedImage, openImage } from '../../core/image/decode.ts';
import { crop, flatten, type Image, type Rgba } from '../../core/image/image.ts';
import { fromDisplayP3, type Rgb } from '../../core/match/colours.ts';
import { frame, inPoints, opaqueBox, type Read } from '../../core/match/framing.ts';
import { attachNodes } from '../../core/match/naming.ts';
import { type Judgement, shareInside } from '../../core/match/part.ts';
import { judgePicture, sideOf } from '../../core/match/picture.ts';
import { textsIn } from '../../core/match/texts.ts';
import { judgeWireframe } from '../../core/match/wireframe.ts';
import { pictured, placedIn } from '../../core/view/view.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { LiveView } from '../../operations/observe/watched.ts';
import type { Sketch } from '../../operations/wireframe/promises.ts';

const DEFAULT_TOLERANCE_POINTS = 4;
/** Below this scale, the ripples that JPEG leaves are as large as a letter's strokes. */
const SHARP_SCALE = 2;
const WHITE: Rgba = [255, 255, 255, 255];

/** One side as it is shown, and how its points lie in the picture that it came from. */
export interface Pane {
  image: Image;
  origin: Point;
  scale: number;
}

export interface Comparison extends Judgement {
  panes: Record<'mock' | 'app', Pane>;
  notes: string[];
  /** The window of a picture, in points. */
  size: Size | null;
}

/** What is transparent in a picture stands on `behind`. */
export async function readPicture(
  session: Session,
  source: Image,
  request: MatchRequest,
  scale: number,
  behind: Rgba = WHITE,
): Promise<Read> {
  const image = flatten(crop(source, boxOf(source)), behind);
  const lines = await backendOf(session).readText(session, image, { languages: listOf(request.lang), scale });
  return { image, texts: textsIn(image, lines) };
}

export function ignoredIn(request: MatchRequest): Box[] {
  return (request.ignore_rects ?? []).map((rect, at) => parseBox(rect, ['ignore_rects', at], { integer: true }));
}

export async function compareWithPicture(
  session: Session,
  file: EncodedImage,
  view: LiveView,
  request: MatchRequest,
): Promise<Comparison> {
  const source = await file.decode();
  const opaque = opaqueBox(source);
  const { image } = view.picture;
  // A design with no background of its own is meant for the app's.
  const word = mainColour(image, boxOf(image));
  const ground: Rgba = [word & 255, (word >>> 8) & 255, (word >>> 16) & 255, 255];
  const [mock, app] = await Promise.all([
    readPicture(session, source, request, request.scale ?? 1, ground),
    readPicture(session, image, request, view.scale, ground),
  ]);
  const layers = view.layers.filter(({ kind }) => kind !== 'popup').map(({ bounds }) => bounds);
  const windows = [...layers, boxOf(image)].flatMap((box) => intersect(roundOutward(box), boxOf(image)) ?? []);
  const framing = frame(
    mock,
    opaque,
    { ...app, scale: view.scale, titles: view.layers.map(({ title }) => title), windows },
    request.scale,
  );
  const [own, theirs] = [
    sideOf(mock, framing.mock, framing.scale, file.format !== 'png'),
    sideOf(app, framing.app, view.scale, false),
  ];
  const { nodes, gap } = nodesOf(view, framing.app);
  const { profile } = await openImage(await view.picture.png(), 'the capture');
  const ignored = ignoredIn(request).map((box) =>
    scaleBox(translate(box, -framing.app.x, -framing.app.y), 1 / view.scale),
  );
  const judgement = judgePicture(own, theirs, nodes, ignored, {
    tolerance: request.tolerance ?? DEFAULT_TOLERANCE_POINTS,
    readings: { mock: readingsIn(file.profile), app: readingsIn(profile) },
  });
  const unseen = view.layers.filter(({ bounds }) => shareInside(bounds, framing.app) < 0.5);
  const shown = view.layers.findLastIndex(({ bounds }) => shareInside(framing.app, bounds) > 0.95);
  for (const { kind, title } of view.layers.slice(shown + 1).filter((layer) => unseen.includes(layer))) {
    const summary = `the app has the ${kind} ${title ? `${quoted(title)} ` : ''}open, which is not in the mock-up`;
    judgement.differences.push({ kind: 'extra', summary, mock: null, app: null, weight: Infinity });
  }
  const { x, y } = framing.mock;
  const isCut = !sameBox(framing.mock, boxOf(source)) && framing.mock.width < source.width;
  const notes = [
    framing.scale !== 1 && `The mock-up was read at ${+framing.scale.toFixed(2)}x; sizes are in points.`,
    isCut && `The mock-up's window is the ${formatSize(framing.mock)} px at ${x},${y}.`,
    file.format === 'jpeg' &&
      framing.scale < SHARP_SCALE &&
      judgement.differences.length > 0 &&
      'A JPEG this small blurs text and outlines, which can show as differences. Export a PNG, or at 2x.',
    judgement.differences.some(({ kind }) => kind === 'window_size') &&
      `To compare at the mock-up's size, add --window-size ${formatSize(own.image)}.`,
    ...Object.entries({ 'mock-up': file.profile, capture: profile }).map(
      ([name, found]) =>
        found &&
        found.key !== 'sRGB' &&
        `The ${name} has the colour profile ${quoted(found.name)}, so its colours were tried as sRGB and as Display P3.`,
    ),
  ];
  const left = [
    framing.titleBar &&
      `the title bar, which only ${framing.titleBar === 'mock' ? 'the mock-up' : "the app's picture"} has`,
    unseen.some(({ kind }) => kind === 'window') && 'the window behind the dialog',
    gap && `which texts are sample data, and what the elements are called: ${gap}`,
  ];
  return {
    ...judgement,
    notCompared: [...judgement.notCompared, ...left.filter((line) => typeof line === 'string')],
    notes: notes.filter((note) => typeof note === 'string'),
    size: sizeOf(own.image),
    panes: {
      mock: { image: own.image, origin: framing.mock, scale: framing.scale },
      app: { image: theirs.image, origin: framing.app, scale: view.scale },
    },
  };
}

export async function compareWithSketch(
  session: Session,
  sketch: Sketch,
  view: LiveView,
  request: MatchRequest,
): Promise<Comparison> {
  const { renderPreview } = await import('../../operations/wireframe/preview.ts');
  const scene = { elements: sketch.elements, appState: { viewBackgroundColor: sketch.background } };
  const [read, drawing] = await Promise.all([
    readPicture(session, view.picture.image, request, view.scale),
    renderPreview(session, scene, sketch.size, () => {}).then((png) => decodeImage(png, 'the wireframe')),
  ]);
  // An open dialog is the screen, and what it lies over is not.
  const layer = Math.max(
    0,
    view.layers.findLastIndex(({ kind }) => kind === 'dialog'),
  );
  const window =
    layer > 0 ? intersect(roundOutward(view.layers[layer]!.bounds), boxOf(read.image))! : boxOf(read.image);
  const app = sideOf(read, window, view.scale, false);
  const ignored = ignoredIn(request).map((box) => scaleBox(translate(box, -window.x, -window.y), 1 / view.scale));
  const isKept = ({ box }: { box: Box }): boolean => !ignored.some((place) => shareInside(box, place) > 0.5);
  const { nodes, gap } = nodesOf(view, window);
  attachNodes(app, nodes);
  const texts = app.parts.filter((part) => part.kind === 'text' && isKept(part));
  const judgement = judgeWireframe(sketch.promised, {
    image: app.image,
    title: view.layers[layer]!.title,
    nodes: nodes.filter(isKept),
    texts,
  });
  const zoom = drawing.width / sketch.size.width;
  const left = [
    sketch.remarks.length > 0 &&
      `taken for remarks on the wireframe: ${namesInWords(
        sketch.remarks.map((text) => quoted(text, 30)),
        8,
      )}`,
    gap && `the kinds of the controls, and controls that the wireframe lacks: ${gap}`,
  ];
  return {
    ...judgement,
    notCompared: [...judgement.notCompared, ...left.filter((line) => typeof line === 'string')],
    notes: [],
    size: null,
    panes: {
      mock: { image: flatten(inPoints(drawing, boxOf(drawing), zoom), WHITE), origin: sketch.origin, scale: 1 },
      app: { image: app.image, origin: window, scale: view.scale },
    },
  };
}

/** The elements of a window, in points from its corner. `gap` says why there are none to go by. */
function nodesOf(view: LiveView, window: Box): { nodes: Node[]; gap?: string } {
  const { scale, layers } = view;
  const layer = layers.findLastIndex(({ kind, bounds }) => kind === 'dialog' && shareInside(window, bounds) > 0.95);
  if (isMisplaced(view.picture.image, { ...view, elements: placedIn(view) }, Math.max(0, layer)))
    return { nodes: [], gap: MISPLACED_IN_WORDS };
  const elements = pictured(view)
    .filter((element) => !element.away && (element.layer ?? 0) >= layer)
    .map((element) => ({
      ...element,
      bounds: element.bounds && translate(element.bounds, -window.x / scale, -window.y / scale),
    }));
  const size = { width: Math.round(window.width / scale), height: Math.round(window.height / scale) };
  const nodes = buildNodes(placeElements({ elements, scale: 1 }, size));
  const isBare = view.tree?.advice !== undefined || !nodes.some((node) => isControl(node) || node.isItem);
  return isBare ? { nodes: [], gap: 'the app gives no accessibility tree' } : { nodes };
}

/** A display's own profile is seldom exactly either, so both are tried. The likelier comes first. */
function readingsIn(profile: ColourProfile | null): (colour: Rgb) => Rgb[] {
  if (!profile || profile.key === 'sRGB') return (colour) => [colour];
  const isWide = /P3|Color LCD|^Display$|XDR/.test(profile.name);
  return (colour) => (isWide ? [fromDisplayP3(colour), colour] : [colour, fromDisplayP3(colour)]);
}
