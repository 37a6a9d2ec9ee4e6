// Commits to copies of real apps, each with what a reviewer should be told of it. The answers are model-labelled.

import type { SuiteFile } from '../helpers/base/contracts/suite-file.ts';

/** A file, a text in it, and what replaces the first occurrence. */
type Edit = [file: string, before: string, after: string];

export interface Commit {
  what: string;
  edits: Edit[];
  /** One for each visible change: a screen that shows it, and the sentence that is right. */
  answers: [screen: string, right: RegExp][];
}

export interface CopiedApp {
  name: string;
  /** Fills the current folder from the Debian package of that name. */
  copy: string;
  suite: SuiteFile;
  commits: Commit[];
}

const PACKAGES = '/usr/lib/python3/dist-packages';
const commit = (what: string, edits: Edit[], ...answers: Commit['answers']): Commit => ({ what, edits, answers });
const property = (name: string, value: string): string => `<property name="${name}">${value}</property>`;

const [PREFS, NEW_TAB, MENUS] = ['ui/preferences', 'ui/new-diff-tab', 'gtk/menus'].map(
  (name) => `resources/${name}.ui`,
) as [string, string, string];
const WHITESPACE = '<object class="GtkCheckButton" id="checkbutton_show_whitespace">';
const OPTION = `<object class="GtkCheckButton">${property('label', 'Show a ruler')}${property('visible', 'True')}</object></child><child>`;
const MELD: CopiedApp = {
  name: 'meld',
  copy: `cp -r ${PACKAGES}/meld . && cp /usr/bin/meld run.py && printf 'one\\ntwo\\n' > a.txt && printf 'one\\n2\\n' > b.txt
    all=/usr/share/meld/org.gnome.Meld.gresource
    for part in $(gresource list $all | grep -v /icons/); do
      file=resources/\${part#/org/gnome/meld/}; mkdir -p "$(dirname "$file")"; gresource extract $all "$part" > "$file"
    done`,
  suite: {
    defaults: { command: 'G_RESOURCE_OVERLAYS=/org/gnome/meld=$PWD/resources exec /usr/bin/python3 run.py $FILES' },
    checks: [
      { name: 'new' },
      { name: 'files', env: { FILES: 'a.txt b.txt' } },
      { name: 'find', env: { FILES: 'a.txt b.txt' }, steps: ['wait one', 'key ctrl+f'] },
      { name: 'menu', steps: ['click Menu#2'] },
      { name: 'preferences', steps: ['click Menu#2', 'click Preferences'] },
      {
        name: 'folders',
        steps: ['click Menu#2', 'click Preferences', 'click Folder Comparisons'],
        title: 'Preferences',
      },
    ],
  },
  commits: [
    commit(
      'Reword an option',
      [[PREFS, 'Show _line numbers', 'Number the _lines']],
      ['preferences', /"Show line numbers" now reads "Number the lines"/],
    ),
    commit('Add an option', [[PREFS, WHITESPACE, OPTION + WHITESPACE]], ['preferences', /"Show a ruler" was added/]),
    commit(
      "Change a button's icon",
      [['resources/ui/appwindow.ui', 'tab-new-symbolic', 'list-add-symbolic']],
      ['new', /"Start a new comparison" looks different/],
    ),
    commit(
      'Rename a menu item on the way to a dialog',
      [[MENUS, '_Preferences', '_Settings']],
      ['menu', /"Preferences" now reads "Settings"/],
    ),
    commit(
      'Enable a button',
      [
        [
          'meld/newdifftab.py',
          '        self.show()',
          '        self.button_new_blank.set_sensitive(True)\n        self.show()',
        ],
      ],
      ['new', /"Blank comparison" became enabled/],
    ),
    // The heading is half transparent.
    commit(
      'Colour a heading',
      [['resources/meld.css', '.new-diff-title {', '.new-diff-title { color: #1c71d8;']],
      ['new', /"New comparison" changed from #\w+ to #89b3e5/],
    ),
    commit(
      'Polish three screens',
      [
        ['resources/ui/findbar.ui', '_Match case', '_Case sensitive'],
        [PREFS, 'Ignore symbolic links', 'Do not follow symbolic links'],
        [NEW_TAB, '>Version control<', '>Repository<'],
      ],
      ['find', /"Match case" now reads "Case sensitive"/],
      ['folders', /now reads "Do not follow symbolic links"/],
      ['new', /"Version control" now reads "Repository"/],
    ),
    commit('Add a comment', [
      [
        'meld/filediff.py',
        '    def recompute_label(self):',
        '    # Also sets the tooltip.\n    def recompute_label(self):',
      ],
    ]),
    commit('Rename an ID', [[NEW_TAB, 'id="label2"', 'id="heading"']]),
    commit('Reword a tooltip', [['resources/ui/findbar.ui', 'Switch between Find and', 'Toggle Find and']]),
  ],
};

const TEMPLATE = "('template', 'choice', _('Page Template'), templates)";
const ZIM: CopiedApp = {
  name: 'zim',
  copy: `cp -r ${PACKAGES}/zim . && cp /usr/bin/zim run.py && cp -r /usr/share/zim data && rm -rf data/manual && mkdir -p files/notes
    printf '[Notebook]\\nversion=0.4\\nname=Notes\\nhome=Home\\n' > files/notes/notebook.zim
    printf 'Content-Type: text/x-zim-wiki\\n\\n====== Home ======\\nShopping and **plans**.\\n' > files/notes/Home.txt`,
  suite: {
    defaults: { command: '/usr/bin/python3 "$SEER_PROJECT/run.py" --standalone ./notes', files: 'files' },
    checks: [
      { name: 'main' },
      { name: 'file', steps: ['menu File'] },
      { name: 'new-page', steps: ['menu File > New Page'] },
      { name: 'search', steps: ['menu Search > Search...'], title: 'Search' },
      { name: 'interface', steps: ['menu Edit > Preferences'], title: 'Preferences' },
      { name: 'editing', steps: ['menu Edit > Preferences', 'click Editing'], title: 'Preferences' },
    ],
  },
  commits: [
    commit(
      'Take an item out of a menu',
      [['data/menubar.xml', "<menuitem action='email_page'/>", '']],
      ['file', /"Send To\.*" was removed/],
    ),
    commit(
      'Reorder a menu',
      [
        ['data/menubar.xml', "<menuitem action='save_page'/>", ''],
        [
          'data/menubar.xml',
          "<menuitem action='save_copy'/>",
          "<menuitem action='save_copy'/><menuitem action='save_page'/>",
        ],
      ],
      ['file', /"Save A Copy\.*" now comes before "Save"/],
    ),
    commit(
      'Turn an option on',
      [['zim/gui/pageview/__init__.py', 'read_only_cursor=Boolean(False)', 'read_only_cursor=Boolean(True)']],
      ['interface', /"Show the cursor also.* became checked/],
    ),
    commit(
      'Rename a tab',
      [['zim/gui/preferencesdialog.py', "_('Key bindings')", "_('Keyboard shortcuts')"]],
      ['interface', /"Key bindings" now reads "Keyboard shortcuts"/],
    ),
    commit(
      'Add a field',
      [['zim/gui/uiactions.py', TEMPLATE, `('tags', 'string', 'Tags'), ${TEMPLATE}`]],
      ['new-page', /"Tags:?".* (was|were) added/],
    ),
    commit(
      'Break a dialog',
      [
        [
          'zim/gui/uiactions.py',
          '\t\tself.navigation = navigation\n\n\t\tdefault =',
          '\t\timport os; os._exit(3)\n\n\t\tdefault =',
        ],
      ],
      ['new-page', /the app ends after "menu File > New Page"/],
    ),
    commit(
      'Retitle a dialog',
      [['zim/gui/uiactions.py', "title = _('New Page')", "title = _('Create a Page')"]],
      ['new-page', /"New Page" now reads "Create a Page"/],
    ),
    commit('Name a variable twice', [
      ['zim/gui/searchdialog.py', 'search_label = Gtk', 'search_label = caption = Gtk'],
    ]),
    commit('Log at start', [['run.py', '\tinit_logging()\n', "\tinit_logging()\n\tprint('started', os.getpid())\n"]]),
    commit('Reword a message that is not shown', [
      ['zim/gui/searchdialog.py', "_('No results')", "_('Nothing was found')"],
    ]),
  ],
};

const [APPLICATION, INSERT] = ['gaupol/application.py', 'gaupol/dialogs/insert.py'];
const REMOVE = 'selected subtitles"))\n        self.main_toolbar.insert(button';
const GAUPOL: CopiedApp = {
  name: 'gaupol',
  copy: `cp -r /usr/share/gaupol data && mv data/gaupol . && mv data/run run.py && cp -r ${PACKAGES}/aeidon .
    sed -i 's/^DATA_DIR = .*/DATA_DIR = get_data_directory_source()/' aeidon/paths.py
    printf '1\\n00:00:01,000 --> 00:00:03,000\\nGood morning.\\n\\n2\\n00:00:04,000 --> 00:00:06,500\\nIs it?\\n' > film.srt`,
  suite: {
    defaults: { command: ['/usr/bin/python3', 'run.py', 'film.srt'] },
    checks: [
      { name: 'main' },
      { name: 'file', steps: ['menu File'] },
      { name: 'insert', steps: ['menu Edit > Insert Subtitles'], title: 'Insert' },
      { name: 'find', steps: ['menu Text > Find And Replace'] },
      { name: 'shift', steps: ['menu Tools > Shift Positions'], title: 'Shift' },
      { name: 'encodings', steps: ['menu Edit > Preferences'], title: 'Preferences' },
      { name: 'editor', steps: ['menu Edit > Preferences', 'click tab:Editor'], title: 'Preferences' },
    ],
  },
  commits: [
    commit(
      'Swap two buttons of the toolbar',
      [[APPLICATION, `${REMOVE}, -1)`, `${REMOVE}, 6)`]],
      ['main', /"Remove" now comes before "Insert"/],
    ),
    commit(
      'Change two defaults',
      [
        ['gaupol/config.py', '"ignore_case": True', '"ignore_case": False'],
        ['gaupol/config.py', '"above": False', '"above": True'],
      ],
      ['find', /"Ignore case" became unchecked/],
      ['insert', /now reads "Above selection"/],
    ),
    commit(
      'Add a button to the toolbar',
      [
        [
          APPLICATION,
          '        # win.toggle-player\n',
          '        self.main_toolbar.insert(Gtk.ToolButton(label="Spelling", icon_name="tools-check-spelling"), -1)\n',
        ],
      ],
      ['main', /"Spelling" was added/],
    ),
    commit(
      'Drop a hint',
      [
        [
          'gaupol/dialogs/preferences.py',
          '        self._init_dialog(parent)\n',
          '        self._init_dialog(parent)\n        self._builder.get_object("label7").hide()\n',
        ],
      ],
      ['encodings', /"Encoding specified in.* was removed/],
    ),
    commit(
      'Rename a menu, which is on the way to a dialog',
      [['data/ui/menubar.ui', '>T_ools<', '>_Utilities<']],
      ['main', /"Tools" now reads "Utilities"/],
    ),
    commit(
      'Reword an item, a heading and an option',
      [
        ['data/ui/menubar.ui', '>_Close<', '>_Close Project<'],
        ['data/ui/preferences-dialog.ui', '>Line Lengths<', '>Length of Lines<'],
        ['data/ui/position-shift-dialog.ui', 'Shift all _open projects', 'Shift every _open project'],
      ],
      ['file', /"Close" now reads "Close Project"/],
      ['editor', /"Line Lengths" now reads "Length of Lines"/],
      ['shift', /"Shift all open projects" now reads "Shift every open project"/],
    ),
    commit(
      'Misspell a name, so that a dialog does not open',
      [[INSERT, 'self._amount_spin.set_value(1)', 'self._amount_spin.set_valeu(1)']],
      ['insert', /AttributeError.*set_valeu/],
    ),
    commit('Name a constant', [[INSERT, 'index = 0 if gaupol', 'first = 0\n        index = first if gaupol']]),
    commit('Style what is not shown', [['data/ui/gaupol.css', 'background-color: black', 'background-color: #111']]),
    commit("Add a header bar's buttons in another order", [
      [INSERT, 'self.add_button(_("_Cancel"), Gtk.ResponseType.CANCEL)', 'pass'],
      [
        INSERT,
        'self.set_default_response',
        'self.add_button(_("_Cancel"), Gtk.ResponseType.CANCEL)\n        self.set_default_response',
      ],
    ]),
  ],
};

const [MAIN, DIALOGS, OPTIONS] = ['diffuse/main.py', 'diffuse/dialogs.py', 'diffuse/preferences.py'];
const [CANCEL, OK] = ['CANCEL, Gtk.ResponseType.REJECT', 'OK, Gtk.ResponseType.ACCEPT'];
const DIFFUSE: CopiedApp = {
  name: 'diffuse',
  copy: `cp -r /usr/share/diffuse/diffuse . && grep -v sys.path /usr/bin/diffuse > run.py
    printf 'one\\ntwo\\n' > a.txt && printf 'one\\n2\\n' > b.txt`,
  suite: {
    defaults: { command: ['/usr/bin/python3', 'run.py', 'a.txt', 'b.txt'] },
    checks: [
      { name: 'main' },
      { name: 'edit', steps: ['menu Edit'] },
      { name: 'find', steps: ['menu Edit > Find...'], title: 'Find' },
      { name: 'merge', steps: ['menu File > New N-Way File Merge...'], title: 'Merge' },
      { name: 'preferences', steps: ['menu Edit > Preferences...'], title: 'Preferences' },
    ],
  },
  commits: [
    commit(
      "Swap a dialog's buttons",
      [
        [
          DIALOGS,
          `${CANCEL})\n        self.add_button(Gtk.STOCK_${OK})\n\n        vbox`,
          `${OK})\n        self.add_button(Gtk.STOCK_${CANCEL})\n\n        vbox`,
        ],
      ],
      ['merge', /"OK" now comes before "Cancel"/],
    ),
    commit(
      'Change two defaults',
      [
        [MAIN, 'val=4,', 'val=6,'],
        [OPTIONS, "'display_ignore_case', False", "'display_ignore_case', True"],
      ],
      ['merge', /from 4 to 6|"6" instead of "4"/],
      ['preferences', /"Ignore case differences" became checked/],
    ),
    commit(
      'Add an option to the search',
      [
        [
          DIALOGS,
          '        self.backwards_button = button\n',
          "        self.backwards_button = button\n        vbox.pack_end(Gtk.CheckButton(label='Whole Words', visible=True), False, False, 0)\n",
        ],
      ],
      ['find', /"Whole Words" was added/],
    ),
    commit(
      'Take a command out of a menu and the toolbar',
      [
        [MAIN, "[_('C_lear Edits'), self.button_cb, 'clear_edits', Gtk.STOCK_CLEAR, 'clear_edits'],", ''],
        [MAIN, "[Gtk.STOCK_CLEAR, self.button_cb, 'clear_edits', _('Clear Edits')]", ''],
      ],
      ['edit', /"Clear Edits" was removed/],
      ['main', /"Clear( Edits)?" was removed/],
    ),
    commit(
      'Reword an item, a tab and a label',
      [
        [MAIN, "_('Pr_eferences...')", "_('S_ettings...')"],
        [OPTIONS, "_('Regional Settings')", "_('Encodings')"],
        [DIALOGS, 'Search For: ', 'Look For: '],
      ],
      ['edit', /"Preferences\.*" now reads "Settings\.*"/],
      ['preferences', /"Regional Settings" now reads "Encodings"/],
      ['find', /"Search For: ?" now reads "Look For: ?"/],
    ),
    commit(
      'Recolour the margin',
      [
        [
          'diffuse/resources.py',
          "'line_number_background': _Colour(0.75, 0.75, 0.75)",
          "'line_number_background': _Colour(0.8, 0.8, 1.0)",
        ],
      ],
      ['main', /from #bfbfbf to #ccccff/],
    ),
    commit(
      'Misspell a name, so that a dialog does not open',
      [[DIALOGS, "new_with_mnemonic(_('Match Case'))", "new_with_nmemonic(_('Match Case'))"]],
      ['find', /AttributeError.*new_with_nmemonic/],
    ),
    commit('Raise a limit', [[MAIN, 'upper=16', 'upper=32']]),
    commit('Reword a message that is not shown', [[OPTIONS, 'Error writing %s.', 'Could not write %s.']]),
    commit('Drop a default argument', [
      [DIALOGS, 'Gtk.Orientation.HORIZONTAL, spacing=0)', 'Gtk.Orientation.HORIZONTAL)'],
    ]),
  ],
};

export const COPIED_APPS: CopiedApp[] = [MELD, ZIM, GAUPOL, DIFFUSE];
