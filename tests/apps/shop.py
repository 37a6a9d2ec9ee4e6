"""A GTK 3 app whose verdicts are easy to get wrong. BUG in the environment plants a fault in each scene: shop.py SCENE."""
import os
import sys

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk  # noqa: E402

SCENE, BUG = sys.argv[1], os.environ.get('BUG')
GLib.set_prgname('shop')
window = Gtk.Window(title='Shop', default_width=360, default_height=200)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
window.add(column)
status = Gtk.Label(label='Ready')


def button(label, action):
    made = Gtk.Button(label=label)
    made.connect('clicked', lambda _: action())
    column.add(made)


def field(label, **properties):
    entry = Gtk.Entry(**properties)
    entry.get_accessible().set_name(label)
    column.add(entry)
    return entry


def after(milliseconds, text):
    GLib.timeout_add(milliseconds, lambda: status.set_text(text))


if SCENE == 'login':
    token, short = field('Token'), field('Short', max_length=9)

    def log_in():
        print('ValueError: refused', token.get_text(), flush=True)
        status.set_text(('Refused ' if BUG else 'Welcome ') + token.get_text().upper())
        window.set_title('Shop ' + token.get_text())

    status.set_size_request(350, 20)
    button('Log in', log_in)
    button('Crash', lambda: (print('lost', token.get_text(), flush=True), os.abort()))
    button('Quit', Gtk.main_quit)
    button('Save and quit', lambda: (window.hide(), GLib.timeout_add(1200, os.abort)))
elif SCENE == 'report':
    report = Gtk.Window(title='Report', default_width=500, default_height=300)
    report.add(Gtk.Label(label='Error: payment failed' if BUG else 'All paid'))
    report.move(500, 0)
    report.show_all()
elif SCENE == 'slow':
    button('Load', lambda: after(800, 'Total: NaN'))
    button('Save', lambda: (after(100, 'Saved %s' if BUG else 'Saved'), after(2000, os.environ.get('THEN', 'Ready'))))
    if os.environ.get('SPRINGS'):
        window.connect('configure-event', lambda _, event: event.width != 360 and GLib.timeout_add(500, window.resize, 360, 200) and False)
elif SCENE == 'fruit':
    rows = Gtk.ListStore(str)
    for name in ('Apple', 'Plum'):
        rows.append([name])
    table = Gtk.TreeView(model=rows, headers_visible=False)
    table.append_column(Gtk.TreeViewColumn('Name', Gtk.CellRendererText(), text=0))
    table.get_accessible().set_name('Fruit')
    table.connect('cursor-changed', lambda _: status.set_text('Chose ' + rows[table.get_cursor()[0]][0]))
    tabs = Gtk.Notebook()
    tabs.append_page(table, Gtk.Label(label='Lists'))
    column.add(tabs)
    chores = Gtk.ListBox()
    chores.get_accessible().set_name('Chores')
    for name in ('Wash', 'Cook'):
        chores.add(Gtk.CheckButton(label=name, active=True, halign=Gtk.Align.START))
    chores.connect('row-selected', lambda _, row: row and status.set_text('Next: ' + row.get_child().get_label()))
    column.add(chores)
    canvas = Gtk.DrawingArea(height_request=40)
    canvas.connect('draw', lambda _, pen: (pen.set_font_size(14), pen.move_to(20, 25), pen.show_text('Checkout')))
    pressable = Gtk.EventBox(child=canvas)
    pressable.connect('button-press-event', lambda *_: status.set_text('Checked out'))
    column.add(pressable)
column.add(status)
window.show_all()
Gtk.main()
