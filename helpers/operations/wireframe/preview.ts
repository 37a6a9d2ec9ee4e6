import roughPackage from 'roughjs';
import type { Drawable, Options } from 'roughjs/bin/core.js';
import type { RoughGenerator } from 'roughjs/bin/generator.js';
import { area, boxOf, centre, grow, type Size } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { renderSvg, svgDocument, svgElement } from '../draw/svg.ts';
import { describeMissing, Typeface } from '../draw/typeface.ts';
import {
  type Element,
  isStroke,
  isText,
  type Pair,
  type Shape,
  type Stroke,
  type Text,
  uprightBox,
} from './element.ts';
import { WIREFRAME_LIMITS } from './limits.ts';
import type { Scene } from './scene.ts';
import type { Warn } from './screens.ts';
import { alignment, editorFont } from './text.ts';
import { TRANSPARENT } from './theme.ts';

// Follows Excalidraw's own drawing: the same sketch library, options and font.

const SHARP_SCALE = 2;
const DASHES: Record<string, string> = { dashed: '8 10', dotted: '1.5 8' };

// The package's types describe an ES module, but it is CommonJS.
const rough: RoughGenerator = (roughPackage as unknown as { generator(): RoughGenerator }).generator();

/** The canvas as a PNG. */
export async function renderPreview(
  session: Session,
  scene: Pick<Scene, 'elements'> & { appState: Pick<Scene['appState'], 'viewBackgroundColor'> },
  canvas: Size,
  warn: Warn,
): Promise<Buffer> {
  const { previewEdgePx, previewPixels } = WIREFRAME_LIMITS;
  const longest = Math.max(canvas.width, canvas.height);
  const scale = Math.min(SHARP_SCALE, previewEdgePx / longest, Math.sqrt(previewPixels / area(canvas)));
  if (scale < 0.5) warn('the preview is under half size, so text may be unreadable; preview fewer screens at a time');
  const texts = scene.elements.filter(isText).map((element) => element.text);
  const typeface = new Typeface(session, texts, editorFont());
  const missing = typeface.missing(texts);
  if (missing.length > 0) warn(`in the preview, ${describeMissing(missing)}`);
  // Larger than the view, whose last row and column of pixels are rounded up.
  const paper = svgElement('rect', { ...grow(boxOf(canvas), longest), fill: scene.appState.viewBackgroundColor });
  const content = scene.elements.map((element) => elementSvg(element, typeface)).join('');
  return encodePng(await renderSvg(svgDocument(boxOf(canvas), paper + content, scale)));
}

function elementSvg(element: Element, typeface: Typeface): string {
  const middle = centre(uprightBox(element));
  const turn = `rotate(${(element.angle * 180) / Math.PI} ${middle.x} ${middle.y})`;
  const attributes = { transform: `${turn} translate(${element.x} ${element.y})`, opacity: element.opacity / 100 };
  return svgElement('g', attributes, isText(element) ? textSvg(element, typeface) : sketchSvg(element));
}

function textSvg(element: Text, typeface: Typeface): string {
  const { fontSize, lineHeight, width } = element;
  const baseline = (fontSize * (lineHeight + typeface.ascent - typeface.descent)) / 2;
  const outlines = element.text.split('\n').map((line, index) => {
    // A stand-in font may run wider than the layout guessed.
    const natural = typeface.measure(line, fontSize);
    const squeeze = natural > width + 1 ? width / natural : 1;
    const x = (width - natural * squeeze) * alignment(element);
    return typeface.outline(line, fontSize * squeeze, { x, y: baseline + index * fontSize * lineHeight });
  });
  return svgElement('path', { d: outlines.join(''), fill: element.strokeColor });
}

function sketchSvg(element: Shape | Stroke): string {
  const options: Options = {
    seed: element.seed,
    roughness: roughnessOf(element),
    stroke: element.strokeColor === TRANSPARENT ? 'none' : element.strokeColor,
    fill: element.backgroundColor === TRANSPARENT ? undefined : element.backgroundColor,
    fillStyle: 'solid',
    disableMultiStroke: element.strokeStyle !== 'solid',
    preserveVertices: true,
    curveFitting: element.type === 'ellipse' ? 1 : 0.95,
  };
  const drawables = isStroke(element) ? strokeDrawables(element, options) : [shapeDrawable(element, options)];
  const pen = {
    'stroke-width': element.strokeWidth,
    'stroke-dasharray': DASHES[element.strokeStyle],
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  const paths = drawables.flatMap((drawable) => rough.toPaths(drawable));
  return paths.map(({ d, stroke, fill }) => svgElement('path', { d, stroke, fill, ...pen })).join('');
}

function shapeDrawable({ type, width: w, height: h, roundness }: Shape, options: Options): Drawable {
  if (type === 'ellipse') return rough.ellipse(w / 2, h / 2, w, h, options);
  if (type === 'diamond') return rough.path(`M${w / 2} 0L${w} ${h / 2}L${w / 2} ${h}L0 ${h / 2}Z`, options);
  if (!roundness) return rough.rectangle(0, 0, w, h, options);
  const r = Math.min(Math.min(w, h) / 4, roundness.value ?? Infinity);
  const top = `M${r} 0L${w - r} 0Q${w} 0 ${w} ${r}`;
  return rough.path(
    `${top}L${w} ${h - r}Q${w} ${h} ${w - r} ${h}L${r} ${h}Q0 ${h} 0 ${h - r}L0 ${r}Q0 0 ${r} 0`,
    options,
  );
}

function strokeDrawables(element: Stroke, options: Options): Drawable[] {
  const { points, type } = element;
  let body: Drawable;
  if (element.roundness && type !== 'freedraw') body = rough.curve(points, options);
  else body = options.fill ? rough.polygon(points, options) : rough.linearPath(points, options);
  const heads = [
    ...(element.startArrowhead ? [arrowhead(points[1]!, points[0]!)] : []),
    ...(element.endArrowhead ? [arrowhead(points.at(-2)!, points.at(-1)!)] : []),
  ];
  return [body, ...heads.map((head) => rough.linearPath(head, options))];
}

/** Every kind of head is shown as the plain one. */
function arrowhead([fromX, fromY]: Pair, [x, y]: Pair): Pair[] {
  const length = Math.min(25, Math.hypot(x - fromX, y - fromY) / 2);
  const back = Math.atan2(fromY - y, fromX - x);
  const barb = (turn: number): Pair => [x + length * Math.cos(back + turn), y + length * Math.sin(back + turn)];
  return [barb(-0.35), [x, y], barb(0.35)];
}

/** Small shapes are drawn with a steadier hand. */
function roughnessOf(element: Shape | Stroke): number {
  const [short, long] = [Math.min(element.width, element.height), Math.max(element.width, element.height)];
  if (element.type === 'freedraw') return 0;
  const isLarge = (long >= 50 && (short >= 20 || isStroke(element))) || (short >= 15 && element.roundness !== null);
  return element.roughness / (isLarge ? 1 : long < 10 ? 3 : 2);
}
