import { clausesOf, QUOTE } from './clauses.ts';
import { isFiller, type Mention, type Place, readMention } from './mention.ts';
import { FIELD_NAME, FORM_NAME, type Kind, LOOKS, PLAIN_ADJECTIVE, splitCount } from './vocabulary.ts';

// Decides what each clause belongs to: a list before it, a noun after it, or nothing.

/** One noun of a description, with all that is said about it. */
export interface Thing {
  kind: Kind | 'phrase';
  noun: string;
  isPlural: boolean;
  count?: number;
  /** What stands before the noun: "email" and "password" in "email and password fields". */
  names: string[];
  /** What it is called or says. */
  title?: string;
  /** What it is of or for. */
  topic?: string;
  /** What is listed after it. */
  items: string[];
  isOn?: boolean;
  isRefused?: boolean;
  /** It follows "with". */
  isPart?: boolean;
  isInRow?: boolean;
  place?: Place;
}

export interface Reading {
  things: Thing[];
  unread: string[];
}

/** These show a list of labels. Any other plural takes a list as one label for each. */
const HOLDERS: Thing['kind'][] = [
  'tabs',
  'footer',
  'sidebar',
  'navigation',
  'table',
  'chips',
  'list',
  'radio',
  'dropdown',
];
/** Everyday words, which are as likely to be a label as a component. */
const WEAK: (Kind | undefined)[] = [undefined, 'heading', 'text', 'group'];
/** "Map" and "credit card" can be labels; "volume slider" and "pagination" cannot. */
const EVERYDAY: (Kind | undefined)[] = ['image', 'card', 'list', 'rating', 'chips', 'stat', 'screen', 'avatar'];
const IN_A_CARD: (Kind | undefined)[] = ['image', 'heading', 'text'];

const PARTS =
  '(?:columns?|options|choices|(?:nav(?:igation)? |menu )?(?:links|items)|entries|tabs|sections|icons|rows)';
const PARTS_FIRST = new RegExp(`^(?:the )?(?:following )?${PARTS}(?: (?:for|to|like|of|named|called))?(?: |$)`, 'i');
const PARTS_LAST = new RegExp(` ${PARTS}$`, 'i');
const NAMING = /^(?:(?:that|which) )?(?:is )?(?:called|named|titled|label+ed|saying|says|reading|reads|asking|asks) /i;
const TOPIC =
  /^(?:(?:that|which) (?:lets|allows) (?:the )?\S+(?: to)?|for|of|to|from(?= \d)|about|showing|listing|displaying|explaining) /i;
const STATE =
  /(?:^| )(?:(?:that|which) (?:is|are) |turned |set to |already )?(?:(on|checked|enabled|selected|ticked)|off|unchecked|disabled)(?: by default)?$/i;
const SHOWING = /^(?:showing|listing|displaying) /i;
const SAYING = /^(?:(?:that|which) )?(?:asking|asks|saying|says) /i;
const IN_HEADER = /\bin the (?:header|(?:title|top|app) ?bar)$/i;
const QUOTED = new RegExp(QUOTE);
const ONLY_QUOTED = new RegExp(`^${QUOTE}$`);

