"""Each button plants a fault that lasts for as many milliseconds as the field says. The argument is GTK's version."""
import os
import sys
import time

import gi

IS_4 = sys.argv[1] == '4'
gi.require_version('Gtk', f'{sys.argv[1]}.0')
from gi.repository import GLib, Gtk


def box(orientation, *children):
    holder = Gtk.Box(orientation=orientation, spacing=8)
    for child in children:
        (holder.append if IS_4 else holder.add)(child)
    return holder


def later(action):
    GLib.timeout_add(int(ms.get_text()), lambda: action() and False)


def save():
    saves.append(1)
    status.set_text(f'Saved {len(saves)} times')


def flash():
    status.set_text('Error: undefined')
    later(save)


def jump():
    banner.set_visible(True)
    later(lambda: banner.set_visible(False))


def blank():
    people.set_opacity(0)
    later(lambda: people.set_opacity(1))


def pop():
    dialog = Gtk.Window(title='Working', transient_for=window, default_width=700, default_height=90)
    (dialog.set_child if IS_4 else dialog.add)(Gtk.Label(label='Please wait', visible=True))
    dialog.connect('map', lambda _: later(dialog.destroy))
    dialog.present()


def freeze():
    time.sleep(int(ms.get_text()) / 1000)
    save()


def button(name, action):
    made = Gtk.Button(label=name)
    made.connect('clicked', lambda _: action())
    return made


def start(app):
    global ms, status, banner, people, window
    ms, token = Gtk.Entry(text='150'), Gtk.Entry()
    status, echo = Gtk.Label(label='Ready', xalign=0), Gtk.Label(xalign=0)
    token.connect('changed', lambda _: echo.set_text(f'Signed in with {token.get_text()}'))
    banner = Gtk.Label(height_request=32)
    people = Gtk.ListBox()
    for name in 'Ada Lovelace', 'Alan Turing', 'Grace Hopper', 'Edsger Dijkstra':
        people.insert(Gtk.Label(label=name, xalign=0), -1)
    faults = dict(Flash=flash, Jump=jump, Blank=blank, Pop=pop, Late=lambda: later(save), Freeze=freeze, Save=save)
    buttons = [button(*fault) for fault in {**faults, 'Idle': lambda: None}.items()]
    fields = box(0, Gtk.Label(label='Time'), ms, Gtk.Label(label='Token'), token)
    window = Gtk.ApplicationWindow(application=app, title='Faults', default_width=640, default_height=360)
    content = box(1, box(0, *buttons), fields, status, echo, banner, people)
    (window.set_child if IS_4 else window.add)(content)
    if not IS_4:
        content.show_all()
    banner.set_visible(False)
    if 'AT_START' in os.environ:
        status.set_text('NaN people')
        window.connect('map', lambda _: GLib.timeout_add(600, lambda: status.set_text('Ready')))
    window.present()


saves = []
app = Gtk.Application()
app.connect('activate', start)
app.run([])
