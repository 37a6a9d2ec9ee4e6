"""The gallery in Qt widgets: Qt 5 where PyQt5 is installed, and else Qt 6."""
import os

from gallery import COLOURS, FILES, MODE, SIZES, TOWNS, TREE, build, numbered, tell

try:
    from PyQt5 import QtCore, QtGui, QtWidgets as W
except ImportError:
    from PyQt6 import QtCore, QtGui, QtWidgets as W
Qt = QtCore.Qt

app = W.QApplication(['gallery'])
if MODE == 'dark':
    app.setPalette(QtGui.QPalette(QtGui.QColor('#353535')))
window = W.QWidget(windowTitle='Gallery', minimumWidth=460)
status = W.QLabel('Ready')


def did(row, value):
    tell(row, value)
    status.setText(f'Did {value}')


def box(*children, vertical=False):
    made = W.QWidget()
    layout = (W.QVBoxLayout if vertical else W.QHBoxLayout)(made)
    layout.setContentsMargins(0, 0, 0, 0)
    for child in children:
        layout.addWidget(child)
    return made


def watch(row, widget, signal, read=lambda value: value):
    getattr(widget, signal).connect(lambda value, *_: tell(row, read(value)))
    return widget


def labelled(text, widget):
    label = W.QLabel(text)
    label.setBuddy(widget)
    return box(label, widget)


def button(text, action):
    return W.QPushButton(text, clicked=lambda _: action())


def doer(row, text):
    return button(text, lambda: did(row, text))


def low(widget, height=110):
    widget.setFixedHeight(height)
    return widget


def scrolled(child, height=110):
    made = W.QScrollArea(widgetResizable=True)
    made.setWidget(child)
    return low(made, height)


def radios(row):
    made = [W.QRadioButton(text, checked=text == 'Small') for text in ['Small', 'Medium', 'Large']]
    for one in made:
        one.toggled.connect(lambda on, one=one: on and tell(row, one.text()))
    return box(*made)


def field(row, name, **options):
    return labelled(name, watch(row, W.QLineEdit(**options), 'textChanged'))


def completing(row):
    made = W.QLineEdit()
    made.setCompleter(W.QCompleter(TOWNS, made))
    return labelled('Town', watch(row, made, 'textChanged'))


def drop_down(row, name, texts, editable=False):
    made = W.QComboBox(editable=editable)
    made.addItems(texts)
    return labelled(name, watch(row, made, 'currentTextChanged'))


def long_list(row):
    made = W.QListWidget()
    made.addItems(numbered('Row', 300))
    return low(watch(row, made, 'itemClicked', lambda item: item.text()))


def tree(row):
    made = W.QTreeWidget(headerHidden=True)
    for branch, leaves in TREE.items():
        W.QTreeWidgetItem(made, [branch]).addChildren([W.QTreeWidgetItem([leaf]) for leaf in leaves])
    made.expandAll()
    return low(watch(row, made, 'itemClicked', lambda item: item.text(0)))


def grid(titles, lines):
    made = W.QTableWidget(len(lines), len(titles))
    made.setHorizontalHeaderLabels(titles)
    for y, line in enumerate(lines):
        for x, text in enumerate(line):
            made.setItem(y, x, W.QTableWidgetItem(text))
    return low(made, 130)


def table(row):
    made = grid(['Document', 'Length'], FILES)
    for y in range(len(FILES)):
        made.item(y, 0).setCheckState(Qt.CheckState.Unchecked)
    return watch(row, made, 'itemChanged', lambda it: f'{it.text()} {"on" if it.checkState() == Qt.CheckState.Checked else "off"}')


def sorting(row):
    made = grid(['City'], [['York'], ['Derby'], ['Leeds']])
    made.setSortingEnabled(True)
    made.horizontalHeader().sectionClicked.connect(lambda _: did(row, 'City'))
    return made


def tabs(row):
    made = W.QTabWidget()
    for text in ['General', 'Advanced']:
        made.addTab(W.QLabel(f'About {text}'), text)
    return watch(row, made, 'currentChanged', made.tabText)


def sidebar(row):
    side, page = W.QListWidget(), W.QLabel('About Display')
    side.addItems(['Display', 'Network'])
    side.setCurrentRow(0)
    side.currentTextChanged.connect(lambda text: (tell(row, text), page.setText(f'About {text}')))
    return box(low(side, 70), page)


def filled(row, menu, *texts):
    for text in texts:
        menu.addAction(text, lambda text=text: did(row, text))
    return menu


def menu_bar(row):
    made = W.QMenuBar()
    filled(row, filled(row, made.addMenu('File'), 'Save').addMenu('Export'), 'Text', 'Picture')
    return made