export function readThings(sentence: string, reading: Reading): void {
  const mentions = placeMentions(clausesOf(sentence).map(readMention));
  const heads = sharedNouns(mentions);
  let names: string[] = [];
  let open: Thing | undefined;
  /** Set while the clauses tell what each card or row holds. */
  let inside: Thing | undefined;

  for (const [index, mention] of mentions.entries()) {
    const last = reading.things.at(-1);
    const givesLabel =
      last !== undefined && index > 0 && !heads[index] && isLabelOf(last, mentions[index - 1]!, mention);
    const joint = givesLabel ? 'colon' : mention.joint;
    const endsList = joint === 'and' || joint === 'last';
    // After "It has", what follows belongs to the screen.
    const isOnLast = joint === 'with' && index > 0;
    if (joint === 'each' || (isOnLast && last && describesParts(last, mention))) inside = last;
    else if (!endsList && joint !== 'comma') inside = undefined;
    if ((joint === 'with' || joint === 'colon') && last && takesList(last)) open = last;
    else if (!endsList && joint !== 'comma') open = undefined;

    if (inside) {
      const isShown = inside.kind !== 'list' && IN_A_CARD.includes(mention.noun?.kind) && !QUOTED.test(mention.text);
      if (!isShown || /price|total|date|count/i.test(mention.text)) reading.unread.push(mention.text);
      if (endsList) inside = undefined;
    } else if (last && !mention.noun && isSwitch(last) && STATE.exec(mention.text)?.index === 0) {
      last.isOn = Boolean(STATE.exec(mention.text)![1]);
    } else if (givesLabel && !open) {
      last.title = mention.text;
    } else if (open && isItemOf(open, mention, heads[index])) {
      // In "a list of apples, pears and plums" the topic turns out to be the first item.
      if (open.topic && open.items.length === 0 && (endsList || joint === 'comma')) {
        [open.items, open.topic] = [[open.topic], undefined];
      }
      addItem(open, mention.text);
      open.isInRow ||= mention.isInRow;
      open.place ??= mention.place;
      if (endsList) open = undefined;
    } else if (heads[index]) {
      names.push(mention.article ? mention.text.slice(mention.article.length + 1) : mention.text);
      open = undefined;
    } else {
      const thing = addThing(withImpliedNoun(mention, mentions[index + 1], reading), names, reading);
      const mayGoOn = thing?.kind === 'list' || (thing?.kind === 'table' && SHOWING.test(mention.tail));
      open = thing && takesList(thing) && (thing.items.length > 0 || mayGoOn) ? thing : undefined;
      // "A message field with a Send button" is one line.
      const isAttached = isOnLast && last?.kind === 'input' && !last.isPlural && thing?.kind === 'button';
      if (thing && last && (joint === 'beside' || isAttached)) {
        last.isInRow = thing.isInRow = true;
        last.place = thing.place ??= last.place;
      }
      names = [];
    }
  }
}

/** Drops clauses of mere filler. A place that opens a clause holds for the rest of the sentence. */
function placeMentions(all: Mention[]): Mention[] {
  const kept: Mention[] = [];
  let place: Place | undefined;
  for (const mention of all) {
    const previous = kept.at(-1);
    const isEmpty =
      mention.text === '' || (isFiller(mention.text) && (!previous || /\b(?:it|there|that)\b/i.test(mention.text)));
    if (mention.leadsWithPlace) place = mention.place;
    if (isEmpty && previous) previous.isInRow ||= mention.isInRow;
    if (!isEmpty) kept.push({ ...mention, place: mention.place ?? place });
  }
  return kept;
}

/** For each clause that borrows its noun, as "email" does in "email and password fields", the clause that lends it. */
function sharedNouns(mentions: Mention[]): (Mention | undefined)[] {
  const heads: (Mention | undefined)[] = [];
  for (let index = mentions.length - 2; index >= 0; index--) {
    const [mention, next] = [mentions[index]!, mentions[index + 1]!];
    const isBare = mention.count === undefined && !mention.tail && ['', 'the'].includes(mention.article);
    // "Copy link" is a label in "Copy link and Share buttons".
    const isLabel = /^\p{Lu}/u.test(mention.text) && mention.joint !== 'start';
    const kind = mention.noun?.kind;
    const isWord =
      WEAK.includes(kind) || (isLabel && (!mention.modifiers || kind === 'link' || EVERYDAY.includes(kind)));
    if (!isBare || !isWord || next.article) continue;
    const lends = next.noun?.isPlural && next.modifiers && next.count === undefined && !heads[index + 1];
    if (lends && (next.joint === 'and' || next.joint === 'last')) heads[index] = next;
    else if (next.joint === 'comma') heads[index] = heads[index + 1];
  }
  return heads;
}

