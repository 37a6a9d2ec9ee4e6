import type { Change } from '../../base/contracts/comparison.ts';
import type { Element } from '../../base/contracts/element.ts';
import type { Alignment } from '../../base/contracts/verify.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { containsBox, containsPoint, grow, sameSize, translate } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { hasTrait, isControl, scrolls } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import type { Image } from '../image/image.ts';
import type { Cause, Explanation, Thing } from './cause.ts';
import { hasOtherFace } from './looks.ts';
import { actSentence, changeOf } from './sentences.ts';

/** A hover or a focus ring reaches this far past its control. */
const RING_POINTS = 8;
/** The widest that a scroll bar is drawn over its content. */
const SCROLL_BAR_POINTS = 24;
/** Anything taller shows content of its own. */
const MAX_CONTROL_POINTS = 64;
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** A view before or after some steps. */
export interface Moment {
  title: string;
  image: Image;
  /** Pixels per point. */
  scale: number;
  elements: readonly Placed[];
  /** For each layer: where it lies in the picture, and its corner on the screen, in points. */
  frames: { box: Box; corner: Point }[];
}

export interface Witnessed {
  summary: string;
  changes: Change[];
  omitted: number;
}

/** What a person would have seen happen: not the look that the pointer and the focus give. `pointers` are on the screen. */
export function witness(
  { causes = [], omitted, alignment }: { causes?: Explanation[]; omitted: number; alignment?: Alignment },
  before: Moment,
  after: Moment,
  pointers: Point[],
): Witnessed {
  const isAttention = ({ cause, bounds }: Explanation): boolean => {
    if (cause.type === 'state') return cause.state === 'focused';
    if (cause.type !== 'look' && cause.type !== 'areaLook' && cause.type !== 'restyled' && cause.type !== 'faint')
      return false;
    const thing = 'thing' in cause ? cause.thing : undefined;
    const within = ({ x, y }: Point = NOWHERE): Box => translate(bounds, -x, -y);
    const [old, now] = [within(alignment?.baseline), within(alignment?.current)];
    if (thing && sameSize(before.image, after.image) && hasOtherFace(before.image, after.image, thing.role, old))
      return false;
    return drawsAttention(before, old, pointers, thing) || drawsAttention(after, now, pointers, thing);
  };
  const attention = causes.filter(isAttention);
  const retitled =
    before.title === after.title ? [] : [unplaced({ type: 'title', before: before.title, after: after.title })];
  const seen = causes.filter((found) => !found.isUnseen && !attention.includes(found));
  const plain = seen.filter(({ isFaint }) => !isFaint);
  return told([...(plain.length > 0 ? plain : seen), ...retitled], omitted, attention[0]?.cause);
}

/** The window has closed, and perhaps another has taken its place. */
export function witnessClosing(title: string, successor?: string): Witnessed {
  const opened: Cause[] = successor === undefined ? [] : [{ type: 'window', title: successor, kind: 'added' }];
  return told([{ type: 'window', title, kind: 'removed' } as const, ...opened].map(unplaced), 0);
}

/** A label with a new text is a change already, not something that opened. */
export function isRetold(element: Element, changes: Change[]): boolean {
  return (
    !isControl(element) &&
    changes.some(({ kind, after }) => kind === 'text' && textsOf(element).includes(String(after)))
  );
}

/** Whether the place is a control or a row under the pointer or with the focus, or a scroll bar that fades. */
function drawsAttention({ elements, frames, scale }: Moment, place: Box, pointers: Point[], thing?: Thing): boolean {
  return elements.some((element) => {
    const { box, layer = 0, role, focused } = element;
    if (!box) return false;
    const barPx = SCROLL_BAR_POINTS * scale;
    if (scrolls(element))
      return !thing?.name && containsBox({ ...box, x: box.x + box.width - barPx, width: barPx }, place);
    const reach = grow(box, RING_POINTS * scale);
    if (role === 'AXTextArea' || box.height > MAX_CONTROL_POINTS * scale || !containsBox(reach, place)) return false;
    const { box: frame, corner } = frames[layer]!;
    const isPointedAt = pointers.some(({ x, y }) =>
      containsPoint(reach, { x: frame.x + (x - corner.x) * scale, y: frame.y + (y - corner.y) * scale }),
    );
    return (isControl(element) || hasTrait(element, 'listPart')) && (isPointedAt || focused === true);
  });
}

function unplaced(cause: Cause): Explanation {
  return { cause, bounds: NOWHERE, pixels: 0 };
}

function told(causes: Explanation[], omitted: number, attention?: Cause): Witnessed {
  const changes = causes.map((found, index) => changeOf(found, index, 'event'));
  return { summary: actSentence(changes, omitted, attention), changes, omitted };
}
