import type { Element } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import { type App, type Labels, profileOf, readExtents, readLabels } from './app.ts';
import { isObject, optional, type Reference } from './bus.ts';

export const MAX_VALUE_CHARACTERS = 1_000_000;

const LABELLED_BY = 2;
const EMBEDDED: RegExp = /\s*\ufffc[\s\ufffc]*/g;
const WORDLESS: RegExp = /^(filler|panel|separator|scroll pane|viewport|icon|image|animation|frame|push button)$/;

/** What the walk knows of an object before its content is read. */
export interface Subject extends Labels {
  object: Reference;
  role: string;
  native: string;
  extents: Box | null;
}

/** The app's name for it; else that of the label beside it, its description or its placeholder. */
export async function readName(
  app: App,
  { object, role, name, description, extents }: Subject,
): Promise<Pick<Element, 'name' | 'placeholder'>> {
  const [relations, attributes] = await Promise.all([
    !name && hasTrait({ role }, 'labelledElsewhere', 'menuEntry')
      ? optional(app.bus.call<[number, Reference[]][]>(object, 'Accessible.GetRelationSet'))
      : undefined,
    hasTrait({ role }, 'editable')
      ? optional(app.bus.call<Record<string, string>>(object, 'Accessible.GetAttributes'))
      : undefined,
  ]);
  const label = relations?.find(([kind]) => kind === LABELLED_BY)?.[1][0];
  const isTrue = label && (!app.profile.labelsByOrder || isCaption(await readExtents(app, label), extents));
  const labelName = isTrue ? await optional(readLabelText(app, label)) : undefined;
  const placeholder = attributes?.['placeholder-text'] || attributes?.placeholder;
  const words = withoutPictures(name || labelName || '');
  return { name: words || description || placeholder || null, ...(placeholder && { placeholder }) };
}

/** U+FFFC stands for a picture in rich text, and nobody would type it. */
function withoutPictures(name: string): string {
  return name.includes('\ufffc') ? name.replace(EMBEDDED, ' ').trim() : name;
}

/** Whether a label is on a control's line, or starts where the control does. */
function isCaption(label: Box | null, control: Box | null): boolean {
  return Boolean(label && control && (sharesRow(label, control) || Math.abs(label.x - control.x) <= label.height));
}

/** A label that is there only to be seen has no name, but still has its text. */
async function readLabelText(app: App, label: Reference): Promise<string> {
  return (await readLabels(app, label)).name || readText(app, label, new Set());
}

/** The text or number it shows. A password field is never asked. */
export async function readValue(app: App, subject: Subject, issues: Set<string>): Promise<string | number | null> {
  const { object, role, native } = subject;
  if (role === 'AXSecureTextField' || WORDLESS.test(native)) return null;
  // Calling an interface that an object lacks fills the app's log with warnings.
  const interfaces = await app.lines.remembered(`${object} ${native}`, () =>
    app.bus.call<string[]>(object, 'Accessible.GetInterfaces'),
  );
  const has = (name: string): boolean => interfaces.includes(`org.a11y.atspi.${name}`);
  if (hasTrait({ role }, 'numeric') && has('Value')) {
    const value = await app.bus.property<number>(object, 'Value.CurrentValue');
    // A spin button may show its number as "1.50" or "09".
    const shown = role === 'AXIncrementor' && has('Text') ? await readText(app, object, issues) : '';
    const isLate = app.profile.hasLateNumberText && Number(shown) !== value;
    if (shown && shown !== String(value) && !isLate) return shown;
    return Number.isFinite(value) ? value : null;
  }
  const text = has('Text') ? await readText(app, object, issues) : null;
  if (role === 'AXStaticText' && text === null) return subject.name || null;
  if (hasTrait({ role }, 'editable')) return text;
  // U+FFFC stands where a child's content goes; a line break keeps the words around it apart.
  const own = text?.replace(EMBEDDED, '\n').trim();
  if (role === 'AXPopUpButton') return own || readChoice(app, subject, has('Selection'));
  return own && !(app.profile.repeatsOnlyChild && subject.childCount === 1) ? own : null;
}

async function readText({ bus }: App, object: Reference, issues: Set<string>): Promise<string> {
  // Not every toolkit answers the usual "0 to -1".
  const count = await bus.property<number>(object, 'Text.CharacterCount');
  if (count > MAX_VALUE_CHARACTERS) issues.add('value_truncated');
  return count > 0 ? bus.call(object, 'Text.GetText', 'ii', 0, Math.min(count, MAX_VALUE_CHARACTERS)) : '';
}

/** The box of a character that the caret touches, from the field's corner, in the toolkit's units. */
export async function readCaret(
  { bus, profile }: App,
  { object, extents }: Subject,
  text: string,
): Promise<Box | null> {
  const offset = await optional(bus.property<number>(object, 'Text.CaretOffset'));
  const characters = [...text];
  // A line break has no box, and at the end there is no next character.
  const at = offset === undefined ? undefined : [offset, offset - 1].find((near) => /./.test(characters[near] ?? ''));
  if (at === undefined || !extents) return null;
  const [x = 0, y = 0, width = 0, height = 0] =
    (await optional(bus.call<number[]>(object, 'Text.GetCharacterExtents', 'iu', at, profile.coordinates))) ?? [];
  return width >= 0 && height > 0 ? { x: x - extents.x, y: y - extents.y, width, height } : null;
}

/** The chosen item of a closed pop-up. */
async function readChoice(app: App, { object, childCount }: Subject, selects: boolean): Promise<string | null> {
  const inMenu = profileOf(app, object).keepsChoiceInMenu?.(selects);
  if (inMenu ? childCount === 0 : !selects) return null;
  const owner = !inMenu ? object : await app.bus.call<Reference>(object, 'Accessible.GetChildAtIndex', 'i', 0);
  const chosen = await optional(app.bus.call<Reference>(owner, 'Selection.GetSelectedChild', 'i', 0));
  return (isObject(chosen) && (await optional(readLabels(app, chosen)))?.name) || null;
}