/** A comma may stand for a colon: 'two buttons, Follow and Message', or 'a button, "Follow"'. */
function isLabelOf(thing: Thing, naming: Mention, { joint, text, noun, article }: Mention): boolean {
  const isUnlabelled = !thing.title && !thing.topic && thing.items.length === 0 && thing.kind !== 'screen';
  if (!isUnlabelled || naming.noun?.word !== thing.noun || (joint !== 'comma' && joint !== 'colon')) return false;
  if (ONLY_QUOTED.test(text)) return takesList(thing) || thing.names.length === 0;
  return thing.isPlural && thing.count !== undefined && !article && WEAK.includes(noun?.kind) && /^\p{Lu}/u.test(text);
}

function takesList(thing: Thing): boolean {
  return HOLDERS.includes(thing.kind) || (thing.isPlural && thing.names.length < 2 && thing.kind !== 'screen');
}

/** "Cards with a photo and a title" and "a list of songs with their length" add nothing to the screen. */
function describesParts({ kind, topic, isPlural }: Thing, { noun, text }: Mention): boolean {
  if (kind === 'list') return topic !== undefined && noun?.kind !== 'pagination' && noun?.kind !== 'search';
  return (kind === 'grid' || (kind === 'card' && isPlural)) && IN_A_CARD.includes(noun?.kind) && !QUOTED.test(text);
}

function isItemOf(holder: Thing, mention: Mention, head: Mention | undefined): boolean {
  const { text, noun, joint, article, count } = mention;
  if (HOLDERS.includes(holder.kind)) {
    const isFirst = joint === 'with' || joint === 'colon';
    if ((isFirst && PARTS_FIRST.test(splitCount(text)[1])) || (!article && PARTS_LAST.test(text))) return true;
    if (head && PARTS_LAST.test(head.text)) return true;
  }
  if (head && (joint !== 'and' || holder.items.length === 0)) return false;
  if (/^(?:an?|some|another|no)$/.test(article) || (noun && count !== undefined)) return false;
  if (WEAK.includes(noun?.kind)) return !QUOTED.test(mention.tail);
  return !mention.tail && !article && (EVERYDAY.includes(noun!.kind) || (!mention.modifiers && /^\p{Lu}/u.test(text)));
}

function addItem(holder: Thing, text: string): void {
  const [count, counted] = splitCount(text);
  const isCount = count !== undefined && PARTS_FIRST.test(counted);
  if (isCount) holder.count = count;
  const item = (isCount ? counted : text).replace(PARTS_FIRST, (parts) => (/^\p{Lu}\S*$/u.test(parts) ? parts : ''));
  if (item) holder.items.push(item.replace(PARTS_LAST, ''));
}

/** "Settings with…" names a screen, and "email" in a form is a field. */
function withImpliedNoun(mention: Mention, next: Mention | undefined, { things }: Reading): Mention {
  const implied = (kind: Kind, word: string = ''): Mention => ({
    ...mention,
    modifiers: [mention.modifiers, mention.noun?.word].filter(Boolean).join(' '),
    noun: { kind, word, isPlural: false, start: 0, end: 0 },
  });
  const { noun, joint, text } = mention;
  const opens = things.length === 0 || (joint === 'start' && next?.joint === 'colon');
  const namesScreen = opens || (things.at(-1)!.kind === 'screen' && joint === 'colon');
  const introduces = next?.joint === 'with' || next?.joint === 'colon';
  if (namesScreen && introduces && (!noun || (things.length === 0 && isScreenLike(mention, next))))
    return implied('screen');
  if (!WEAK.includes(noun?.kind) || mention.tail) return mention;
  if (/^(?:an? )?search$/i.test(text)) return { ...implied('search'), modifiers: '' };
  const around = things.findLast(({ kind }) => kind === 'screen' || kind === 'group' || kind === 'dialog');
  const last = things.at(-1);
  const isInForm =
    (around && FORM_NAME.test(`${around.names} ${around.noun}`)) || (last?.kind === 'input' && last.isPlural);
  return isInForm && FIELD_NAME.test(text) && text.split(' ').length <= 4 && noun?.kind !== 'group'
    ? implied('input')
    : mention;
}

/** "A to-do list with a search bar" is a screen, but "a list with Milk and Eggs" is a list. */
function isScreenLike({ noun, modifiers }: Mention, next: Mention): boolean {
  return (
    modifiers !== '' &&
    ['list', 'grid', 'image', 'text', 'textarea'].includes(noun!.kind) &&
    !WEAK.includes(next.noun?.kind)
  );
}

