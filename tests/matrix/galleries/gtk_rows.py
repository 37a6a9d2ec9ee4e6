"""The standard controls of GTK 3 or 4, whichever has been required."""
from gallery import COLOURS, FILES, MODE, SIZES, TOWNS, TREE, build, numbered, tell
from gi.repository import Gdk, Gio, GLib, Gtk

IS_4 = Gtk.get_major_version() == 4
app = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)


class Shown:
    status = None
    window = None


def did(row, value):
    tell(row, value)
    Shown.status.set_text(f'Did {value}')


def box(*children, vertical=False):
    made = Gtk.Box(orientation=int(vertical), spacing=6)
    for child in children:
        (made.append if IS_4 else made.add)(child)
    return made


def hold(parent, child):
    (parent.set_child if IS_4 else parent.add)(child)
    return parent


def show(window):
    (window.present if IS_4 else window.show_all)()


def watch(row, widget, prop, read=lambda value: value):
    widget.connect(f'notify::{prop}', lambda *_: tell(row, read(widget.get_property(prop))))
    return widget


def labelled(text, widget):
    return box(Gtk.Label(label=text, mnemonic_widget=widget, width_chars=9, xalign=0), widget)


def button(text, action):
    made = Gtk.Button(label=text, halign=Gtk.Align.START)
    made.connect('clicked', lambda _: action())
    return made


def doer(row, text):
    return button(text, lambda: did(row, text))


def scrolled(child, height=110):
    return hold(Gtk.ScrolledWindow(min_content_height=height, min_content_width=320), child)


def radios(row):
    made = []
    for text in ['Small', 'Medium', 'Large']:
        one = (Gtk.CheckButton if IS_4 else Gtk.RadioButton)(label=text, group=made[0] if made else None)
        one.set_active(not made)
        one.connect('toggled', lambda it: it.get_active() and tell(row, it.get_label()))
        made.append(one)
    return box(*made)


def store(texts):
    made = Gtk.ListStore(str)
    for text in texts:
        made.append([text])
    return made


def completing(row):
    completion = Gtk.EntryCompletion(model=store(TOWNS), inline_completion=True)
    completion.set_text_column(0)
    entry = Gtk.Entry()
    entry.set_completion(completion)
    return labelled('Town', watch(row, entry, 'text'))


def drop_down(row, name, texts):
    if IS_4:
        return labelled(name, watch(row, Gtk.DropDown.new_from_strings(texts), 'selected', texts.__getitem__))
    made = Gtk.ComboBoxText()
    for text in texts:
        made.append_text(text)
    made.set_active(0)
    made.connect('changed', lambda _: tell(row, made.get_active_text()))
    return labelled(name, made)


def editable(row):
    made = Gtk.ComboBoxText.new_with_entry()
    for text in SIZES:
        made.append_text(text)
    made.set_active(0)
    watch(row, made.get_child(), 'text')
    return labelled('Size', made)


def slider(row):
    made = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
    made.set_size_request(200, -1)
    made.set_value(10)
    watch(row, made.get_adjustment(), 'value', round)
    return labelled('Volume', made)


def number(row):
    made = Gtk.SpinButton.new_with_range(1, 99, 1)
    made.connect('changed', lambda _: tell(row, made.get_text()))
    return labelled('Copies', made)


def factory(make):
    made = Gtk.SignalListItemFactory()
    made.connect('bind', lambda _, item: item.set_child(make(item.get_item())))
    return made


def text_of(item):
    return Gtk.Label(label=item.get_string(), xalign=0)


def tree_view(row, model, title=None):
    view = Gtk.TreeView(model=model, headers_visible=title is not None)
    view.append_column(Gtk.TreeViewColumn(title or '', Gtk.CellRendererText(), text=0))
    if title is None:
        view.connect('row-activated', lambda _, path, __: tell(row, model[path][0]))
        view.set_activate_on_single_click(True)
    return view


def list_view(row, model, make, read):
    selection = Gtk.SingleSelection(model=model)
    watch(row, selection, 'selected-item', read)
    return scrolled(Gtk.ListView(model=selection, factory=factory(make)))


def long_list(row):
    texts = numbered('Row', 300)
    if IS_4:
        return list_view(row, Gtk.StringList.new(texts), text_of, lambda item: item.get_string())
    return scrolled(tree_view(row, store(texts)))


