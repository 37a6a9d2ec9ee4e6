import type { Change } from '../../base/contracts/comparison.ts';
import type { Size } from '../../base/geometry.ts';
import { formatSize } from '../../base/geometry.ts';
import { countOf, namesInWords, quoted } from '../../base/words.ts';
import { describeSizeChange } from '../compare/mismatch.ts';
import { roleInWords } from '../elements/roles.ts';
import type { Cause, Colours, Explanation, Offset, Part, Presence, State, Thing } from './cause.ts';

/** Against a baseline, a window that has opened is unexpected. Between two moments of one app it is an event. */
export type Telling = 'difference' | 'event';

type Worded = Pick<Change, 'kind' | 'summary'> &
  Partial<Pick<Change, 'element' | 'before' | 'after' | 'offset' | 'source'>>;
type CauseOf<T extends Cause['type']> = Extract<Cause, { type: T }>;

const CONTEXT_CHARACTERS = 20;
const QUOTED_TEXTS = 3;
const EXAMPLES = 2;
const STATE_WORDS: Record<State, [off: string, on: string]> = {
  enabled: ['disabled', 'enabled'],
  checked: ['unchecked', 'checked'],
  selected: ['unselected', 'selected'],
  focused: ['unfocused', 'focused'],
};
const PART_WORDS: Record<Part, string> = {
  whole: '',
  border: 'the border of ',
  icon: 'the icon of ',
  text: 'the text of ',
  some: 'part of ',
};

/** The entry of `changes` for a cause. */
export function changeOf({ cause, bounds, pixels }: Explanation, index: number, telling: Telling): Change {
  const { kind, summary, ...fields } = word(cause, telling);
  const element = 'thing' in cause ? { role: cause.thing.role, name: cause.thing.name } : null;
  const unknown = { element, before: null, after: null, offset: null };
  return { id: index + 1, kind, summary, bounds, pixels_changed: pixels, ...unknown, ...fields, crop: null };
}

