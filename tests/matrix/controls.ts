// What holds for a control in every toolkit that has it.
//   shows: its line in the outline at first     steps: the natural way to use it     gets: what the app then last received
//   says: what act reports     holds: an assertion that is true only afterwards     after: its line afterwards, with the focus

const ticks = (name) => ({
  shows: `(checkbox|switch|button) "${name}"(?! checked)`,
  steps: [`check ${name}`],
  gets: 'on',
  says: `"${name}" became checked`,
  holds: ['--checked', name],
  after: `"${name}" checked focused`,
});
const takes = (name, from, to, role = 'field') => ({
  shows: `${role} "${name}"${from && ` = "?${from}`}`,
  steps: [`fill ${name} = ${to}`],
  gets: to,
  says: to,
  holds: ['--field', name, '--value', to],
  after: `"${name}" = "?${to}"? focused`,
});
/** For a toolkit whose field has a form of its own. */
const showsAs = (name, text) => ({ says: text, holds: ['--field', name, '--value', text], after: `"${text}" focused` });
const offers = (name, from, to) => ({
  shows: `drop-down "${name}" = "${from}"`,
  steps: [`select ${name} = ${to}`],
  gets: to,
  says: to,
  holds: ['--field', name, '--value', to],
  after: `drop-down "${name}" = "${to}"`,
});
const does = (shown, steps, gets) => ({
  shows: `"${shown}"`,
  steps,
  gets,
  says: `Did ${gets}`,
  holds: ['--text', `Did ${gets}`],
});
const turnsTo = (name) => ({
  shows: `"${name}"`,
  steps: [`click ${name}`],
  gets: name,
  says: name,
  holds: ['--text', `About ${name}`],
});

/** Each group shares a window. */
export const GROUPS = [
  {
    button: { ...does('Send', ['click Send'], 'Send'), shows: 'button "Send"', after: 'button "Send" focused' },
    toggle: ticks('Bold'),
    checkbox: ticks('Pinned'),
    // Some switches take no focus from the pointer.
    switch: { ...ticks('Wireless'), after: '"Wireless" checked' },
    radio: { ...ticks('Large'), shows: '"Small" checked', gets: 'Large' },
    slider: takes('Volume', '10', '37', 'slider'),
    number: takes('Copies', '1', '12'),
  },
  {
    text: takes('Title', 'Monday', 'Tuesday é'),
    password: {
      shows: 'field "Password"',
      steps: ['fill Password = opal-42'],
      gets: 'opal-42',
      says: 'password field',
      after: 'password field "Password" focused',
    },
    // GTK 3 has its own name for a search field.
    search: { ...takes('Find', '', 'otter'), shows: 'field "(Find|Search)"', after: '= "otter" focused' },
    completing: takes('Town', '', 'Bath', '(field|box)'),
    date: { ...takes('Due', '', '2031-07-24'), wxWidgets: showsAs('Due', '07/24/2031') },
    time: { ...takes('Alarm', '', '14:30'), wxWidgets: showsAs('Alarm', '14:30:00') },
  },
  {
    'drop-down': offers('Colour', 'Red', 'Blue'),
    'long-drop-down': offers('Port', 'Pier 1', 'Pier 90'),
    'editable-drop-down': takes('Size', '10 pt', '14 pt', '(drop-down|combo box|field)'),
    tabs: { ...turnsTo('Advanced'), shows: 'tab "General" selected', after: 'tab "Advanced" selected' },
    sidebar: turnsTo('Network'),
  },
  {
    list: {
      shows: '"Row 1"',
      steps: ['scroll Row 250', 'click Row 250'],
      gets: 'Row 250',
      says: 'Row 250|scrolled',
      holds: ['--text', 'Row 250'],
    },
    tree: { shows: '"Pear"', steps: ['click Pear'], gets: 'Pear', says: 'Pear' },
    table: {
      shows: '"Samples"',
      steps: ['check Samples'],
      gets: 'Samples on',
      says: 'became checked',
      holds: ['--checked', 'Samples'],
    },
    sorting: does('City', ['click City'], 'City'),
  },
  {
    menu: does('File', ['menu File > Export > Picture'], 'Picture'),
    'context-menu': does('Photo', ['right-click Photo', 'click Rename'], 'Rename'),
    dialog: does('Preferences', ['click Preferences', 'click Apply'], 'Apply'),
    'file-chooser': does('Browse', ['click Browse', 'choose FOLDER/plan b.txt'], 'plan b.txt'),
    popover: {
      ...ticks('Wrap'),
      shows: '"Options"',
      steps: ['click Options', 'check Wrap'],
      says: 'Wrap',
      leaves: 'key Escape',
    },
    drawer: does('Navigate', ['click Navigate', 'click Inbox'], 'Inbox'),
  },
  {
    'scroll-down': does('Item 1', ['click Item 35'], 'Item 35'),
    'scroll-sideways': does('Card 1', ['click Card 15'], 'Card 15'),
    'right-to-left': does('Tile \\d+', ['click Tile 11'], 'Tile 11'),
    'fixed-header': does('Entry 1', ['scroll Entry 30', 'scroll Entry 10', 'click Entry 10'], 'Entry 10'),
  },
];

export const CONTROLS = Object.assign({}, ...GROUPS);
