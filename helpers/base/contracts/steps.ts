import { type Static, Type } from 'typebox';
import { ANY_TEXT, BOX, CLOSED, Filled, FLAG, FRACTION, field, SECONDS, TEXT, TEXTS } from './fields.ts';
export const conditionFields = {
  text: field<string>(TEXT, 'The window says this'),
  text_absent: field<string>(TEXT, 'The window does not say this'),
  enabled: field<string>(TEXT, 'The control of this name is enabled'),
  disabled: field<string>(TEXT, 'The control of this name is disabled'),
  checked: field<string>(TEXT, 'The control of this name is checked'),
  unchecked: field<string>(TEXT, 'The control of this name is not checked'),
  field: field<string>(TEXT, 'The field of this name, or with this label, holds exactly the value'),
  value: field<string>(ANY_TEXT, 'For field: what it holds'),
  role: field<string>(TEXT, 'For a control: only a control of this role, such as AXButton'),
  match: field<'contains' | 'exact'>({ enum: ['contains', 'exact'] }, 'For text: how it must match (default contains)'),
  source: field<'ax' | 'ocr'>({ enum: ['ax', 'ocr'] }, 'Read the accessibility tree (default) or the pixels'),
  region: field<string | number[]>(BOX, 'Look only in "X,Y,W,H", in window points'),
  lang: field<string | string[]>(TEXTS, 'For ocr: the languages, such as "en,de"'),
  min_confidence: field<number>(FRACTION, 'For ocr: the least confidence that counts (default 0.8)'),
};
export const ConditionEntrySchema = Type.Object(conditionFields, CLOSED);
export type ConditionEntry = Static<typeof ConditionEntrySchema>;

/** A selector, a ref, or the point [X, Y]. */
export type StepTarget = string | [number, number];
export type StepText = string | { env: string };

const target = (description: string) =>
  field<StepTarget>(
    { type: ['string', 'array'], pattern: '\\S', items: { type: 'number', minimum: 0 }, minItems: 2, maxItems: 2 },
    description,
  );
const text = (description: string) =>
  field<StepText>(
    { type: ['string', 'object'], properties: { env: Filled }, required: ['env'], ...CLOSED },
    `${description}; {"env": NAME} takes it from that variable`,
  );

export const StepObjectSchema = Type.Object(
  {
    click: target('Click this element, or the window point [X, Y]'),
    double_click: target('Double-click it'),
    right_click: target('Click it with the right button'),
    hover: target('Rest the pointer on it'),
    menu: field<string | string[]>(
      { type: ['string', 'array'], pattern: '\\S', items: Filled, minItems: 1 },
      'Choose a menu item: "File > Save", or a list of the levels',
    ),
    type: text('Type this text; \\t is Tab and \\n is Return'),
    tabs: field<number>({ type: 'integer', minimum: 0, maximum: 1000 }, 'For type: press Tab this often first'),
    enter: field<boolean>(FLAG, 'For type: press Return afterwards'),
    fill: target("Replace this field's text, or set this slider, date or time"),
    text: text('For fill: the new text or value'),
    select: field<string>(TEXT, 'Choose an option in this drop-down, list or group'),
    option: field<string>(TEXT, 'For select: the option'),
    check: field<string>(TEXT, 'Leave this control checked'),
    uncheck: field<string>(TEXT, 'Leave this control unchecked'),
    choose: field<string>(TEXT, 'Choose this path in the file chooser that is open'),
    key: field<string>(TEXT, 'Press this key or chord, such as "Escape" or "mod+s"'),
    scroll: field<string>(TEXT, 'Bring this element into view, or turn the wheel "up", "down", "left" or "right"'),
    by: field<number>({ type: 'integer', minimum: 1, maximum: 1000 }, 'For scroll: notches of the wheel (default 3)'),
    in: target('For scroll: where to turn the wheel (default: the largest list or page)'),
    drag: target('Drag from here'),
    to: target('For drag: where to; an offset such as "+80,0" works too'),
    resize: field<string>(TEXT, 'Give the window this size, such as "360x440"'),
    window: field<string>(TEXT, "Go on in the app's window whose title contains this"),
    wait: field<string | ConditionEntry>(
      { ...ConditionEntrySchema, type: ['string', 'object'], pattern: '\\S' },
      'Wait until the window says this text, or this holds',
    ),
    sleep: field<number>(SECONDS, 'Do nothing for this many seconds'),
    role: field<string>(TEXT, 'Only an element of this role, such as AXButton'),
    source: field<'ax' | 'ocr'>(
      { enum: ['ax', 'ocr'] },
      'Find names in the accessibility tree (default) or in the pixels',
    ),
    timeout: field<number>(SECONDS, "Seconds that this step may take (default: the check's timeout)"),
  },
  CLOSED,
);
export type Step = Static<typeof StepObjectSchema>;
/** A step, or its phrase. */
export type StepEntry = Step | string;

export const StepResults = Type.Array(
  Type.Object({
    summary: Type.String({ description: 'The step as a phrase, without any text that it types' }),
    status: Type.Enum(['done', 'failed', 'not_run']),
  }),
);
export type StepResult = Static<typeof StepResults>[number];

export const STEPS = field<StepEntry[]>(
  { type: 'array', items: { ...StepObjectSchema, type: ['object', 'string'] } },
  'What to do first, each a phrase such as "click Save" or its object',
);
