import type { Element } from '../../base/contracts/element.ts';
import { hasRole, isTextInput } from './roles.ts';
import { textsOf } from './text.ts';
import { kinOf } from './tree.ts';

/** The field inside a drop-down that can be typed in. */
export function fieldInside<E extends Element>(dropDown: Element, elements: readonly E[]): E | undefined {
  return isDropDown(dropDown) ? partsOf(dropDown, elements).find(isTextInput) : undefined;
}

/** The texts that a closed drop-down shows, its choice first. A row that drops down has its title and subtitle before that. */
export function choicesShown(dropDown: Element, elements: readonly Element[]): string[] {
  return choiceAmong(dropDown, partsOf(dropDown, elements));
}

export function choiceAmong({ name, value }: Element, parts: readonly Element[]): string[] {
  const own = parts.find(isTextInput)?.value ?? (value || null);
  if (own !== null) return [String(own)];
  const texts = parts.flatMap((part) => textsOf(part).slice(-1));
  return [...texts.filter((text) => text !== name).reverse(), ...texts];
}

/** What a control holds, though a drop-down may leave that to its parts. */
export function heldBy(control: Element, elements: readonly Element[]): Element['value'] {
  return isDropDown(control) ? (choicesShown(control, elements)[0] ?? control.value) : control.value;
}

export function isDropDown(element: Element): boolean {
  return hasRole(element, 'AXPopUpButton', 'AXComboBox');
}

function partsOf<E extends Element>(dropDown: Element, elements: readonly E[]): E[] {
  return kinOf(dropDown, elements).descendants.filter(
    ({ layer, role }) => layer === dropDown.layer && role !== 'AXMenuItem',
  );
}
