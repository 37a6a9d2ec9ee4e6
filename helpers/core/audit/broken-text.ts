import type { Box } from '../../base/geometry.ts';
import { grow, union } from '../../base/geometry.ts';
import { isControl } from '../elements/roles.ts';
import type { Flaw, Rule, Shown } from './evidence.ts';
import { isInList, isMadeOfCaps, nameOf } from './evidence.ts';
import { hasMissingGlyphs } from './missing-glyphs.ts';

const PLACEHOLDER =
  /(?<![\d%])%(\d\$|\(\w+\)|\.\d)?(l{0,2}[sdif@])(?!\p{L})|(?<![\w%])%[1-9](?!\w)|\{\{\s*[\w.]+\s*\}\}|\$\{[\w.]+\}|(?<!\S)\{\d?\}(?!\w)/u;
const RAW_VALUE = /\[object \w+\]|(?<![\p{L}_])(undefined|NaN)(?![\p{L}_])/u;
/** A text that explains a placeholder, or uses "undefined" as a word. */
const EXPLAINS =
  /["'“‘`(]%|%\w["'”’`]|%\w ?[=:–-] |\b(use[sd]?|replaced?|substitut\w+|placeholders?|format|stands?|wildcards?|e\.g)\b|\b(is|are|an?|as|the) (undefined|NaN)\b|undefined (behaviou?r|variable|reference|symbol)/i;
const FOLLOWER = '[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
/** UTF-8 that was read as Windows-1252. */
const MOJIBAKE: RegExp = new RegExp(
  `\\ufffd|[ÂÃ]${FOLLOWER}|([ÐÑÎ]${FOLLOWER}){2}|[âãäåæçèé]${FOLLOWER}{2}(?<![»”’…\\u00a0]{2})|ðŸ`,
);

export const brokenText: Rule = {
  needsTree: false,
  find: (evidence) =>
    evidence.texts.flatMap((shown): Flaw[] => {
      const { node, item, text, box } = shown;
      const flaw = (what: string): Flaw[] => [
        // A list may hold the user's own words, and so may any text that only OCR found.
        {
          severity: evidence.hasTree && !isInList(node) ? 'error' : 'warning',
          summary: `${nameOf(item, text)} ${what}`,
          element: item,
          box,
        },
      ];
      const isCode = node.ancestors.some(({ native_role }) => native_role === 'code');
      const what = flawInText(text, isCode);
      if (what !== undefined) return what ? flaw(what) : [];
      const letters = lettersIn(shown);
      return letters && hasMissingGlyphs(evidence.image, letters, text)
        ? flaw('is drawn with boxes for glyphs that its font lacks')
        : [];
    }),
};

/** What is wrong with a text by its characters alone. Null if it only speaks of such things, and undefined if it has none. */
export function flawInText(text: string, isCode: boolean = false): string | null | undefined {
  const isProse = isCode || EXPLAINS.test(text) || text.split(/\s+/).length > 14;
  if (PLACEHOLDER.test(text)) return isProse ? null : 'holds an unfilled placeholder';
  const raw = RAW_VALUE.exec(text)?.[0];
  if (raw) return isProse && !raw.startsWith('[') ? null : `shows the raw value ${raw}`;
  return MOJIBAKE.test(text) ? 'is garbled, as text in the wrong encoding is' : undefined;
}

/** A control's own border, or a key cap, would be taken for a glyph's box. */
function lettersIn({ node, box, rows }: Shown): Box | null {
  if (isMadeOfCaps(node)) return null;
  if (!isControl(node)) return box;
  return rows.length > 0 ? grow(rows.map((row) => row.box).reduce(union), 1) : null;
}
