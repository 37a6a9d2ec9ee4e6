import type { Element } from '../../base/contracts/element.ts';
import type { Inspection } from '../../base/contracts/query.ts';
import type { Envelope } from '../../base/envelope.ts';
import { boxToArray, roundOutward } from '../../base/geometry.ts';
import { countOf, joinLines, printableJson, quoted } from '../../base/words.ts';
import { hasRole } from '../../core/elements/roles.ts';
import { briefOf } from '../terminal/brief.ts';
import { fitText } from './model-text.ts';

/** These have no summary, and their JSON is a few lines anyway. */
const SHORT_AS_JSON: readonly unknown[] = ['doctor', 'diagnostics', 'capture', 'report'];
const MAX_TEXT = 200;

/** A result as text of a length that agents pass on whole. */
export function briefReply(result: Envelope, cwd: string, wantsJson: boolean): string {
  const { operation, error, artifacts } = result as Envelope & { artifacts?: { report?: string | null } };
  const text =
    wantsJson || SHORT_AS_JSON.includes(operation)
      ? printableJson(result)
      : operation === 'inspect' && !error
        ? listElements(result as Inspection)
        : briefOf(result, cwd);
  const whole = artifacts?.report ? `The whole result is in ${artifacts.report}` : 'Ask for less; see seer_help.';
  return fitText(text, whole);
}

function listElements({ elements, complete, issues, advice, engine, layers = [] }: Inspection): string {
  const gaps = new Set(issues.map((issue) => (typeof issue === 'string' ? issue : issue.code)));
  const telling = elements.filter(
    ({ name, value, identifier, role }) => name || identifier || value !== null || !hasRole({ role }, 'AXGroup'),
  );
  return joinLines([
    `pass: ${countOf(elements.length, 'element')}${complete ? '' : `, incomplete (${[...gaps].join(', ')})`}. Boxes are x,y,width,height in window points.`,
    engine && `engine: ${engine}`,
    ...telling.map((element) => lineOf(element, element.layer && layers[element.layer]?.kind)),
    advice && `note: ${advice}`,
  ]);
}

function lineOf(element: Element, overlay: string | 0 | undefined): string {
  const { role, name, identifier, value, bounds, checked, selected, focused, enabled, confidence } = element;
  return [
    // On macOS an app may make up a role, and this one starts a line.
    role && (/^\w+$/.test(role) ? role : quoted(role)),
    name && quoted(name, MAX_TEXT),
    identifier && `id ${quoted(identifier, MAX_TEXT)}`,
    value !== null && checked === null && `= ${typeof value === 'string' ? quoted(value, MAX_TEXT) : value}`,
    bounds && boxToArray(roundOutward(bounds)).join(','),
    checked !== null && (checked ? 'checked' : 'unchecked'),
    selected && 'selected',
    focused && 'focused',
    enabled === false && 'disabled',
    confidence !== null && `confidence ${confidence.toFixed(2)}`,
    overlay && `in a ${overlay}`,
  ]
    .filter(Boolean)
    .join(' ');
}