def tree(row):
    if IS_4:
        def below(item):
            return Gtk.StringList.new(TREE[item.get_string()]) if item.get_string() in TREE else None

        def line(node):
            return Gtk.TreeExpander(list_row=node, child=text_of(node.get_item()))

        model = Gtk.TreeListModel.new(Gtk.StringList.new(list(TREE)), False, True, below)
        return list_view(row, model, line, lambda node: node.get_item().get_string())
    model = Gtk.TreeStore(str)
    for branch, leaves in TREE.items():
        parent = model.append(None, [branch])
        for leaf in leaves:
            model.append(parent, [leaf])
    view = tree_view(row, model)
    view.expand_all()
    return scrolled(view)


def table(row):
    if IS_4:
        def tick(item):
            return watch(row, Gtk.CheckButton(), 'active', lambda on: f'{item.get_string()} {"on" if on else "off"}')

        view = Gtk.ColumnView(model=Gtk.NoSelection(model=Gtk.StringList.new([name for name, _ in FILES])))
        view.append_column(Gtk.ColumnViewColumn(title='Keep', factory=factory(tick)))
        view.append_column(Gtk.ColumnViewColumn(title='Document', factory=factory(text_of), expand=True))
        return scrolled(view, 150)
    model = Gtk.ListStore(str, bool)
    for name, _ in FILES:
        model.append([name, False])

    def toggle(_, path):
        model[path][1] = not model[path][1]
        tell(row, f'{model[path][0]} {"on" if model[path][1] else "off"}')

    view, cell = tree_view(row, model, 'Document'), Gtk.CellRendererToggle()
    cell.connect('toggled', toggle)
    view.insert_column(Gtk.TreeViewColumn('Keep', cell, active=1), 0)
    return scrolled(view)


def sorting(row):
    towns = ['York', 'Derby', 'Leeds']
    if IS_4:
        view = Gtk.ColumnView()
        sorter = Gtk.CustomSorter.new(lambda a, b, _: -1 if a.get_string() < b.get_string() else 1)
        view.append_column(Gtk.ColumnViewColumn(title='City', factory=factory(text_of), sorter=sorter, expand=True))
        view.set_model(Gtk.NoSelection(model=Gtk.SortListModel(model=Gtk.StringList.new(towns), sorter=view.get_sorter())))
        view.get_sorter().connect('changed', lambda *_: did(row, 'City'))
        return scrolled(view, 150)
    view = tree_view(row, store(towns), 'City')
    view.get_column(0).set_sort_column_id(0)
    view.get_column(0).connect('clicked', lambda _: did(row, 'City'))
    return scrolled(view)


def tabs(row):
    book = Gtk.Notebook()
    for text in ['General', 'Advanced']:
        book.append_page(Gtk.Label(label=f'About {text}', height_request=40), Gtk.Label(label=text))
    book.connect('switch-page', lambda _, page, __: book.get_mapped() and tell(row, book.get_tab_label_text(page)))
    return book


def sidebar(row):
    stack = Gtk.Stack(hexpand=True)
    for text in ['Display', 'Network']:
        page = Gtk.Label(label=f'About {text}', visible=True)
        stack.add_titled(page, text, text)
    return box(Gtk.StackSidebar(stack=watch(row, stack, 'visible-child-name'), height_request=100), stack)


def menu_model(row, entries):
    made = Gio.Menu()
    for text, inner in entries.items():
        if inner:
            made.append_submenu(text, menu_model(row, inner))
            continue
        action = Gio.SimpleAction.new(f'{row}-{text}')
        action.connect('activate', lambda *_, text=text: did(row, text))
        app.add_action(action)
        made.append(text, f'app.{row}-{text}')
    return made


MENU = {'File': {'Save': None, 'Export': {'Text': None, 'Picture': None}}}


def menu_bar(row):
    return (Gtk.PopoverMenuBar if IS_4 else Gtk.MenuBar).new_from_model(menu_model(row, MENU))


def context_menu(row):
    model = menu_model(row, {'Duplicate': None, 'Rename': None})
    target = Gtk.Button(label='Photo', halign=Gtk.Align.START)
    if IS_4:
        around = box(target)
        menu = Gtk.PopoverMenu(menu_model=model, has_arrow=False)
        menu.set_parent(around)

        def open_at(_, __, x, y):
            place = Gdk.Rectangle()
            place.x, place.y = x, y
            menu.set_pointing_to(place)
            menu.popup()

        gesture = Gtk.GestureClick(button=3)
        gesture.connect('pressed', open_at)
        target.add_controller(gesture)
        return around
    menu = Gtk.Menu.new_from_model(model)
    menu.attach_to_widget(target)
    target.connect('button-press-event', lambda _, event: event.button == 3 and menu.popup_at_pointer(event))
    return target


