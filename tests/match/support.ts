import { openSession } from '../../helpers/base/session.ts';
import { buildNodes } from '../../helpers/core/elements/nodes.ts';
import { placeElements } from '../../helpers/core/elements/placed.ts';
import { judgePicture, sideOf } from '../../helpers/core/match/picture.ts';
import { textsIn } from '../../helpers/core/match/texts.ts';
import { lineElement } from '../../helpers/core/writing/lines.ts';
import { packagedFont } from '../../helpers/operations/draw/fonts.ts';
import { renderSvg } from '../../helpers/operations/draw/svg.ts';
import { Typeface } from '../../helpers/operations/draw/typeface.ts';

const [REGULAR, BOLD] = ['DejaVuSans', 'DejaVuSans-Bold'].map(
  (name) => new Typeface(openSession(), [], packagedFont(name)),
);

/**
 * Draws items: { box: [x, y, width, height], fill, radius } with or without a centred text, or { text, at: [x, y] }.
 * `stretch` widens the letters, as another font would. It also gives the lines that a faultless OCR would read.
 */
export async function draw(items, { size = [480, 300], scale = 1, stretch: usual = 1, ground = '#fafafa' } = {}) {
  const lines = [];
  const shapes = items.map(
    ({
      box,
      fill = '#dcdcdc',
      border = 'none',
      radius = 4,
      text,
      at,
      ink = '#222222',
      points = 13,
      bold,
      confidence = 0.95,
      stretch = usual,
    }) => {
      const [x, y, width, height] = box ?? [];
      const face = box
        ? `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}" stroke="${border}"/>`
        : '';
      if (!text) return face;
      const typeface = bold ? BOLD : REGULAR;
      const wide = typeface.measure(text, points) * stretch;
      const [left, middle] = at ?? [x + (width - wide) / 2, y + height / 2];
      const bounds = {
        x: left * scale,
        y: (middle - 0.6 * points) * scale,
        width: wide * scale,
        height: 1.25 * points * scale,
      };
      lines.push({ text, confidence, bounds });
      const path = typeface.outline(text, points, { x: 0, y: 0 });
      return `${face}<path transform="translate(${left} ${middle + 0.36 * points}) scale(${stretch} 1)" d="${path}" fill="${ink}"/>`;
    },
  );
  const [width, height] = size;
  const image = await renderSvg(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width * scale}" height="${height * scale}" viewBox="0 0 ${width} ${height}"><rect width="100%" height="100%" fill="${ground}"/>${shapes.join('')}</svg>`,
  );
  return { image, lines, texts: textsIn(image, lines) };
}

/** The tree of the items that have a role. An item's `parent` is another's `id`. */
export function nodesOf(items, [width, height] = [480, 300]) {
  const blank = { ...lineElement({ text: '', confidence: null, bounds: null }, 1), value: null };
  const elements = items
    .filter(({ role }) => role)
    .map(({ role, name, value = null, text, box, at, id, parent = 1 }, index) => {
      const [x, y, wide, high] = box ?? [at[0], at[1] - 9, 9 * text.length, 18];
      return {
        ...blank,
        id: id ?? index + 100,
        parent_id: parent,
        role,
        name: name ?? (value === null ? text : null) ?? null,
        value,
        bounds: { x, y, width: wide, height: high },
      };
    });
  return buildNodes(
    placeElements({ elements: [{ ...blank, role: 'AXWindow' }, ...elements], scale: 1 }, { width, height }),
  );
}

export async function judge(design, built, { mock = {}, app = {}, tolerance = 4, ignored = [], tree = true } = {}) {
  const side = async (items, options) => {
    const read = await draw(items, options);
    return sideOf(read, { x: 0, y: 0, width: read.image.width, height: read.image.height }, options.scale ?? 1, false);
  };
  const readings = { mock: (colour) => [colour], app: (colour) => [colour] };
  const nodes = tree ? nodesOf(built, app.size) : [];
  const found = judgePicture(await side(design, { stretch: 0.9, ...mock }), await side(built, app), nodes, ignored, {
    tolerance,
    readings,
  });
  return { ...found, said: found.differences.map(({ summary }) => summary) };
}

export const label = (text, x, y, more = {}) => ({ role: 'AXStaticText', text, at: [x, y], ...more });
export const button = (text, x, y, more = {}) => ({ role: 'AXButton', text, box: [x, y, 90, 32], ...more });
