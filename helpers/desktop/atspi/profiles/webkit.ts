import type { Profile } from '../profile.ts';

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
    // A field's name ends with its value.
    amend: ({ element: { name, value } }) =>
      value !== null && value !== '' && name?.endsWith(` ${value}`) ? { name: name.slice(0, -` ${value}`.length) } : {},
  };
}
