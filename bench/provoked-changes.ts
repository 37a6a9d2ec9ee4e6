/** A change to one of the field trial's apps. A model wrote these, and the patterns that judge the sentences. */
export interface Provoked {
  label: string;
  /** The steps that reach the screen, before and after the change. */
  at?: string[];
  /** The change: more steps, a variable, or a shell line that runs before the app. */
  steps?: string[];
  env?: Record<string, string>;
  shell?: string;
  /** A sentence that names the change. */
  right: RegExp;
  /** Other sentences that the pictures bear out. Any other claim counts as false. */
  also?: RegExp;
}

const WORDING = /wording is different/;
const FONT = /text looks different throughout/;
const THEME = /whole window|theme/;
const GTK3 = '~/.config/gtk-3.0';

const german: Provoked = { label: 'German', env: { LANGUAGE: 'de' }, right: WORDING };
const french: Provoked = { label: 'French', env: { LANGUAGE: 'fr' }, right: WORDING };
const dark: Provoked = { label: 'dark theme', env: { GTK_THEME: 'Adwaita:dark' }, right: THEME };
const gtkSetting = (label: string, from: string, to: string): Provoked => ({
  label,
  shell: `sed -i 's/${from}/${to}/' ~/.config/gtk-*/settings.ini`,
  right: FONT,
});
const serif = gtkSetting('serif font', 'DejaVu Sans', 'DejaVu Serif');
const fontRule = (label: string, from: string, to: string): Provoked => ({
  label,
  shell: `sed -i 's|${from}|${to}|g' "$FONTCONFIG_FILE"`,
  right: FONT,
});
const jagged = fontRule('no smoothing', 'antialias"><bool>true', 'antialias"><bool>false');
const serifEverywhere = fontRule('serif font', 'DejaVu Sans<', 'DejaVu Serif<');
const css = (label: string, rule: string, right: RegExp): Provoked => ({
  label,
  shell: `echo '${rule}' >${GTK3}/gtk.css`,
  right,
});
const edit = (label: string, file: string, from: string, to: string, right: RegExp, also?: RegExp): Provoked => ({
  label,
  shell: `sed -i 's|${from}|${to}|' ${file}`,
  right,
  also,
});
const total = edit('another total', 'note.txt', '12.50', '12.80', /12\.80/);
const act = (step: string | string[], right: RegExp, also?: RegExp): Provoked => ({
  label: [step].flat().join(', '),
  steps: [step].flat(),
  right,
  also,
});
const at = (steps: string[], changes: Provoked[]): Provoked[] =>
  changes.map((change) => ({ ...change, label: `${steps.at(-1)}: ${change.label}`, at: steps }));
const style = (label: string, rule: string, right: RegExp): Provoked =>
  edit(label, 'page.html', '</style>', `${rule}</style>`, right);

