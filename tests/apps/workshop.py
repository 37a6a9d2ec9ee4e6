"""A GTK 3 app with one screen of each kind that exploring must find, and things that it must not mistake for one.

Words on the command line plant faults: crash, late-crash, traceback, freeze, raw. "small" leaves only the menus'
first items, "random" shows a figure that differs with each start, and "renamed" renames Preferences.
Tidy deletes the file that WORKSHOP_VICTIM names.
"""
import datetime
import os
import random
import signal
import sys
import time

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import Gtk

WORDS = set(sys.argv[1:])
SMALL = 'small' in WORDS
armed = False


def column(*children):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8, margin=10)
    for child in children:
        box.pack_start(child, isinstance(child, (Gtk.ScrolledWindow, Gtk.Notebook)), True, 0)
    return box


def label(text):
    return Gtk.Label(label=text)


def button(text, action):
    made = Gtk.Button(label=text)
    made.connect('clicked', lambda *_: action())
    return made


def scrolled(child, height):
    made = Gtk.ScrolledWindow(min_content_height=height, hscrollbar_policy=Gtk.PolicyType.NEVER)
    made.add(child)
    return made


def dialog(title, content):
    made = Gtk.Dialog(title=title, transient_for=window, modal=True)
    made.add_button('Close', Gtk.ResponseType.CLOSE)
    made.get_content_area().pack_start(content, True, True, 0)
    made.connect('response', lambda *_: made.destroy())
    made.show_all()


def menu(items):
    made = Gtk.Menu()
    for text, action in items:
        item = Gtk.MenuItem(label=text)
        if isinstance(action, list):
            item.set_submenu(menu(action))
        else:
            item.connect('activate', lambda _, action=action: action())
        made.append(item)
    made.show_all()
    return made


def preferences():
    time.sleep(0.001)  # A stopped clock must not break this.
    tabs = Gtk.Notebook()
    tabs.append_page(column(label(f'Today is {datetime.date.today()}')), label('General'))
    if not SMALL:
        proxy = button('Proxy…', lambda: dialog('Proxy', column(label('total: undefined' if 'raw' in WORDS else 'No proxy is set'))))
        proxy.set_sensitive(False)
        uses = Gtk.CheckButton(label='Use a proxy')
        uses.connect('toggled', lambda box: proxy.set_sensitive(box.get_active()))
        tabs.append_page(column(uses, proxy), label('Network'))
    dialog('Preferences', column(tabs))


def terms():
    words = 'Scope Price Delivery Returns Warranty Liability Privacy Disputes'.split()
    parts = [Gtk.Label(label=word, height_request=30) for word in words]
    dialog('Terms', column(scrolled(column(*parts), 200)))


def choose():
    chooser = Gtk.FileChooserDialog(title='Open', transient_for=window, modal=True)
    chooser.add_button('Cancel', Gtk.ResponseType.CANCEL)
    chooser.connect('response', lambda *_: chooser.destroy())
    chooser.show()


def tidy():
    try:
        os.remove(os.environ['WORKSHOP_VICTIM'])
    except (KeyError, OSError):
        pass


def arm():
    global armed
    armed = True


def export():
    if 'crash' in WORDS or armed:
        print('the exporter lost its buffer', flush=True)
        os.kill(os.getpid(), signal.SIGSEGV)
    if 'freeze' in WORDS:
        time.sleep(600)


def recount():
    if 'traceback' in WORDS:
        raise ValueError('there is nothing to count')


window = Gtk.Window(title='Workshop', default_width=360, default_height=160)
window.connect('destroy', Gtk.main_quit)
bar = Gtk.MenuBar()
faults = [('Prepare', arm)] if 'late-crash' in WORDS else []
faults += [('Export', export)] if WORDS & {'crash', 'late-crash', 'freeze'} else []
faults += [('Recount', recount)] if 'traceback' in WORDS else []
more = [] if SMALL else [('Open…', choose), ('Legal', [('Terms…', terms)]), ('Leave', Gtk.main_quit), ('Visit our website', tidy)]
items = [('Settings…' if 'renamed' in WORDS else 'Preferences…', preferences), ('Tidy', tidy), *more, *faults, ('Quit', Gtk.main_quit)]
top = Gtk.MenuItem(label='File')
top.set_submenu(menu(items))
bar.append(top)
parts = [label(f'Ticket {random.randrange(10**6, 10**7)}' if 'random' in WORDS else 'Ready for work')]
if not SMALL:
    store = Gtk.ListStore(str)
    for number in range(200):
        store.append([f'{random.Random(number).choice(["Bolt", "Nut", "Washer", "Screw"])} {"abcdefghij"[number % 10]}'])
    rows = Gtk.TreeView(model=store, headers_visible=False)
    rows.append_column(Gtk.TreeViewColumn('Part', Gtk.CellRendererText(), text=0))
    context = menu([('Duplicate', lambda: None)])
    rows.connect('button-press-event', lambda _, event: event.button == 3 and context.popup_at_pointer(event))
    expander = Gtk.Expander(label='Supplier')
    expander.add(column(label('Acme Fasteners')))
    parts += [button('Options', preferences), scrolled(rows, 120), expander]
whole = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
whole.add(bar)
whole.add(column(*parts))
window.add(whole)
window.show_all()
Gtk.main()
