import { sharesRow } from '../elements/nodes.ts';
import { isControl } from '../elements/roles.ts';
import { holds, type Part, type Side, shareInside } from './part.ts';
import { ICON_LETTERS, keyOf } from './texts.ts';

/** The corners of a title bar, which hold the system's own buttons. */
const CORNER = { width: 135, height: 52 };
/** The three lights on the left end within this, and are no higher. */
const LIGHTS = { width: 88, height: 16 };

/** The small things in the corners of either title bar, apart from those that are known to be the app's own. */
export function windowButtons(mock: Side, app: Side): Part[] {
  const [own, theirs] = [mock, app].map((side) => side.parts.filter((part) => mayBeButton(part, side))) as [
    Part[],
    Part[],
  ];
  // A mock-up has no tree, so it goes by what the app has in the same place.
  const controls = app.parts.flatMap((part) => (isNamedControl(part) && !theirs.includes(part) ? part.node!.box : []));
  const isControlHere = ({ box }: Part): boolean => controls.some((control) => shareInside(box, control) > 0.5);
  return [...own.filter((part) => !isControlHere(part)), ...theirs];
}

export function isWindowButtonName(name: string): boolean {
  return /^(close|minimi[sz]e|maximi[sz]e|restore|zoom|full ?screen)( button| window)?$/i.test(name);
}

function mayBeButton(part: Part, { image, parts }: Side): boolean {
  const { box } = part;
  if (box.y + box.height > CORNER.height || isLabel(part)) return false;
  if (isNamedControl(part)) return isWindowButtonName(part.node!.name!);
  if (parts.some((other) => isLabel(other) && holds(box, other.box))) return false;
  if (box.x >= image.width - CORNER.width) return true;
  const isLight = ({ box: { x, width, height } }: Part): boolean =>
    x + width <= LIGHTS.width && height <= LIGHTS.height;
  // On the left they come in threes, which may be found as one mark.
  const lights = parts.filter((other) => other.kind !== 'box' && isLight(other) && sharesRow(other.box, box));
  return isLight(part) && (lights.length >= 3 || box.width > 3 * box.height);
}

/** Three buttons may be read as three letters, but not as a word such as "New". */
function isLabel({ writing }: Part): boolean {
  if (!writing?.isSure) return false;
  const key = keyOf(writing.text);
  return (
    key.length > ICON_LETTERS + 1 || (key.length > ICON_LETTERS && /^\p{Lu}\p{Ll}*[^\P{Ll}eox]/u.test(writing.text))
  );
}

function isNamedControl({ node }: Part): boolean {
  return Boolean(node?.name && isControl(node));
}
