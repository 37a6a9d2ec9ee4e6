// AtspiRole, in order. Toolkits spell and translate GetRoleName as they like; the numbers are fixed.
const NATIVE_ROLES: string[] = words(`
  invalid accelerator_label alert animation arrow calendar canvas check_box check_menu_item color_chooser
  column_header combo_box date_editor desktop_icon desktop_frame dial dialog directory_pane drawing_area file_chooser
  filler focus_traversable font_chooser frame glass_pane html_container icon image internal_frame label layered_pane
  list list_item menu menu_bar menu_item option_pane page_tab page_tab_list panel password_text popup_menu
  progress_bar push_button radio_button radio_menu_item root_pane row_header scroll_bar scroll_pane separator slider
  spin_button split_pane status_bar table table_cell table_column_header table_row_header tearoff_menu_item terminal
  text toggle_button tool_bar tool_tip tree tree_table unknown viewport window extended header footer paragraph ruler
  application autocomplete editbar embedded entry chart caption document_frame heading page section redundant_object
  form link input_method_window table_row tree_item document_spreadsheet document_presentation document_text
  document_web document_email comment list_box grouping image_map notification info_bar level_bar title_bar
  block_quote audio video definition article landmark log marquee math rating timer static math_fraction math_root
  subscript superscript description_list description_term description_value footnote content_deletion
  content_insertion mark suggestion push_button_menu switch`);

const NATIVE_ROLES_BY_AX_ROLE: Record<string, string> = {
  AXBusyIndicator: 'animation',
  AXButton: 'push_button table_column_header',
  AXCell: 'table_cell column_header row_header table_row_header',
  AXCheckBox: 'check_box',
  AXDateField: 'date_editor',
  AXHeading: 'heading',
  AXHelpTag: 'tool_tip',
  AXImage: 'icon image arrow desktop_icon image_map',
  AXIncrementor: 'spin_button',
  AXLevelIndicator: 'level_bar rating',
  AXLink: 'link',
  AXList: 'list list_box description_list',
  AXMenu: 'popup_menu',
  AXMenuBar: 'menu_bar',
  AXMenuButton: 'push_button_menu',
  AXMenuItem: 'menu menu_item check_menu_item radio_menu_item tearoff_menu_item',
  AXOutline: 'tree tree_table',
  AXPopUpButton: 'combo_box',
  AXProgressIndicator: 'progress_bar',
  AXRadioButton: 'radio_button',
  AXRow: 'list_item table_row tree_item',
  AXScrollArea: 'scroll_pane viewport',
  AXScrollBar: 'scroll_bar',
  AXSecureTextField: 'password_text',
  AXSlider: 'slider dial',
  AXSplitGroup: 'split_pane',
  AXSplitter: 'separator',
  AXStaticText: 'label static accelerator_label caption',
  AXSwitch: 'switch',
  AXTab: 'page_tab',
  AXTabGroup: 'page_tab_list',
  AXTable: 'table',
  AXTextArea: 'terminal',
  AXTextField: 'text entry editbar autocomplete',
  AXToggleButton: 'toggle_button',
  AXToolbar: 'tool_bar',
  AXUnknown: 'invalid unknown extended canvas drawing_area',
  AXWebArea: 'document_web',
};

const AX_ROLES: Map<string, string> = new Map(
  Object.entries(NATIVE_ROLES_BY_AX_ROLE).flatMap(([ax, natives]) => words(natives).map((native) => [native, ax])),
);

export function nativeRole(number: number): string {
  return NATIVE_ROLES[number] ?? `role ${number}`;
}

/** The role macOS would give. Whatever only holds other things is a group. */
export function axRole(native: string, states: States): string {
  const role = AX_ROLES.get(native) ?? 'AXGroup';
  if (role === 'AXTextField' && states.multiLine) return 'AXTextArea';
  if (role === 'AXPopUpButton' && states.editable) return 'AXComboBox';
  return role;
}

/** Bit numbers of AtspiStateType. */
const STATE_BITS = {
  active: 1,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  focusable: 11,
  focused: 12,
  horizontal: 14,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  vertical: 29,
  visible: 30,
  indeterminate: 32,
  checkable: 41,
} as const;

export type States = Record<keyof typeof STATE_BITS, boolean>;

export function decodeStates(bitWords: readonly number[]): States {
  const states: Record<string, boolean> = {};
  for (const name in STATE_BITS) {
    const bit = STATE_BITS[name as keyof States];
    states[name] = ((bitWords[bit >> 5] ?? 0) >>> (bit & 31)) % 2 === 1;
  }
  return states as States;
}

function words(list: string): string[] {
  return list
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll('_', ' '));
}
