"""Controls that a plain press or plain typing gets wrong: awkward.py NAME, for a function below. The last line says what the app received."""
import sys


def gtk3():
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk

    status = Gtk.Label(label='Ready')

    def button(label):
        made = Gtk.Button(label=label)
        made.connect('clicked', lambda _: status.set_text(f'Pressed {label}'))
        return made

    def under_panel(label, colour):
        overlay, panel, style = Gtk.Overlay(child=button(label)), Gtk.EventBox(), Gtk.CssProvider()
        style.load_from_data(f'* {{ background: {colour} }}'.encode())
        panel.get_style_context().add_provider(style, 800)
        overlay.add_overlay(panel if colour != 'none' else Gtk.Box())
        overlay.set_overlay_pass_through(overlay.get_children()[-1], colour == 'none')
        return overlay

    def ask_for_folder(_):
        chooser = Gtk.FileChooserDialog(title='Folder', action=Gtk.FileChooserAction.SELECT_FOLDER, transient_for=window)
        chooser.add_buttons('Cancel', Gtk.ResponseType.CANCEL, 'Select', Gtk.ResponseType.ACCEPT)
        chooser.set_current_folder('/')
        chooser.run()
        chooser.destroy()

    browse, version = Gtk.Button(label='Browse'), Gtk.Entry(text='1.2.30', primary_icon_name='edit-delete')
    browse.connect('clicked', ask_for_folder)
    version.connect('icon-press', lambda *_: status.set_text('Pressed the icon'))
    column = Gtk.Box(orientation=1, spacing=6)
    for part in (under_panel('Save', '#3060c0'), under_panel('Open', 'none'), version, browse, status):
        column.add(part)
    window = Gtk.Window(title='Awkward', default_width=360, child=column)
    window.show_all()
    Gtk.main()


def crowded():
    import os
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk

    status, column = Gtk.Label(label='Ready'), Gtk.Box(orientation=1, spacing=6)
    year = Gtk.Entry(width_chars=4, max_width_chars=4, halign=Gtk.Align.START, secondary_icon_name='edit-delete')
    year.connect('icon-press', lambda *_: status.set_text('Pressed the icon'))
    row = Gtk.Box(spacing=6)
    row.add(Gtk.Label(label='Year:'))
    row.add(year)
    codes = Gtk.ComboBoxText()
    for number in range(80):
        codes.append_text(f'Code {number}')
    codes.set_active(79)

    def ask_for_file(_):
        chooser = Gtk.FileChooserDialog(title='File', transient_for=window)
        chooser.add_buttons('Cancel', Gtk.ResponseType.CANCEL, 'Open', Gtk.ResponseType.ACCEPT)
        chooser.run()
        status.set_text(f'Chose {os.path.relpath(chooser.get_filename())}')
        chooser.destroy()

    browse = Gtk.Button(label='Browse')
    browse.connect('clicked', ask_for_file)
    for part in (row, codes, browse, status):
        column.add(part)
    window = Gtk.Window(title='Awkward', default_width=360, child=column)
    window.show_all()
    Gtk.main()


def captions():
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk

    def row(*parts):
        box = Gtk.Box(spacing=6)
        for part in parts:
            box.pack_start(part, not isinstance(part, Gtk.Label), True, 0)
        return box

    def framed(title, count):
        lists = [Gtk.ComboBoxText() for _ in range(count)]
        for choices in lists:
            for text in ('Usual', 'Other'):
                choices.append_text(text)
            choices.set_active(0)
        inside = row(*lists)
        inside.props.margin = 30
        return Gtk.Frame(label=title, child=inside)

    red = Gtk.Adjustment(upper=20, step_increment=1, page_increment=5)
    column = Gtk.Box(orientation=1, spacing=6)
    column.add(Gtk.Label(label='Address', xalign=0))
    column.add(row(Gtk.Label(label='   '), Gtk.Entry()))
    column.add(row(Gtk.Label(label='Red:'), Gtk.Scale(adjustment=red, digits=0, draw_value=False), Gtk.SpinButton(adjustment=red)))
    column.add(framed('Language', 1))
    column.add(framed('Printing', 2))
    window = Gtk.Window(title='Awkward', default_width=360, child=column)
    window.show_all()
    Gtk.main()


