import type { RuleName } from '../../base/contracts/rule-names.ts';
import { KEYBOARD_RULES, RULE_NAMES } from '../../base/contracts/rule-names.ts';
import { usageError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';
import { checkSelector } from '../elements/selector.ts';

export interface RuleChoice {
  rules: RuleName[];
  /** An empty selector stands for every element. */
  ignored: { rule: RuleName; selector: string }[];
}

export function isKeyboardRule(rule: RuleName): boolean {
  return (KEYBOARD_RULES as readonly string[]).includes(rule);
}

/** With no names, all the rules of the kinds that are asked for. The keyboard's press keys, so a name alone does not start them. */
export function chooseRules(
  names: string[],
  ignores: string[],
  { audit = true, keyboard = false }: { audit?: boolean; keyboard?: boolean } = {},
): RuleChoice {
  const ruleOf = (name: string): RuleName => {
    const rule = RULE_NAMES.find((known) => known === name.trim().toLowerCase().replaceAll('-', '_'));
    if (!rule) throw usageError(`${quoted(name)} is not a rule; the rules are ${RULE_NAMES.join(', ')}`);
    return rule;
  };
  const ignored = ignores.map((entry) => {
    const [name = '', selector = ''] = entry.split(/:(.*)/s);
    if (selector) checkSelector(selector);
    return { rule: ruleOf(name), selector };
  });
  const wanted = names.flatMap((list) => list.split(',')).map(ruleOf);
  const stray = wanted.find(isKeyboardRule);
  if (stray && !keyboard)
    throw usageError(`the rule ${stray} needs --keyboard ("keyboard": true in a suite), which audit and check take`);
  const isChosen = (rule: RuleName): boolean =>
    isKeyboardRule(rule)
      ? keyboard && (!stray || wanted.includes(rule))
      : wanted.includes(rule) || (audit && wanted.length === 0);
  return { rules: RULE_NAMES.filter(isChosen), ignored };
}
