import type { Box } from '../../base/geometry.ts';
import { area, formatSize, grow } from '../../base/geometry.ts';
import { countOf, quoted } from '../../base/words.ts';
import { isTextInput } from '../elements/roles.ts';
import { titleInWords } from '../explain/sentences.ts';
import { drawsNothing } from '../writing/unaccounted.ts';
import type { Flaw, Rule } from './evidence.ts';

const MIN_SHARE = 0.15;
/** Past a window's own border and rounded corners. */
const BORDER_POINTS = 10;
const MIN_CLAIMS = 2;

export const blank: Rule = {
  needsTree: false,
  find({ image, layers, nodes, texts, scale }) {
    const isEmpty = (box: Box): boolean => {
      const inner = grow(box, -Math.round(BORDER_POINTS * scale));
      return inner.width > 0 && inner.height > 0 && drawsNothing(image, inner);
    };
    return layers.flatMap(({ kind, title, bounds }, index): Flaw[] => {
      if (isEmpty(bounds))
        return kind === 'popup'
          ? []
          : [
              {
                severity: 'error',
                summary: `the window ${titleInWords(title)} draws nothing`,
                element: null,
                box: bounds,
              },
            ];
      const empties = nodes.filter(
        (node) =>
          (node.layer ?? 0) === index &&
          area(node.box) >= MIN_SHARE * area(bounds) &&
          !isTextInput(node) &&
          isEmpty(node.box),
      );
      return empties
        .filter((node) => !empties.includes(node.parent!))
        .flatMap((outer): Flaw[] => {
          const inside = [outer, ...outer.descendants];
          const claims = texts.filter(({ node, box }) => inside.includes(node) && drawsNothing(image, box));
          const place = `the ${formatSize(outer.box)} area at ${outer.box.x},${outer.box.y} draws nothing`;
          if (claims.length >= MIN_CLAIMS)
            return [
              {
                severity: 'error',
                summary: `${place}, though it holds ${quoted(claims[0]!.text)} and ${countOf(claims.length - 1, 'more text')}`,
                element: outer,
                box: outer.box,
              },
            ];
          const content = inside.find(
            ({ role, box }) => (role === 'AXWebArea' || role === 'AXImage') && area(box) > area(outer.box) / 2,
          );
          return content
            ? [
                {
                  severity: 'warning',
                  summary: `${place}, though it is ${content.role === 'AXImage' ? 'an image' : 'a web page'}`,
                  element: content,
                  box: outer.box,
                },
              ]
            : [];
        });
    });
  },
};
