import { type Static, Type } from 'typebox';
import { BoxSchema, nullable } from './common.ts';

export const ElementSchema = Type.Object({
  id: Type.Integer({ minimum: 1 }),
  parent_id: nullable(Type.Integer({ minimum: 1 })),
  role: nullable(Type.String({ description: 'An AX role on both platforms, or "text" from OCR' })),
  native_role: nullable(Type.String({ description: "The platform's own name for the role" })),
  identifier: nullable(Type.String({ description: "The app's accessibility identifier" })),
  name: nullable(Type.String()),
  value: Type.Union([Type.String(), Type.Number(), Type.Boolean(), Type.Null()]),
  bounds: nullable(BoxSchema),
  enabled: nullable(Type.Boolean()),
  checked: nullable(Type.Boolean()),
  selected: nullable(Type.Boolean()),
  focused: nullable(Type.Boolean()),
  confidence: nullable(Type.Number({ minimum: 0, maximum: 1 })),
  placeholder: Type.Optional(Type.String({ description: 'What a field shows while it is empty' })),
  caret: Type.Optional(
    Type.Object(BoxSchema.properties, { description: "Around a focused field's caret, from the field's own corner" }),
  ),
  scroll: Type.Optional(
    Type.Object(
      { x: Type.Number(), y: Type.Number() },
      { description: 'How far a table with no scroll bar elements has scrolled' },
    ),
  ),
  layer: Type.Optional(
    Type.Integer({ minimum: 1, description: 'The popup or dialog that it is in, as an index into layers' }),
  ),
});

/** Bounds are in window points, from the top left of the captured image. A state that does not apply is null. */
export type Element = Static<typeof ElementSchema>;

export const LayersSchema = Type.Array(
  Type.Object({ kind: Type.Enum(['window', 'dialog', 'popup']), title: Type.String(), bounds: BoxSchema }),
  { minItems: 1, description: 'The window, then its dialogs and popups' },
);
export type Layer = Static<typeof LayersSchema>[number];

/** A layer between two views of one run of an app. This field is never stored or printed. */
export interface LiveLayer extends Layer {
  windowId?: number;
}

/** An element as it is read for a step. These fields are never stored or printed. */
export interface LiveElement extends Element {
  /** Lets the back end ask a web page about it. */
  handle?: string;
  /** It is scrolled out of view. */
  away?: boolean;
  /** It may be checked without saying so. */
  hidesState?: boolean;
  /** Its toolkit may go on giving words that it no longer draws. */
  mayBeStale?: boolean;
  /** It is a window or a dialog that says it is modal. */
  isModal?: boolean;
}
