type Roled = Pick<Element, 'role'>;

export type Trait =
  | 'pressable'
  | 'textInput'
  | 'field' // Holds a value that a person sets, and goes by the label beside it.
  | 'editable' // Its value is the text in it.
  | 'numeric' // Its value is a number.
  | 'labelledElsewhere' // Another element may hold its name.
  | 'namedByContent' // With no name of its own, it goes by the text inside it.
  | 'writesName' // Draws its name, unless it is an icon.
  | 'showsText' // Always draws its text.
  | 'onlyNamed' // Its text is a name, which it need not draw.
  | 'mayDrawWords' // May draw words that it does not give.
  | 'frameless' // Its box can change while nothing on screen does.
  | 'faced' // A button whose face may be an icon.
  | 'marked' // Has a tick or a dot before its label.
  | 'animated' // May never be still.
  | 'turns' // The wheel changes its value.
  | 'opens' // Opens a list of options.
  | 'holdsOptions'
  | 'option'
  | 'menuEntry'
  | 'scrolls'
  | 'list'
  | 'listPart'
  | 'container' // Draws nothing of its own.
  | 'layout' // Without a text, nobody would point at it.
  | 'landmark' // Tells a reader where its contents are.
  | 'mute'; // Without a text, it tells a reader nothing.

/** Every back end gives its elements these roles, which are macOS's. A role that is not here has no traits. */
const TRAITS = {
  AXBusyIndicator: ['animated', 'mayDrawWords'],
  AXButton: ['pressable', 'namedByContent', 'writesName', 'faced'],
  AXCell: ['listPart', 'layout', 'writesName', 'showsText', 'frameless'],
  AXCheckBox: ['pressable', 'labelledElsewhere', 'namedByContent', 'writesName', 'frameless', 'marked'],
  AXColumn: ['container', 'layout'],
  AXComboBox: ['textInput', 'field', 'editable', 'labelledElsewhere', 'turns', 'opens'],
  AXDateField: ['pressable', 'field', 'mayDrawWords'],
  AXDisclosureTriangle: ['pressable'],
  AXGroup: ['container', 'layout', 'mute', 'onlyNamed', 'frameless', 'holdsOptions'],
  AXHeading: ['writesName', 'showsText', 'frameless'],
  AXImage: ['mute', 'onlyNamed', 'mayDrawWords', 'frameless'],
  AXIncrementor: ['textInput', 'field', 'numeric', 'labelledElsewhere', 'turns'],
  AXLayoutArea: ['container', 'layout'],
  AXLevelIndicator: ['numeric', 'mayDrawWords'],
  AXLink: ['pressable', 'namedByContent', 'writesName', 'frameless'],
  AXList: ['list', 'container', 'layout', 'landmark', 'scrolls', 'holdsOptions'],
  AXMenu: ['mute'],
  AXMenuBar: ['landmark'],
  AXMenuBarItem: ['menuEntry', 'showsText'],
  AXMenuButton: ['pressable', 'menuEntry', 'writesName', 'opens'],
  AXMenuItem: ['pressable', 'menuEntry', 'option', 'namedByContent', 'writesName'],
  AXOutline: ['list', 'container', 'layout', 'landmark', 'scrolls', 'holdsOptions'],
  AXPopover: [],
  AXPopUpButton: ['pressable', 'field', 'turns', 'opens'],
  AXProgressIndicator: ['numeric', 'animated', 'mayDrawWords'],
  AXRadioButton: ['pressable', 'namedByContent', 'writesName', 'frameless', 'marked'],
  AXRadioGroup: ['container', 'holdsOptions'],
  AXRow: ['listPart', 'option', 'container', 'layout', 'writesName', 'showsText', 'frameless'],
  AXScrollArea: ['container', 'layout', 'scrolls'],
  AXScrollBar: ['numeric', 'layout', 'mute', 'mayDrawWords'],
  AXSearchField: ['textInput', 'field', 'editable', 'labelledElsewhere'],
  AXSecureTextField: ['textInput', 'field', 'editable', 'labelledElsewhere'],
  AXSheet: ['container', 'landmark'],
  AXSlider: ['pressable', 'field', 'numeric', 'labelledElsewhere', 'turns', 'mayDrawWords'],
  AXSplitGroup: ['container', 'layout'],
  AXSplitter: ['layout', 'mute'],
  AXStaticText: ['writesName', 'showsText', 'frameless'],
  AXSwitch: ['pressable', 'labelledElsewhere'],
  AXTab: ['pressable', 'namedByContent', 'writesName', 'turns'],
  AXTabGroup: ['container', 'layout', 'landmark', 'holdsOptions'],
  AXTable: ['list', 'container', 'layout', 'landmark', 'scrolls', 'holdsOptions'],
  AXTextArea: ['textInput', 'field', 'editable', 'labelledElsewhere'],
  AXTextField: ['textInput', 'field', 'editable', 'labelledElsewhere'],
  AXToggleButton: ['pressable', 'labelledElsewhere', 'namedByContent', 'writesName', 'faced'],
  AXToolbar: ['container', 'layout', 'landmark'],
  AXUnknown: ['layout', 'mute', 'onlyNamed'],
  AXWebArea: ['container', 'layout', 'landmark', 'scrolls', 'onlyNamed'],
  AXWindow: ['container', 'layout', 'onlyNamed'],
} satisfies Record<string, Trait[]>;

export type Role = keyof typeof TRAITS;

const TRAITS_BY_ROLE: Map<string, Trait[]> = new Map(Object.entries(TRAITS));

/** Whether it has any of these traits. An element that gives no role is an unknown one. */
export function hasTrait({ role }: Roled, ...traits: Trait[]): boolean {
  return TRAITS_BY_ROLE.get(role ?? 'AXUnknown')?.some((trait) => traits.includes(trait)) ?? false;
}

/** The `native_role` of a list that the toolkit leaves out, and whose box is taken from its rows. */
export const IMPLIED_LIST = 'implied list';

export function hasRole({ role }: Roled, ...roles: Role[]): boolean {
  return roles.includes(role as Role);
}

export function isTextInput(element: Roled): boolean {
  return hasTrait(element, 'textInput');
}

export function isControl(element: Roled): boolean {
  return hasTrait(element, 'pressable', 'textInput');
}

export function isField(element: Roled): boolean {
  return hasTrait(element, 'field');
}

export function scrolls(element: Roled): boolean {
  return hasTrait(element, 'scrolls');
}

const ROLE_WORDS: Partial<Record<Role, string>> = {
  AXStaticText: 'label',
  AXCheckBox: 'checkbox',
  AXPopUpButton: 'drop-down',
  AXSecureTextField: 'password field',
  AXIncrementor: 'number field',
  AXProgressIndicator: 'progress bar',
  AXBusyIndicator: 'spinner',
  AXUnknown: 'element',
};

/** The role as a person would say it: "AXRadioButton" is "radio button". */
export function roleInWords({ role }: Roled): string {
  if (!role) return 'element';
  return (
    ROLE_WORDS[role as Role] ??
    role
      .replace(/^AX/, '')
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
  );
}