export function word(cause: Cause, telling: Telling): Worded {
  switch (cause.type) {
    case 'text':
      return { kind: 'text', summary: textSentence(cause), before: cause.before, after: cause.after };
    case 'value': {
      const { before, after } = cause;
      const summary = `${mention(cause)} went from ${+before.toPrecision(6)} to ${+after.toPrecision(6)}`;
      return { kind: 'state', summary, before, after };
    }
    case 'state': {
      const { state, isOn, insteadOf } = cause;
      const [before, after] = isOn ? STATE_WORDS[state] : STATE_WORDS[state].toReversed();
      const verb = state === 'focused' ? `${isOn ? 'gained' : 'lost'} the focus` : `became ${after}`;
      const rival = insteadOf ? ` instead of ${mention({ thing: insteadOf })}` : '';
      return { kind: 'state', summary: `${mention(cause)} ${verb}${rival}`, before, after };
    }
    case 'presence':
      return presence(cause.kind, `${mention(cause)} ${cause.others ? 'were' : 'was'} ${cause.kind}`, cause.thing.name);
    case 'moved':
      return moved(mention(cause), cause.offset);
    case 'areaMoved':
      return moved(`${cause.isHighlight ? 'a highlight' : 'content'} at ${cause.at.x},${cause.at.y}`, cause.offset);
    case 'scrolled':
      return {
        kind: 'moved',
        summary: `${mention({ thing: { ...cause.thing, name: null } })} was scrolled ${cause.way}`,
      };
    case 'zoomed':
      return appearance(
        `the text in ${mention({ thing: { ...cause.thing, name: null } })} is drawn ${cause.isLarger ? 'larger' : 'smaller'}`,
      );
    case 'swapped':
      return { kind: 'moved', summary: `${mention(cause)} now comes before ${quoted(cause.second)}` };
    case 'reordered': {
      const order = `${quoted(cause.first)} now comes before ${quoted(cause.second)}`;
      return { kind: 'moved', summary: `the order changed in ${mention(cause)}: ${order}` };
    }
    case 'refilled': {
      const [before, after] = [cause.before[0]!, cause.after[0]!];
      const summary = `${mention(cause)} shows other rows: ${listed(cause.after)}, instead of ${listed(cause.before, 1)}`;
      return { kind: 'text', summary, before, after };
    }
    case 'page': {
      const { title, texts, insteadOf } = cause;
      const rival = insteadOf ? ` in place of ${mention({ thing: insteadOf })}` : '';
      const event = title ? `the page ${quoted(title)} opened` : 'other content is shown';
      return presence('added', `${event}${rival}: ${listed(texts)}`, title ?? texts[0]!);
    }
    case 'covered': {
      const { kind, texts } = cause;
      const event =
        kind === 'added' ? 'a panel opened over the dimmed window' : 'the panel over the dimmed window closed';
      return presence(kind, texts.length > 0 ? `${event}: ${listed(texts)}` : event, texts[0] ?? null);
    }
    case 'dimmed':
      return appearance(`the window behind it is ${cause.kind === 'added' ? 'dimmed' : 'no longer dimmed'}`);
    case 'resized':
      return resized(`${mention(cause)} became ${growthInWords(cause.before, cause.after)}`, cause);
    case 'layerResized': {
      const { kind, title, bounds: before } = cause.layer;
      const subject = kind === 'popup' ? 'popup' : `window ${titleInWords(title)}`;
      return resized(`the ${subject} is ${growthInWords(before, cause.after)}`, { before, after: cause.after });
    }
    case 'viewResized': {
      const { before, after } = cause;
      return resized(`${describeSizeChange(before, after)}, from ${formatSize(before)} to ${formatSize(after)}`, cause);
    }
    case 'restyled':
      return appearance(`${mention(cause)} is drawn differently`);
    case 'look':
      return look(PART_WORDS[cause.part] + mention(cause), cause);
    case 'areaLook': {
      const { places, box } = cause;
      return look(places > 1 ? `${places} areas` : `the ${formatSize(box)} px area at ${box.x},${box.y}`, cause);
    }
    case 'faint':
      return appearance(`${cause.places} areas differ faintly, by at most ${cause.levels} of 255 levels`);
    case 'lineEdited': {
      const { before, after } = cause;
      return asRead({ kind: 'text', summary: quotePair(before, after).join(' now reads '), before, after });
    }
    case 'linePresence': {
      const { kind, text } = cause;
      return asRead(presence(kind, `the text ${quoted(text)} ${kind === 'added' ? 'appeared' : 'is gone'}`, text));
    }
    case 'window': {
      const element = { role: 'AXWindow', name: cause.title || null };
      return { ...presence(cause.kind, windowSentence(cause, telling), cause.title), element };
    }
    case 'popup': {
      const name = cause.texts[0] ?? null;
      return { ...presence(cause.kind, popupSentence(cause), name), element: { role: 'AXPopover', name } };
    }
    case 'afterwards': {
      const gone = 'the text that was waited for';
      const [text] = cause.texts;
      return text === undefined
        ? { kind: 'removed', summary: `${gone} did not stay` }
        : presence('added', `once ${gone} had gone, the window showed ${quoted(text)}`, text);
    }
    case 'title': {
      const { before, after } = cause;
      const element = { role: 'AXWindow', name: before || null };
      const subject = cause.isDialog ? `the title of the window ${titleInWords(before)}` : 'the title';
      return { kind: 'text', summary: `${subject} now reads ${quoted(after)}`, element, before, after };
    }
    case 'theme': {
      const [before, after] = cause.colours.map(hexColour);
      const summary = cause.isPartial
        ? `much of the window changed from ${before} to ${after}, as with another theme`
        : `the whole window looks ${cause.isFaint ? 'slightly ' : ''}different: its main colour went from ${before} to ${after}`;
      return { kind: 'appearance', summary, before, after };
    }
    case 'language': {
      const examples = cause.examples.slice(0, EXAMPLES).map((pair) => quotePair(...pair).join(' now reads '));
      const summary = `much of the wording is different, as in another language: ${examples.join(', ')}`;
      return cause.isRead ? asRead({ kind: 'text', summary }) : { kind: 'text', summary };
    }
    case 'font':
      return appearance('the text looks different throughout, as with another font, smoothing or theme');
    case 'style':
      return appearance('the whole window looks different, as with another font or theme');
    case 'lettering':
      return appearance('most of the text looks different');
  }
}

/** One sentence for what some steps did. `attention` is a change that only the pointer or the focus made. */
export function actSentence([first, ...rest]: Change[], omitted: number, attention?: Cause): string {
  const others = rest.length + omitted;
  if (first) return `${first.summary}${others > 0 ? `, and ${countOf(others, 'more change')}` : ''}.`;
  return `Nothing changed${attention ? `, apart from the pointer and the focus (${word(attention, 'event').summary})` : ''}.`;
}

/** One sentence for a cause that several screens share, though it may show on other elements or places in each. */
export function sharedSentence([first, ...others]: string[]): string {
  return others.every((summary) => summary === first) ? first! : `${first}, and likewise elsewhere`;
}

