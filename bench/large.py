"""Large GTK 3 windows. The argument is "widgets", "windows" or "rows"."""
import sys

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk  # noqa: E402

WIDGETS, WINDOWS, ROWS = 5000, 60, 10000


def widgets():
    grid = Gtk.Grid()
    for index in range(WIDGETS):
        button = Gtk.Button(label=f'Item {index}')
        button.connect('clicked', lambda pressed: status.set_text(f'Pressed {pressed.get_label()}'))
        grid.attach(button, index % 5, index // 5, 1, 1)
    return grid


def open_windows(_):
    for index in range(WINDOWS):
        extra = Gtk.Window(title=f'Note {index}', default_width=200, default_height=100)
        extra.add(Gtk.Label(label=f'Note number {index}'))
        extra.move(700 + index % 6 * 180, index // 6 * 105)
        extra.show_all()


def windows():
    button = Gtk.Button(label='Open all')
    button.connect('clicked', open_windows)
    return button


def rows():
    store = Gtk.ListStore(str)
    for index in range(ROWS):
        store.append([f'Row {index}'])
    view = Gtk.TreeView(model=store)
    view.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
    return view


GLib.set_prgname('large')
status, scroller = Gtk.Label(label='Ready'), Gtk.ScrolledWindow(vexpand=True)
scroller.add({'widgets': widgets, 'windows': windows, 'rows': rows}[sys.argv[1]]())
page = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
page.add(status)
page.add(scroller)
window = Gtk.Window(title='Large', default_width=640, default_height=480)
window.add(page)
window.show_all()
Gtk.main()
