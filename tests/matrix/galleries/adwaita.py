"""The gallery in libadwaita. Where it has no control of its own, GTK's stands in its style."""
import gi
from gallery import COLOURS, MODE, TREE, numbered, tell

gi.require_version('Gtk', '4.0')
gi.require_version('Adw', '1')
from gi.repository import Adw, Gtk
from gtk_rows import MENU, ROWS, Shown, app, box, button, content_of, did, doer, menu_model, run, watch


def boxed(*rows):
    group = Adw.PreferencesGroup()
    for row in rows:
        group.add(row)
    return group


def action_row(title, control, is_prefix=False):
    control.set_valign(Gtk.Align.CENTER)
    made = Adw.ActionRow(title=title, activatable_widget=control)
    (made.add_prefix if is_prefix else made.add_suffix)(control)
    return made


def pressable_row(row, title):
    made = Adw.ActionRow(title=title, activatable=True)
    made.connect('activated', lambda _: did(row, title))
    return made


def switch(row):
    if hasattr(Adw, 'SwitchRow'):
        return boxed(watch(row, Adw.SwitchRow(title='Wireless', subtitle='Uses more power'), 'active'))
    return boxed(action_row('Wireless', watch(row, Gtk.Switch(), 'active')))


def radios(row):
    first, rows = None, []
    for text in ['Small', 'Medium', 'Large']:
        one = Gtk.CheckButton(group=first, active=first is None)
        one.connect('toggled', lambda it, text=text: it.get_active() and tell(row, text))
        first = first or one
        rows.append(action_row(text, one, True))
    return boxed(*rows)


def number(row):
    if hasattr(Adw, 'SpinRow'):
        field = made = Adw.SpinRow.new_with_range(1, 99, 1)
        made.set_title('Copies')
    else:
        field = Gtk.SpinButton.new_with_range(1, 99, 1)
        made = action_row('Copies', field)
    field.connect('changed', lambda _: field.get_mapped() and tell(row, field.get_text()))
    return boxed(made)


def combo_row(row, title, texts):
    return boxed(watch(row, Adw.ComboRow(title=title, model=Gtk.StringList.new(texts)), 'selected', texts.__getitem__))


def expanders(row):
    made = Adw.ExpanderRow(title='Fruit', expanded=True)
    for leaf in TREE['Fruit']:
        made.add_row(pressable_row(row, leaf))
    return boxed(made)


def view_switcher(row):
    stack = Adw.ViewStack()
    for text in ['General', 'Advanced']:
        stack.add_titled(Gtk.Label(label=f'About {text}'), text, text).set_icon_name('folder-symbolic')
    switcher = Adw.ViewSwitcher(stack=watch(row, stack, 'visible-child-name'), policy=Adw.ViewSwitcherPolicy.WIDE)
    return box(switcher, stack, vertical=True)


def open_alert(row):
    is_inside = hasattr(Adw, 'AlertDialog')
    dialog = Adw.AlertDialog() if is_inside else Adw.MessageDialog(transient_for=Shown.window)
    dialog.set_heading('Apply the changes?')
    dialog.set_body('They cannot be undone.')
    for text in ['Cancel', 'Apply']:
        dialog.add_response(text, text)
    dialog.connect('response', lambda _, answer: did(row, answer))
    dialog.present(*([Shown.window] if is_inside else []))


def drawer(row):
    side = box(doer(row, 'Inbox'), doer(row, 'Archive'), vertical=True)
    side.add_css_class('background')
    if hasattr(Adw, 'OverlaySplitView'):
        made, shows = Adw.OverlaySplitView(sidebar=side, collapsed=True), 'show-sidebar'
    else:
        made, shows = Adw.Flap(flap=side, fold_policy=Adw.FlapFoldPolicy.ALWAYS), 'reveal-flap'
    made.set_property(shows, False)
    made.set_content(box(button('Navigate', lambda: made.set_property(shows, True)), vertical=True))
    return made


OWN_ROWS = {
    'switch': switch,
    'radio': radios,
    'text': lambda row: boxed(watch(row, Adw.EntryRow(title='Title', text='Monday'), 'text')),
    'password': lambda row: boxed(watch(row, Adw.PasswordEntryRow(title='Password'), 'text')),
    'number': number,
    'drop-down': lambda row: combo_row(row, 'Colour', COLOURS),
    'long-drop-down': lambda row: combo_row(row, 'Port', numbered('Pier', 120)),
    'tree': expanders,
    'tabs': view_switcher,
    'menu': lambda row: Gtk.MenuButton(
        icon_name='open-menu-symbolic', tooltip_text='File', menu_model=menu_model(row, MENU['File']), halign=Gtk.Align.END
    ),
    'dialog': lambda row: button('Preferences', lambda: open_alert(row)),
    'drawer': drawer,
}


def make_window():
    Adw.init()
    Adw.StyleManager.get_default().set_color_scheme(Adw.ColorScheme.FORCE_DARK if MODE == 'dark' else Adw.ColorScheme.DEFAULT)
    content = box(Adw.HeaderBar(), content_of({**ROWS, **OWN_ROWS}), vertical=True)
    return Adw.ApplicationWindow(application=app, title='Gallery', default_width=460, content=content)


run(make_window, open_alert)