def twins():
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk

    Gtk.Window(title='Notes', child=Gtk.Label(label='Ready')).show_all()
    done = Gtk.Button(label='Done')
    window = Gtk.Window(title='Awkward', default_width=360, default_height=300, child=done)
    done.connect('clicked', lambda _: window.destroy())
    window.show_all()
    Gtk.main()


def wizard():
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk

    window = Gtk.Window(title='Awkward', default_width=360, default_height=300, child=Gtk.Label(label='Ready'))
    window.show_all()
    assistant = Gtk.Assistant(transient_for=window)
    for title, words in [('Account', 'Who are you?'), ('Summary', 'That was all.')]:
        page = Gtk.Label(label=words)
        assistant.append_page(page)
        assistant.set_page_title(page, title)
        assistant.set_page_complete(page, True)
    assistant.set_page_type(page, Gtk.AssistantPageType.CONFIRM)
    assistant.show_all()
    Gtk.main()


def ledger():
    """A table that is both too wide and too long for its window."""
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk
    months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split()
    store = Gtk.ListStore(*[str] * len(months))
    for day in range(1, 41):
        store.append([f'{month} {day}' for month in months])
    table, status = Gtk.TreeView(model=store), Gtk.Label(label='Picked')
    for index, month in enumerate(months):
        table.append_column(Gtk.TreeViewColumn(month, Gtk.CellRendererText(width=80), text=index))

    def pressed(_, event):
        path, column, *_ = table.get_path_at_pos(int(event.x), int(event.y))
        status.set_text(f'{status.get_text()} {column.get_title()} {path[0] + 1}')

    table.connect('button-press-event', pressed)
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    box.pack_start(Gtk.ScrolledWindow(child=table), True, True, 0)
    box.add(status)
    Gtk.Window(title='Awkward', default_width=360, default_height=240, child=box).show_all()
    Gtk.main()


def numbered():
    """Its rows' numbers are worked out as they are drawn, and its rows share most of their words."""
    import gi
    gi.require_version('Gtk', '3.0')
    from gi.repository import Gtk
    store = Gtk.ListStore(str, str)
    for index in range(200):
        store.append([f'Parcel {index * 37 % 200 + 500}', 'sent by post'])
    table, status, delete = Gtk.TreeView(model=store), Gtk.Label(label='Ready'), Gtk.Button(label='Delete')
    number = Gtk.CellRendererText(xpad=12, scale=1.3)
    table.append_column(Gtk.TreeViewColumn('No.', number))
    table.get_column(0).set_cell_data_func(
        number, lambda _, cell, model, row, __: cell.set_property('text', str(model.get_path(row)[0] + 21)))
    for index, title in enumerate(['Name', 'Way']):
        table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))
    table.get_column(1).set_sort_column_id(0)
    table.connect('cursor-changed', lambda _: status.set_text(f'Picked {table.get_cursor()[0][0] + 21}'))
    delete.connect('clicked', lambda _: store.remove(store.get_iter(0)))
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    box.pack_start(Gtk.ScrolledWindow(child=table), True, True, 0)
    for part in (delete, status):
        box.add(part)
    Gtk.Window(title='Awkward', default_width=360, default_height=360, child=box).show_all()
    Gtk.main()


def gtk4():
    import gi
    gi.require_version('Gtk', '4.0')
    from gi.repository import GLib, Gtk

    class AwkwardWindow(Gtk.Window):
        __gtype_name__ = 'AwkwardWindow'

    column = Gtk.Box(orientation=1, spacing=6)
    pin = Gtk.Entry(text='hunter2', visibility=False)
    pin.set_invisible_char('#')
    column.append(pin)
    column.append(Gtk.Entry(text='/'))
    column.append(Gtk.Button(label='MainWindow'))
    GLib.set_application_name('Awkward')
    AwkwardWindow(child=column).present()
    GLib.MainLoop().run()


