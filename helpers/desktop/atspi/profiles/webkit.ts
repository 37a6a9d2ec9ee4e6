import { isTextInput } from '../../../core/elements/roles.ts';
import { numbersIn, type Profile } from '../profile.ts';

/** WebKit's pages, which a process of their own serves inside a window of the host's toolkit. */
export function webkitIn(host: Profile): Profile {
  return {
    ...host,
    givesAllProperties: false,
    stockName: undefined,
    childOffset: undefined,
    keepsChoiceInMenu: () => true,
    // A page that has been scrolled is no longer marked as showing.
    isShowing: (states, position) => (position.inPage ? host.isShowing(states, position) : states.visible),
    inquire: undefined,
    amend({ element: { role, name, value }, children }, { editable, focusable }, { parentNative }) {
      // A list item's bullet has the role of a field.
      if (role === 'AXTextField' && parentNative === 'list item' && !editable && !focusable)
        return { role: 'AXStaticText' };
      const [firstPart] = role === 'AXTextField' ? numbersIn(children) : [];
      // A field that lies in its label is named after all that is in there: its value, its parts or its button.
      if (firstPart) return { role: 'AXDateField', name: name?.split(` ${firstPart.name}`)[0] ?? null };
      return { name: withoutEnd(name && isTextInput({ role }) ? name.replace(/ (•+|cancel)$/, '') : name, value) };
    },
  };
}

function withoutEnd(name: string | null, value: unknown): string | null {
  return value !== null && value !== '' && name?.endsWith(` ${value}`) ? name.slice(0, -` ${value}`.length) : name;
}
