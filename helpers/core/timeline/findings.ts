import type { Finding } from '../../base/contracts/finding.ts';
import type { RuleName } from '../../base/contracts/rule-names.ts';
import { quoted } from '../../base/words.ts';
import { flawInText } from '../audit/broken-text.ts';
import type { RuleChoice } from '../audit/choice.ts';
import { labelOf } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { select } from '../elements/selector.ts';
import { lineElement } from '../writing/lines.ts';
import type { Moment } from './moments.ts';
import { durationInWords } from './words.ts';

/** Above this, OCR gets at most a letter of a word wrong. */
const SURE = 0.85;

/** The findings in a state that came and went. Their bounds are in its own window. */
export function findingsInPassing(moment: Moment, { rules, ignored }: RuleChoice): Finding[] {
  const { happening, summary, element, atMs, endMs } = moment;
  if (!happening) return [];
  const { box, lines, jump } = happening;
  const finding = (rule: RuleName, severity: Finding['severity'], words: string, about?: Placed): Finding[] => {
    const isIgnored = ignored.some(
      ({ rule: own, selector }) => own === rule && (!selector || (about && select(selector, [about]).length > 0)),
    );
    const named = about ? { role: about.role, name: labelOf(about) } : null;
    return rules.includes(rule) && !isIgnored
      ? [{ rule, severity, summary: words, element: named, bounds: box, crop: null }]
      : [];
  };
  return [
    ...(jump ? finding('layout_jump', 'warning', summary, element) : []),
    ...lines.flatMap((line) => {
      const flaw = flawInText(line.text);
      const label = { ...lineElement({ ...line, bounds: box }, 1), role: 'AXStaticText', box, extent: box };
      const words = `${quoted(line.text)}, which was there for ${durationInWords(endMs - atMs)}, ${flaw}`;
      return flaw ? finding('broken_text', line.confidence >= SURE ? 'error' : 'warning', words, label) : [];
    }),
  ];
}