function addThing(mention: Mention, shared: string[], { things, unread }: Reading): Thing | undefined {
  const { noun, article, joint } = mention;
  if (!noun || (mention.lead && article === 'the')) return void unread.push(mention.text);
  const looks = new RegExp(LOOKS, 'giu');
  // With a capital, such a word is part of a label.
  const [described = '', role] = mention.modifiers.split(/ (as)(?: an?| the)?$/);
  const name = described
    .replace(looks, (word) => {
      if (/^\p{Lu}/u.test(word)) return word;
      unread.push(word);
      return '';
    })
    .replace(new RegExp(PLAIN_ADJECTIVE, 'giu'), '')
    .replace(/ +/g, ' ')
    .trim();
  const known = (article === 'the' || article === 'this') && mentionedBefore(things, noun.kind, name);
  if (known) {
    // "The sidebar has…" goes on where the sidebar left off.
    if (HOLDERS.includes(known.kind) && !mention.tail) things.push(...things.splice(things.lastIndexOf(known), 1));
    else if (mention.tail) unread.push(mention.text);
    return undefined;
  }
  if (mention.lead) unread.push(mention.lead);
  const thing: Thing = {
    kind: noun.kind,
    noun: noun.word,
    isPlural: noun.isPlural,
    count: mention.count,
    names: [...shared, name].filter(Boolean),
    items: [],
    // "The order number as a heading" says what the heading reads.
    title: role && !noun.isPlural ? name : undefined,
    isRefused: joint === 'without' || article === 'no',
    isPart: joint === 'with' || things.at(-1)?.kind === 'back',
    isInRow: mention.isInRow,
    place: mention.place,
  };
  if (noun.kind === 'heading' && IN_HEADER.test(mention.tail)) {
    things.push({ ...thing, kind: 'header', title: QUOTED.exec(mention.text)?.[0] ?? `${name} ${noun.word}`.trim() });
    return undefined;
  }
  if (noun.kind === 'screen' && SAYING.test(mention.tail)) {
    const title = mention.tail.replace(SAYING, '');
    things.push(thing, { kind: 'heading', noun: '', isPlural: false, names: [], items: [], title });
    return undefined;
  }
  const rest = readTail(thing, mention.tail);
  if (rest) unread.push(rest);
  things.push(thing);
  return thing;
}

function mentionedBefore(things: readonly Thing[], kind: Kind, name: string): Thing | undefined {
  // Only the recent ones, which keeps a long description quick.
  return things.slice(-50).findLast((thing) => {
    const isNamed = [...thing.names, thing.title].some((other) => other?.toLowerCase() === name.toLowerCase());
    return thing.kind === kind && (name === '' || isNamed);
  });
}

/** Returns the words that it could not use. */
function readTail(thing: Thing, whole: string): string {
  const state = isSwitch(thing) ? STATE.exec(whole) : null;
  if (state) thing.isOn = Boolean(state[1]);
  const tail = whole.slice(0, state?.index);
  const lead = NAMING.exec(tail) ?? TOPIC.exec(tail);
  const said = tail.slice(lead?.[0].length);
  if (tail.startsWith('(')) thing.names = [[...thing.names, tail].join(' ')];
  else if (!lead && !/^[\p{Lu}\ufdd0]/u.test(tail)) return /^\d*$/.test(tail) ? '' : tail;
  else if (takesList(thing) && !(lead && isAboutWhole(thing, lead[0]))) thing.items.push(said);
  else if (lead && TOPIC.test(tail)) thing.topic = said;
  else thing.title = said;
  return '';
}

/** "A table of orders" and "a dropdown for size", unlike "tabs for Posts and Likes". */
function isAboutWhole({ kind, isPlural }: Thing, lead: string): boolean {
  return kind === 'list' || (kind === 'dropdown' && !isPlural) || (kind === 'table' && !NAMING.test(lead));
}

function isSwitch({ kind }: Thing): boolean {
  return kind === 'checkbox' || kind === 'toggle' || kind === 'radio';
}
