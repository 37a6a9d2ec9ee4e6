import type { Finding } from '../../base/contracts/finding.ts';
import type { RuleName, ViewRule } from '../../base/contracts/rule-names.ts';
import { centre, containsPoint } from '../../base/geometry.ts';
import { labelOf } from '../elements/nodes.ts';
import { select } from '../elements/selector.ts';
import { blank } from './blank.ts';
import { brokenText } from './broken-text.ts';
import type { RuleChoice } from './choice.ts';
import type { Evidence, Flaw, Rule } from './evidence.ts';
import { lowContrast } from './low-contrast.ts';
import { outsideWindow } from './outside-window.ts';
import { overlap } from './overlap.ts';
import { textClipped } from './text-clipped.ts';
import { unnamedControl } from './unnamed-control.ts';

/** In order of precedence: where several explain the same text, only the first is reported. */
export const RULES: Record<ViewRule, Rule> = {
  blank,
  outside_window: outsideWindow,
  overlap,
  broken_text: brokenText,
  text_clipped: textClipped,
  low_contrast: lowContrast,
  unnamed_control: unnamedControl,
};

/** The findings of these rules, errors first, without their crops. */
export function applyRules(evidence: Evidence, { rules, ignored }: RuleChoice): Finding[] {
  const all = [...evidence.nodes, ...evidence.beyond];
  const found: (Flaw & { rule: RuleName })[] = [];
  for (const rule of (Object.keys(RULES) as ViewRule[]).filter((name) => rules.includes(name))) {
    // Covered or undrawn text also reads as cut or pale.
    const causes = /^(text_clipped|low_contrast)$/.test(rule)
      ? found.filter((cause) => cause.rule !== 'broken_text' && cause.rule !== 'text_clipped')
      : [];
    const flaws = RULES[rule]
      .find(evidence)
      .filter(({ box }) => !causes.some((cause) => containsPoint(cause.box, centre(box))));
    found.push(...flaws.map((flaw) => ({ ...flaw, rule })));
  }
  const isIgnored = ({ rule, element }: (typeof found)[number]): boolean =>
    ignored.some(({ rule: own, selector }) => {
      if (own !== rule || !selector) return own === rule;
      const named = new Set(select(selector, all).map(({ id }) => id));
      const node = evidence.nodes.find(({ id }) => id === element?.id);
      return [element, ...(node ? [...node.ancestors, ...node.descendants] : [])].some(
        (kin) => kin && named.has(kin.id),
      );
    });
  const findings = found
    .filter((flaw) => !isIgnored(flaw))
    .map(({ rule, severity, summary, element, box }) => ({
      rule,
      severity,
      summary,
      element: element && { role: element.role, name: labelOf(element) },
      bounds: box,
      crop: null,
    }));
  return findings.sort(errorsFirst);
}

export function errorsFirst(a: Finding, b: Finding): number {
  return Number(b.severity === 'error') - Number(a.severity === 'error');
}
