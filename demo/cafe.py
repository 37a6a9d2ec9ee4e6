"""The demo's app on Linux."""
import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk, Pango  # noqa: E402


def column(*widgets):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10, margin=16)
    for widget in widgets:
        box.add(widget)
    return box


def label(text):
    return Gtk.Label(label=text, xalign=0)


def pay(_):
    dialog = Gtk.Dialog(title='Payment', transient_for=window, modal=True)
    receipt = label('We will email you a receipt')
    receipt.set_ellipsize(Pango.EllipsizeMode.END)
    dialog.get_content_area().add(column(label('Total 12.50'), Gtk.CheckButton(label='Add a tip'), receipt))
    dialog.add_buttons('Cancel', Gtk.ResponseType.CANCEL, 'Send', Gtk.ResponseType.OK)
    dialog.set_default_size(240, -1)
    dialog.connect('response', lambda *_: dialog.destroy())
    dialog.show_all()


def menu_bar():
    order = Gtk.MenuItem(label='Order', submenu=Gtk.Menu())
    for name, action in (('Pay…', pay), ('Quit', Gtk.main_quit)):
        item = Gtk.MenuItem(label=name)
        item.connect('activate', action)
        order.get_submenu().add(item)
    bar = Gtk.MenuBar()
    bar.add(order)
    return bar


GLib.set_prgname('cafe')
window = Gtk.Window(title='Cafe', default_width=260, default_height=170)
page = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
page.add(menu_bar())
page.add(column(label('Two flat whites'), label('One croissant'), Gtk.CheckButton(label='Take away')))
window.add(page)
window.connect('destroy', Gtk.main_quit)
window.show_all()
Gtk.main()