def context_menu(row):
    made = W.QPushButton('Photo', contextMenuPolicy=Qt.ContextMenuPolicy.CustomContextMenu)
    made.customContextMenuRequested.connect(lambda at: filled(row, W.QMenu(made), 'Duplicate', 'Rename').exec(made.mapToGlobal(at)))
    return made


def popover(row):
    made, menu = W.QPushButton('Options'), W.QMenu(window)
    action = W.QWidgetAction(menu)
    action.setDefaultWidget(watch(row, W.QCheckBox('Wrap'), 'toggled'))
    menu.addAction(action)
    made.setMenu(menu)
    return made


def open_dialog(row):
    kinds = W.QMessageBox.StandardButton
    dialog = W.QMessageBox(W.QMessageBox.Icon.Question, 'Changes', 'Apply the changes?', kinds.Apply | kinds.Cancel, window)
    dialog.buttonClicked.connect(lambda pressed: did(row, pressed.text().replace('&', '')))
    dialog.open()


def open_chooser(row):
    did(row, os.path.basename(W.QFileDialog.getOpenFileName(window, 'Open a file')[0]) or 'nothing')


def strip(row, word, direction=Qt.LayoutDirection.LeftToRight):
    made = scrolled(box(*(doer(row, text) for text in numbered(word, 20))), 60)
    made.setLayoutDirection(direction)
    return made


class Panel(W.QLabel):
    """Opaque, and takes presses."""

    def __init__(self, name, parent, text, height):
        super().__init__(text, parent, autoFillBackground=True)
        self.name = name
        self.setGeometry(0, 0, 2000, height)

    def mousePressEvent(self, _):
        tell(self.name, 'pressed')


def fixed_header(row):
    entries = box(*(doer(row, text) for text in numbered('Entry', 30)), vertical=True)
    entries.layout().setContentsMargins(0, 44, 0, 0)
    made = box(scrolled(entries, 170))
    Panel('header', made, 'Journal', 44)
    return made


ROWS = {
    'button': lambda row: doer(row, 'Send'),
    'toggle': lambda row: watch(row, W.QPushButton('Bold', checkable=True), 'toggled'),
    'checkbox': lambda row: watch(row, W.QCheckBox('Pinned'), 'toggled'),
    'radio': radios,
    'text': lambda row: field(row, 'Title', text='Monday'),
    'password': lambda row: field(row, 'Password', echoMode=W.QLineEdit.EchoMode.Password),
    'search': lambda row: field(row, 'Find', clearButtonEnabled=True, placeholderText='Any word'),
    'completing': completing,
    'number': lambda row: labelled('Copies', watch(row, W.QSpinBox(minimum=1), 'valueChanged')),
    'date': lambda row: labelled('Due', watch(
        row, W.QDateEdit(QtCore.QDate(2030, 1, 15), displayFormat='yyyy-MM-dd'), 'dateChanged', lambda it: it.toString('yyyy-MM-dd'))),
    'time': lambda row: labelled('Alarm', watch(
        row, W.QTimeEdit(QtCore.QTime(9, 5), displayFormat='HH:mm'), 'timeChanged', lambda it: it.toString('HH:mm'))),
    'slider': lambda row: labelled('Volume', watch(row, W.QSlider(Qt.Orientation.Horizontal, maximum=100, value=10), 'valueChanged')),
    'drop-down': lambda row: drop_down(row, 'Colour', COLOURS),
    'long-drop-down': lambda row: drop_down(row, 'Port', numbered('Pier', 120)),
    'editable-drop-down': lambda row: drop_down(row, 'Size', SIZES, True),
    'list': long_list,
    'tree': tree,
    'table': table,
    'sorting': sorting,
    'tabs': tabs,
    'sidebar': sidebar,
    'menu': menu_bar,
    'context-menu': context_menu,
    'popover': popover,
    'dialog': lambda row: button('Preferences', lambda: open_dialog(row)),
    'file-chooser': lambda row: button('Browse', lambda: open_chooser(row)),
    'scroll-down': lambda row: scrolled(box(*(doer(row, text) for text in numbered('Item', 40)), vertical=True)),
    'scroll-sideways': lambda row: strip(row, 'Card'),
    'right-to-left': lambda row: strip(row, 'Tile', Qt.LayoutDirection.RightToLeft),
    'fixed-header': fixed_header,
}

column = box(*build(ROWS), vertical=True)
column.setEnabled(MODE != 'disabled')
if MODE == 'covered':
    Panel('cover', column, '', 2000)
layout = W.QVBoxLayout(window)
layout.addWidget(column)
layout.addWidget(status)
window.show()
if MODE == 'modal':
    open_dialog('modal')
app.exec()
