"""A window with two dialogs behind its menu, for branches to edit."""
import os

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

FOOTER = "Free edition"


def fill(box, *widgets):
    for widget in (*widgets, Gtk.Label(label=FOOTER, xalign=0)):
        box.pack_start(widget, False, False, 4)


def show(title, *widgets):
    dialog = Gtk.Dialog(title=title, transient_for=window, modal=True, default_width=260)
    dialog.connect("response", lambda *_: dialog.destroy())
    fill(dialog.get_content_area(), *widgets)
    dialog.show_all()


def preferences(_):
    options = ["Wrap lines", "Autosave"]
    show("Options", *(Gtk.CheckButton(label=option) for option in options))


def about(_):
    show("Credits", Gtk.Label(label="Made by Ada"))


ITEMS = [("Preferences", preferences), ("About", about)]

Gtk.Settings.get_default().props.gtk_enable_animations = False
window = Gtk.Window(title="Notes", default_width=420, default_height=220)
bar, top, menu = Gtk.MenuBar(), Gtk.MenuItem(label="App"), Gtk.Menu()
for name, action in ITEMS:
    item = Gtk.MenuItem(label=name)
    item.connect("activate", action)
    menu.append(item)
top.set_submenu(menu)
bar.append(top)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
status = os.getcwd()[-40:] + (f" by process {os.getpid()}" if "SHOW_PID" in os.environ else "")
fill(column, bar, Gtk.Label(label="No notes yet", xalign=0), Gtk.Label(label=status, xalign=0))
window.add(column)
window.show_all()
Gtk.main()