export function titleInWords(title: string): string {
  return title ? quoted(title) : 'with no title';
}

function textSentence({ thing, before, after, isUndrawn, caption }: CauseOf<'text'>): string {
  if (caption)
    return `${quoted(caption)} went from ${[before, after].map((value) => quoted(value).slice(1, -1)).join(' to ')}`;
  const [was, is] = quotePair(before, after);
  const verb = isUndrawn ? 'is now named' : 'now reads';
  if (thing.role === 'AXStaticText' && before !== '') return `${was} ${verb} ${is}`;
  return `${mention({ thing })} ${verb} ${is}${thing.name === before || before === '' ? '' : ` instead of ${was}`}`;
}

function windowSentence({ title, kind }: CauseOf<'window'>, telling: Telling): string {
  const window = `window ${titleInWords(title)}`;
  if (telling === 'event') return `the ${window} ${kind === 'added' ? 'opened' : 'closed'}`;
  return kind === 'added' ? `an unexpected ${window} is open` : `the ${window} is no longer open`;
}

function popupSentence({ texts, at: { x, y }, kind }: CauseOf<'popup'>): string {
  const words = listed(texts);
  if (kind === 'added') return words ? `a popup appeared: ${words}` : `a popup appeared at ${x},${y}`;
  return words ? `a popup is no longer open: ${words}` : `the popup at ${x},${y} is no longer open`;
}

function listed(texts: string[], most: number = QUOTED_TEXTS): string {
  return namesInWords(
    texts.map((text) => quoted(text)),
    most,
  );
}

function presence(kind: Presence, summary: string, text: string | null): Worded {
  return { kind, summary, [kind === 'added' ? 'after' : 'before']: text };
}

function moved(subject: string, offset: Offset): Worded {
  const way = amountsInWords([offset.dx, 'right', 'left'], [offset.dy, 'down', 'up']);
  return { kind: 'moved', summary: `${subject} moved ${way}`, offset };
}

function resized(summary: string, { before, after }: { before: Size; after: Size }): Worded {
  return { kind: 'resized', summary, before: formatSize(before), after: formatSize(after) };
}

function appearance(summary: string): Worded {
  return { kind: 'appearance', summary };
}

function look(
  subject: string,
  { colours, hasFaded, others }: { colours?: Colours; hasFaded?: boolean; others?: number },
): Worded {
  if (!colours) return appearance(`${subject} ${others ? 'look' : 'looks'} different`);
  const [before, after] = colours.map(hexColour);
  const summary = `${subject} changed from ${before} to ${after}${hasFaded ? ', which barely shows' : ''}`;
  return { kind: 'appearance', summary, before, after };
}

function asRead(worded: Worded): Worded {
  return { ...worded, summary: `${worded.summary} (read from pixels)`, source: 'ocr' };
}

/** `button "Send"`, or `the slider at 10,20` for an element with no name. */
export function mention({ thing, others }: { thing: Thing; others?: number }): string {
  const { name, box, beside } = thing;
  const place = beside ? `beside ${quoted(beside)}` : `at ${box.x},${box.y}`;
  const first = name ? `${roleInWords(thing)} ${quoted(name)}` : `the ${roleInWords(thing)} ${place}`;
  return others ? `${first} and ${countOf(others, 'other element')}` : first;
}

/** Quotes two texts so that their first difference is in view, however long they are. */
function quotePair(before: string, after: string): [string, string] {
  const [old, now] = [[...before], [...after]];
  const difference = old.findIndex((character, index) => character !== now[index]);
  const start = (difference < 0 ? old.length : difference) - CONTEXT_CHARACTERS;
  const quote = (text: string[]): string =>
    quoted(start > CONTEXT_CHARACTERS ? `…${text.slice(start).join('')}` : text.join(''));
  return [quote(old), quote(now)];
}

function growthInWords(before: Size, after: Size): string {
  return amountsInWords(
    [after.width - before.width, 'wider', 'narrower'],
    [after.height - before.height, 'taller', 'shorter'],
  );
}

function hexColour(word: number): string {
  const channels = [0, 8, 16, 24].map((shift) => ((word >>> shift) & 255).toString(16).padStart(2, '0'));
  return `#${channels.join('').replace(/ff$/, '')}`;
}

function amountsInWords(...amounts: [number, string, string][]): string {
  return amounts
    .flatMap(([px, more, less]) => (px === 0 ? [] : `${Math.abs(px)} px ${px > 0 ? more : less}`))
    .join(' and ');
}