def popover(row):
    content = box(Gtk.Label(label='Layout'), watch(row, Gtk.CheckButton(label='Wrap'), 'active'), vertical=True)
    if not IS_4:
        content.show_all()
    return Gtk.MenuButton(label='Options', popover=hold(Gtk.Popover(), content), halign=Gtk.Align.START)


def open_dialog(row):
    dialog = Gtk.MessageDialog(transient_for=Shown.window, modal=True, text='Apply the changes?')
    dialog.add_buttons('Cancel', 0, 'Apply', 1)
    dialog.connect('response', lambda _, answer: (did(row, 'Apply' if answer == 1 else 'Cancel'), dialog.destroy()))
    show(dialog)


def open_chooser(row):
    dialog = Gtk.FileChooserDialog(title='Open a file', transient_for=Shown.window, modal=True)
    dialog.add_buttons('Cancel', Gtk.ResponseType.CANCEL, 'Open', Gtk.ResponseType.ACCEPT)
    dialog.set_default_response(Gtk.ResponseType.ACCEPT)

    def answer(_, response):
        did(row, dialog.get_file().get_basename() if response == Gtk.ResponseType.ACCEPT else 'nothing')
        dialog.destroy()

    dialog.connect('response', answer)
    dialog.show()


def strip(row, word, is_rtl=False):
    inner = box(*(doer(row, text) for text in numbered(word, 20)))
    made = scrolled(inner, 56)
    if is_rtl:
        for widget in (inner, made, made.get_child()):
            widget.set_direction(Gtk.TextDirection.RTL)
    return made


def panel(row, **place):
    """An opaque panel that takes presses."""
    made = Gtk.Box(**place) if IS_4 else Gtk.EventBox(**place)
    made.get_style_context().add_class('background')
    if IS_4:
        gesture = Gtk.GestureClick(button=0)
        gesture.connect('pressed', lambda *_: tell(row, 'pressed'))
        made.add_controller(gesture)
    else:
        made.connect('button-press-event', lambda *_: tell(row, 'pressed'))
    return made


def under(top, child):
    overlay = hold(Gtk.Overlay(), child)
    overlay.add_overlay(top)
    return overlay


def fixed_header(row):
    header = panel('header', valign=Gtk.Align.START, height_request=44)
    (header.append if IS_4 else header.add)(Gtk.Label(label='Journal', hexpand=True))
    entries = box(*(doer(row, text) for text in numbered('Entry', 30)), vertical=True)
    entries.set_margin_top(44)
    return under(header, scrolled(entries, 170))


ROWS = {
    'button': lambda row: doer(row, 'Send'),
    'toggle': lambda row: watch(row, Gtk.ToggleButton(label='Bold', halign=Gtk.Align.START), 'active'),
    'checkbox': lambda row: watch(row, Gtk.CheckButton(label='Pinned'), 'active'),
    'switch': lambda row: labelled('Wireless', watch(row, Gtk.Switch(), 'active')),
    'radio': radios,
    'text': lambda row: labelled('Title', watch(row, Gtk.Entry(text='Monday'), 'text')),
    'password': lambda row: labelled('Password', watch(row, Gtk.PasswordEntry() if IS_4 else Gtk.Entry(visibility=False), 'text')),
    'search': lambda row: labelled('Find', watch(row, Gtk.SearchEntry(), 'text')),
    'completing': completing,
    'number': number,
    'slider': slider,
    'drop-down': lambda row: drop_down(row, 'Colour', COLOURS),
    'long-drop-down': lambda row: drop_down(row, 'Port', numbered('Pier', 120)),
    'editable-drop-down': editable,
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
    'right-to-left': lambda row: strip(row, 'Tile', True),
    'fixed-header': fixed_header,
}


def content_of(rows):
    Shown.status = Gtk.Label(label='Ready', xalign=0)
    column = box(*build(rows), vertical=True)
    column.set_sensitive(MODE != 'disabled')
    whole = box(under(panel('cover'), column) if MODE == 'covered' else column, Shown.status, vertical=True)
    for side in ('top', 'bottom', 'start', 'end'):
        whole.set_property(f'margin-{side}', 12)
    return whole


def run(make_window, modal=open_dialog):
    def activate(_):
        Shown.window = make_window()
        show(Shown.window)
        if MODE == 'modal':
            modal('modal')

    GLib.set_prgname('gallery')
    app.connect('activate', activate)
    app.run([])
