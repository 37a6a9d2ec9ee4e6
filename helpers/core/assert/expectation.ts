import type { Condition } from '../../base/contracts/query.ts';
import type { ConditionEntry } from '../../base/contracts/steps.ts';
import { chooseField, FieldError, listOf } from '../../base/fields.ts';
import type { Box } from '../../base/geometry.ts';
import { parseBox } from '../../base/values.ts';
import { comparable } from '../elements/text.ts';

export const CONDITIONS = ['text', 'text_absent', 'enabled', 'disabled', 'checked', 'unchecked', 'field'] as const;
export const DEFAULT_MIN_CONFIDENCE = 0.8;

export interface Scope {
  source: 'ax' | 'ocr';
  /** In window points. */
  region?: Box;
  /** For OCR; the platform's default if absent. */
  languages?: string[];
}

export interface Expectation extends Scope {
  condition: Condition;
}

/** How and where a window is read. */
export function scopeOf({ source = 'ax', lang, region }: ConditionEntry): Scope {
  const languages = listOf(lang).flatMap((list) => list.split(/[,+]/).map((language) => language.trim()));
  if (languages.includes('')) throw new FieldError('lang', 'must name languages, such as ru or en,de');
  if (languages.length > 0 && source !== 'ocr') throw new FieldError('lang', (spell) => `needs ${spell('source')} ocr`);
  return { source, region: region === undefined ? region : parseBox(region, 'region', { integer: false }), languages };
}

export function expectationOf(entry: ConditionEntry): Expectation {
  const { role, match = 'contains', min_confidence = DEFAULT_MIN_CONFIDENCE } = entry;
  const scope = scopeOf(entry);
  const kind = chooseField(entry, ...CONDITIONS);
  if (comparable(entry[kind]!).trim() === '') throw new FieldError(kind, 'must hold something visible');
  const isText = kind === 'text' || kind === 'text_absent';
  if ((kind === 'field') !== (entry.value !== undefined))
    throw new FieldError('field', (spell) => `and ${spell('value')} go together`);
  if (isText && role)
    throw new FieldError(
      'role',
      (spell) => `goes with ${spell('enabled')} or ${spell('disabled')}, not with ${spell(kind)}`,
    );
  if (!isText && scope.source === 'ocr')
    throw new FieldError(
      [],
      (spell) => `${spell(kind)} needs ${spell('source')} ax; pixels do not tell a control's state`,
    );
  const condition = {
    [kind]: entry[kind],
    ...(kind === 'field' && { value: entry.value }),
    ...(isText ? { match, min_confidence } : role && { role }),
  };
  return { ...scope, condition: condition as Condition };
}
