import { hasTrait } from '../../../core/elements/roles.ts';
import type { Node, Profile } from '../profile.ts';
import { OR_PIXELS, OTHER } from './other.ts';
import { clearOfHeaders, tableScroll } from './qt-headers.ts';

const RICH_TEXT: RegExp = /^<(p|html|qt)\b/;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&nbsp;': ' ', '&amp;': '&' };

/** Asking for all of an object's properties at once crashes Qt 5 apps. */
export const QT: Profile = {
  ...OTHER,
  turnOn: `Start Qt apps with QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1, as "seer run" does, ${OR_PIXELS}`,
  firstObjectNumber: 2 ** 31,
  // Qt 5 garbles window coordinates.
  ignoresDecoration: true,
  scalesByFractions: true,
  anythingScrolls: true,
  // A list never says that it is disabled.
  inheritsDisabled: true,

  regroup: (children, _, { readsAway }) => clearOfHeaders(children, readsAway),
  tableScroll,
  amend: ({ element, children }, { selected, focused }) => ({
    // A scroll area is a plain group, with each of its bars in a group of its own.
    ...(element.role === 'AXGroup' && children.some(holdsOnlyBar) && { role: 'AXScrollArea' }),
    // A drop-down gives its choice as its name.
    ...(element.role === 'AXPopUpButton' && element.value === null && { value: element.name }),
    // Qt 5 marks the current tab as focused, wherever the focus is, and never as selected.
    ...(element.role === 'AXTab' && { selected: selected || focused }),
    // A control may be named after its tooltip, which may be rich text. Markup in a cell or a label is drawn as it is.
    ...(RICH_TEXT.test(element.name ?? '') && !hasTrait(element, 'showsText') && { name: plainText(element.name!) }),
  }),
};

function holdsOnlyBar({ children: [bar, other] }: Node): boolean {
  return bar?.element.role === 'AXScrollBar' && !other;
}

export function plainText(markup: string): string | null {
  return (
    markup
      .replace(/<style\b.*?<\/style>|<[^<>]*>/gs, ' ')
      .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity)
      .replace(/\s+/g, ' ')
      .trim() || null
  );
}
