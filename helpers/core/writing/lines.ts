import type { Element } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';

/** A line that OCR read, as an element. */
export function lineElement(
  { text, confidence, bounds }: { text: string; confidence: number; bounds: Box },
  id: number,
): Element {
  const stateless = { enabled: null, checked: null, selected: null, focused: null };
  return {
    id,
    parent_id: null,
    role: 'text',
    native_role: null,
    identifier: null,
    name: null,
    value: text,
    bounds,
    ...stateless,
    confidence,
  };
}
