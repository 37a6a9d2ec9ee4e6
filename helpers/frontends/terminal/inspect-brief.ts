import type { Element } from '../../base/contracts/element.ts';
import type { Inspection } from '../../base/contracts/query.ts';
import { boxToArray, roundOutward } from '../../base/geometry.ts';
import { countOf, joinLines, quoted } from '../../base/words.ts';
import { hasRole } from '../../core/elements/roles.ts';

const MAX_TEXT = 200;

export function briefOfInspection({ elements, complete, issues, advice, engine, layers = [] }: Inspection): string {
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
