import type { Element } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, grow } from '../../base/geometry.ts';
import { popupsAbove } from '../compare/views.ts';
import type { Placed } from '../elements/placed.ts';
import { hasRole, hasTrait, isControl, isField } from '../elements/roles.ts';
import { inkBox } from '../explain/looks.ts';
import type { Image } from '../image/image.ts';
import type { View } from '../view/view.ts';
import { drawsNothing, WORD_LETTERS } from '../writing/unaccounted.ts';

/** No usual font fits a letter in less, on average. */
const LETTER_POINTS = 3.5;
/** A control's border and focus ring lie within this. */
const FRAME_POINTS = 4;
/** Ink up to this size, and about as wide as it is high, is an icon. */
const ICON = { maxPoints: 48, maxAspect: 1.4 };
/** A caption needs this much room above what its group holds. */
const CAPTION_POINTS = 9;

/** "blank" is a text that should be drawn, where nothing is. A name that is there only for screen readers is "undrawn". */
export type Drawing = 'drawn' | 'blank' | 'undrawn';

/** Whether one of an element's texts is on screen. With no picture, the element's role and size must tell. */
export function drawingOf(
  element: Placed,
  text: string,
  all: Placed[],
  { layers, scale, image }: Pick<View, 'layers' | 'scale'> & { image?: Image },
): Drawing {
  const { box, role, value } = element;
  if (role === 'AXWindow') return 'drawn';
  const isName = text !== String(value) && text !== element.placeholder;
  // A field's label is an element of its own, and a value that a label has is what it draws.
  if (isName && typeof value === 'string' && value.trim() && (isField(element) || role === 'AXStaticText'))
    return 'undrawn';
  if (isName && isNeverWritten(element)) return 'undrawn';
  if (!box) return 'drawn';
  const isCovered = popupsAbove(element, layers ?? []).some((popup) => containsPoint(popup, centre(box)));
  const seen = isCovered ? undefined : image;
  const room = isName && roomForName(element, all, scale);
  if (room === null) return 'undrawn';
  if (seen && drawsNothing(seen, room || box)) return isName && !hasTrait(element, 'writesName') ? 'undrawn' : 'blank';
  if (!room || role === 'AXStaticText') return 'drawn';

  const ink = seen ? inkBox(seen, room) : room;
  if (!ink) return hasTrait(element, 'showsText') ? 'drawn' : 'undrawn';
  const [short, long] = [ink.width / scale, ink.height / scale].sort((a, b) => a - b) as [number, number];
  const letters = [...text.trim()].length;
  const isIcon = letters >= WORD_LETTERS && long <= ICON.maxPoints && long < ICON.maxAspect * short;
  // A narrow column or tab cuts its text short.
  const mayBeCut = !hasTrait(element, 'faced') && long > room.width / scale / 2 && long > 2 * short;
  // A full stop takes next to no room.
  const needed = LETTER_POINTS * (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0);
  return isIcon || (long < needed && !mayBeCut) ? 'undrawn' : 'drawn';
}

function isNeverWritten(element: Element): boolean {
  const isCaptioned = hasRole(element, 'AXGroup', 'AXRadioGroup', 'AXRow');
  return hasTrait(element, 'onlyNamed', 'container', 'numeric', 'landmark') && !isCaptioned;
}

/** The part of its box where an element would write its name; null if there is none. */
export function roomForName(element: Placed, all: Placed[], scale: number): Box | null {
  const box = element.box!;
  const inset = Math.round(FRAME_POINTS * scale);
  if (isControl(element)) return Math.min(box.width, box.height) > 6 * inset ? grow(box, -inset) : box;
  return hasRole(element, 'AXGroup', 'AXRadioGroup') ? roomForCaption(element, all, scale) : box;
}

/** The strip of a container above all that it holds; null if that is too low for a caption. */
export function roomForCaption(element: Placed, all: Placed[], scale: number): Box | null {
  const box = element.box!;
  const tops = all.flatMap((inner) => (inner.parent_id === element.id && inner.box ? inner.box.y : []));
  const height = Math.min(box.y + box.height, ...tops) - box.y;
  return height >= CAPTION_POINTS * scale ? { ...box, height } : null;
}