def qt():
    from PyQt5 import QtWidgets as Qt

    app = Qt.QApplication(['awkward'])
    window, tree, status = Qt.QWidget(windowTitle='Awkward'), Qt.QTreeWidget(), Qt.QLabel('Ready')
    for name, state in (('Manual', 2), ('Samples', 0)):
        Qt.QTreeWidgetItem(tree, [name]).setCheckState(0, state)
    Qt.QTreeWidgetItem(tree, ['Overview'])
    tree.itemChanged.connect(lambda item: status.setText(f'{item.text(0)} {"on" if item.checkState(0) else "off"}'))
    tree.itemDoubleClicked.connect(lambda item: status.setText(f'Opened {item.text(0)}'))
    column = Qt.QVBoxLayout(window)
    column.addWidget(tree)
    swatch = Qt.QPushButton(accessibleName='Red', styleSheet='background: red; border: 1px solid black; min-height: 24px')
    swatch.clicked.connect(lambda: status.setText('Chose red'))
    column.addWidget(swatch)
    column.addWidget(Qt.QSlider(1, accessibleName='Zoom', focusPolicy=0))
    column.addWidget(status)
    window.show()
    app.exec()


def parts():
    from PyQt5 import QtCore, QtWidgets as Qt

    app = Qt.QApplication(['awkward'])
    window, tree, status = Qt.QWidget(windowTitle='Awkward'), Qt.QTreeWidget(), Qt.QLabel('Ready')
    for number in range(60):
        Qt.QTreeWidgetItem(tree, [f'Bolt {number}']).setSizeHint(0, QtCore.QSize(0, 16))
    tree.setHeaderLabel('Part')
    tree.header().setSectionsClickable(True)
    tree.header().sectionClicked.connect(lambda _: status.setText('Sorted'))
    tree.itemClicked.connect(lambda item: status.setText(f'Picked {item.text(0)}'))
    # Rows 19 and 30 then lie under the header and under the scroll bar.
    tree.setColumnWidth(0, 600)
    tree.header().setFixedHeight(24)
    tree.setFixedSize(314, 1 + 24 + 10 * 16 + 15)
    column = Qt.QVBoxLayout(window)
    for part in (tree, status):
        column.addWidget(part)
    window.show()
    QtCore.QTimer.singleShot(0, lambda: tree.verticalScrollBar().setValue(20))
    app.exec()


def sheet():
    from PyQt5 import QtCore, QtWidgets as Qt

    app = Qt.QApplication(['awkward'])
    names = ['Name', 'City', 'Note', 'Price', 'Stock', 'Weight', 'Origin', 'Supplier']
    window, table, status = Qt.QWidget(windowTitle='Awkward'), Qt.QTableWidget(40, len(names)), Qt.QLabel('Ready')
    table.setHorizontalHeaderLabels(names)
    for row in range(40):
        for at, name in enumerate(names):
            table.setItem(row, at, Qt.QTableWidgetItem(f'{name} {row + 1}'))
    table.setHorizontalScrollMode(table.ScrollPerPixel)
    table.verticalHeader().setFixedWidth(40)
    table.cellClicked.connect(lambda row, at: status.setText(f'Picked {table.item(row, at).text()}'))
    table.horizontalHeader().sectionClicked.connect(lambda at: status.setText(f'Sorted by {names[at]}'))
    column = Qt.QVBoxLayout(window)
    for part in (table, status):
        column.addWidget(part)
    window.resize(410, 300)
    window.show()
    # The middle of the first column then lies under the rows' numbers.
    QtCore.QTimer.singleShot(0, lambda: table.horizontalScrollBar().setValue(60))
    app.exec()


