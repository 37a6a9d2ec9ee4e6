import type { Change } from '../../base/contracts/comparison.ts';
import type { Presence } from './cause.ts';
import { word } from './sentences.ts';

export { titleInWords } from './sentences.ts';

export function windowPresence(
  title: string,
  kind: Presence,
): Pick<Change, 'kind' | 'summary' | 'element' | 'before' | 'after'> {
  return { element: null, before: null, after: null, ...word({ type: 'window', title, kind }, 'difference') };
}

/** Words a change again, as an event between two moments of one app. */
export function asEvent<C extends Pick<Change, 'kind' | 'summary' | 'element'>>(change: C): C {
  const { kind, element } = change;
  if (element?.role !== 'AXWindow' || (kind !== 'added' && kind !== 'removed')) return change;
  return { ...change, summary: word({ type: 'window', title: element.name ?? '', kind }, 'event').summary };
}