const PAGE = at(
  ['wait Ready'],
  [
    act('check Pinned', /"Pinned" (became|is now|was) (checked|ticked)/, /now reads "Pinned on"/),
    act('fill Title = Friday', /Friday/),
    act('click Preferences', /Autosave|dialog/, /from #ffffff to #e5e5e5/),
    edit(
      'a longer label',
      'page.html',
      '>Locked<',
      '>Locked for now<',
      /Locked for now/,
      /Preferences.* moved 5\d px right/,
    ),
    edit('a button enabled', 'page.html', ' disabled>', '>', /"Locked".* enabled/),
    edit(
      'a button removed',
      'page.html',
      'disabled>',
      'hidden>',
      /"Locked" was removed/,
      /Preferences.* moved 6\d px left/,
    ),
    style('a red button', '#settings { background: #cc0000; border: 2px solid #cc0000 }', /Preferences.* to #cc0000/),
    style('red text', '#last { color: #cc0000 }', /Ready.* to #cc0000/),
    style('an indent', '#last { margin-left: 30px }', /Ready.* moved 30 px right/),
    style('a serif font', '* { font-family: serif }', FONT),
  ],
);

export const PROVOKED: Record<string, Provoked[]> = {
  mousepad: [
    german,
    dark,
    serif,
    total,
    act('type Hi', /HiDear/),
    act('click File', /popup appeared/, /"File" became selected/),
    act('menu View > Line Numbers', /moved \d+ px right/),
    act('menu View > Statusbar', /was added|were added/, /25 px shorter/),
    ...at(
      ['menu Edit > Preferences'],
      [
        act('check Highlight matching brackets', /matching brackets.* checked/),
        act('click tab:Editor', /"Editor".* selected/),
        jagged,
      ],
    ),
  ],
  featherpad: [
    german,
    french,
    { ...serifEverywhere, also: /moved [35] px right/ },
    total,
    act('type Hi', /HiDear/, /"\*note.txt"|"(Save|Undo)" became enabled/),
    act('click Options', /popup appeared/),
    act(
      'key ctrl+n',
      /Untitled/,
      /"note.txt" became unselected|now reads "" |Lines: 1 |"Reload" became disabled|"(Root Instance|Calculate).* removed/,
    ),
    act('menu Options > Line Numbers', /moved \d+ px right|was added/),
    ...at(
      ['menu Options > Preferences'],
      [
        act('check Do not show toolbar', /Do not show toolbar.* checked/, /"New" and 10 .* removed|moved 39 px up/),
        act('click tab:Text', /"Text".* selected/),
      ],
    ),
  ],
  galculator: [
    german,
    dark,
    jagged,
    act('click button:7', /"0" now reads "7"|now reads "7"/),
    act('menu View > Scientific Mode', /added/, /now reads "0 DEC HEX|"AC" moved 442 px right/),
    act('menu Help > About', /window .*About.* open/),
    css('red keys', 'button { background: #cc0000 }', /to #cc0000/),
    ...at(
      ['menu Edit > Preferences'],
      [
        act('click tab:Constants', /"Constants".* selected/),
        act('click button:Close', /window .*Preferences.* (closed|no longer)/),
        { ...serif, also: /Preferences" is 21 px wider/ },
      ],
    ),
  ],
  'gnome-text-editor': at(
    ['wait Dear Ada'],
    [
      { ...dark, also: /8 px narrower|moved 1 px up/ },
      serif,
      total,
      act('type Hi', /HiDear/, /"•" was added/),
      act('key ctrl+f', /added/),
      act('key ctrl+t', /added/, /editor" was removed|now reads "" /),
      act('resize 600x400', /to 600x400/, /100 px narrower and 120 px shorter|moved (100|50) px left/),
    ],
  ),
  writer: at(
    ['click OK'],
    [
      total,
      act('type Hi', /HiDear/, /30 characters|"Undo" became enabled|to #d42314/),
      act('click Format', /popup appeared/, /"Format" became selected/),
      act('menu Tools > Word Count', /window "Word Count".* open/),
      act(
        ['key ctrl+a', 'key ctrl+e'],
        /"Center".* (checked|pressed|selected)/,
        /"Left" became unchecked|"Selected: 6|became selected|"Cut".* enabled|moved (36|18|12) px right|to #d42314/,
      ),
      act('menu View > Status Bar', /removed/),
      dark,
    ],
  ),
  webkitgtk: PAGE,
  chromium: PAGE,
  notepad: [
    { label: 'Japanese', env: { JAVA_TOOL_OPTIONS: '-Duser.language=ja' }, right: /wording|text looks different/ },
    act('click ocr:Edit', /Paste|popup/, /"(Undo|Redo)" appeared/),
    act('menu ocr:Debug > Show Elements', /window .* open/),
    act('resize 600x400', /to 600x400/),
    ...at(
      ['click 200,200', 'type Total 12.50'],
      [
        act(['key BackSpace', 'key BackSpace', 'type 80'], /12\.50.*12\.80/),
        act('type  in all', /in all/),
        act(['key Return', 'type Paid in cash'], /Paid in cash/),
        act(['key ctrl+a', 'key BackSpace'], /12\.50" is gone/),
        act(['key Home', 'key Return', 'key Return'], /moved \d+ px down/, /the 1x15 px area/),
      ],
    ),
  ],
  flcheckers: [
    act('right-click 150,150', /popup appeared/),
    act(['right-click 150,150', 'click ocr:Copyright'], /window .* open/),
    ...at(['right-click 150,150'], [act('key Escape', /popup .*no longer open/), act('key Down', /changed from/)]),
  ],
  geany: [
    german,
    dark,
    serif,
    total,
    act('type Hi', /HiDear/, /"Save( All)?" became enabled|"note.txt" changed .* to #ff0000/),
    act('menu Search > Find', /window "Find".* open/),
    act('menu View > Show Toolbar', /removed/, /moved 58 px up/),
    act('key ctrl+n', /untitled/, /"note.txt" became unselected|now reads "" /),
    css('a red status line', 'statusbar label { color: #cc0000 }', /to #cc0000/),
    ...at(
      ['menu Search > Find'],
      [act('check Case sensitive', /Case sensitive.* checked/), act('fill Search for = total', /total/), jagged],
    ),
  ],
  qt6ct: [
    serifEverywhere,
    act('click tab:Fonts', /"Fonts".* selected/),
    act('select Style = Windows', /Windows/, /4 px shorter|moved 2 px up/),
    act('click radio button:Custom', /"Custom".* (selected|checked)/, /"Color scheme:".* enabled/),
    ...at(
      ['click tab:Interface'],
      [act('uncheck Menus have icons', /Menus have icons.* (unchecked|no longer)/), jagged],
    ),
    ...at(['click tab:Fonts'], [act('click ...#1', /window .*Font.* open/)]),
  ],
  gitk: at(
    ['wait ocr:Begin'],
    [
      { ...german, env: { LANG: 'de_DE.UTF-8' }, right: /wording|now reads/, also: /moved 21 px right/ },
      { ...jagged, also: /most of the text looks different|to #000000/ },
      act('click ocr:View', /popup appeared/, /to #f9f9f9/),
      act('menu ocr:Help > About gitk', /window "About gitk".* open/),
      act('resize 900x700', /to 900x700/, /00:00:00" now reads|#ffffff to #d9d9d9/),
      { label: 'another branch', shell: 'git branch -m trunk', right: /trunk/ },
      { label: 'a tag', shell: 'git tag release', right: /release/, also: /moved (15 px down|65 px right)/ },
      { label: 'an uncommitted edit', shell: 'echo more >>note.txt', right: /uncommitted/, also: /moved 15 px down/ },
      { label: 'a red background', shell: `echo 'set bgcolor #ffcccc' >~/.gitk`, right: /to #ffcccc/ },
    ],
  ),
};

export const WITHOUT_TREE = ['notepad', 'flcheckers', 'gitk'];