def records():
    """Too many cells to list, wide row numbers, and a filter inside a header."""
    from PyQt5 import QtCore, QtWidgets as Qt

    app = Qt.QApplication(['awkward'])
    window, table, status = Qt.QWidget(windowTitle='Awkward'), Qt.QTableWidget(600, 8), Qt.QLabel('Ready')
    table.setHorizontalHeaderLabels([f'Field {at}' for at in range(8)])
    for row in range(600):
        for at in range(8):
            table.setItem(row, at, Qt.QTableWidgetItem(f'Row {row + 1} {"abcdefgh"[at]}'))
    header = table.horizontalHeader()
    header.setFixedHeight(52)
    header.setDefaultAlignment(QtCore.Qt.AlignHCenter | QtCore.Qt.AlignTop)
    Qt.QLineEdit(header, placeholderText='Filter').setGeometry(0, 24, 100, 28)
    table.verticalHeader().setFixedWidth(40)
    table.cellClicked.connect(lambda row, at: status.setText(f'Picked {table.item(row, at).text()}'))
    header.sectionClicked.connect(lambda at: status.setText(f'Sorted by Field {at}'))
    column = Qt.QVBoxLayout(window)
    for part in (table, status):
        column.addWidget(part)
    window.resize(410, 400)
    window.show()
    app.exec()


def pages():
    from PyQt5 import QtWidgets as Qt

    app = Qt.QApplication(['awkward'])
    window, sidebar, stack = Qt.QWidget(windowTitle='Awkward'), Qt.QListWidget(), Qt.QStackedWidget()
    for title, option in (('Editor', 'Indent by itself'), ('Compare', 'Skip numbers')):
        sidebar.addItem(title)
        page, box = Qt.QWidget(), Qt.QCheckBox(option, checked=title == 'Editor')
        form, store = Qt.QFormLayout(page), Qt.QComboBox()
        store.addItems(['Disk', 'Memory'])
        form.addRow(Qt.QLabel(title))
        form.addRow(box)
        form.addRow('Store <img src=":/qt-project.org/styles/commonstyle/images/file-16.png">', store)
        stack.addWidget(page)
    sidebar.setCurrentRow(0)
    sidebar.currentRowChanged.connect(stack.setCurrentIndex)
    dialog, more = Qt.QDialog(window, windowTitle='Table'), Qt.QPushButton('Table')
    strict = Qt.QCheckBox('Strict')
    strict.clicked.connect(lambda: Qt.QMessageBox.information(dialog, 'Notice', 'Add a key first.'))
    column = Qt.QVBoxLayout(dialog)
    for part in (Qt.QLabel('Name of the table'), strict, Qt.QPushButton('Done')):
        column.addWidget(part)
    more.clicked.connect(dialog.open)
    row = Qt.QHBoxLayout(window)
    for part in (sidebar, stack, more):
        row.addWidget(part)
    window.show()
    app.exec()


def quick():
    from PyQt5.QtGui import QGuiApplication
    from PyQt5.QtQml import QQmlApplicationEngine

    app = QGuiApplication(['awkward'])
    engine = QQmlApplicationEngine(__file__.replace('.py', '.qml'))
    app.exec()


def tk():
    import tkinter

    root = tkinter.Tk()
    root.title('Awkward')
    status = tkinter.Label(text='Nothing ordered yet', font=('sans', 13), width=24, anchor='w')
    tkinter.Button(text='Order', font=('sans', 13), command=lambda: status.config(text='Parcel on its way')).pack()
    status.pack(padx=20, pady=20)
    root.mainloop()


{'gtk3': gtk3, 'crowded': crowded, 'captions': captions, 'twins': twins, 'wizard': wizard, 'ledger': ledger, 'numbered': numbered, 'records': records, 'gtk4': gtk4, 'qt': qt, 'parts': parts, 'sheet': sheet, 'pages': pages, 'quick': quick, 'tk': tk}[sys.argv[1]]()
