"""The gallery in wxWidgets."""
import os

from gallery import ASKED, COLOURS, FILES, MODE, SIZES, TOWNS, TREE, build, numbered, tell

if MODE == 'dark':
    os.environ['GTK_THEME'] = 'Adwaita:dark'
import wx
import wx.adv
import wx.dataview

app = wx.App()
app.SetAppName('gallery')
window = wx.Frame(None, title='Gallery')
whole = wx.Panel(window)
column = wx.Panel(whole)
status = wx.StaticText(whole, label='Ready')
LIST_SIZE = (420, 110)


def did(row, value):
    tell(row, value)
    status.SetLabel(f'Did {value}')


def box(*children, vertical=False):
    made = wx.BoxSizer(wx.VERTICAL if vertical else wx.HORIZONTAL)
    for child in children:
        made.Add(child, 0, wx.ALL | (0 if vertical else wx.ALIGN_CENTER_VERTICAL), 3)
    return made


def watch(row, widget, event, read=lambda widget: widget.GetValue()):
    widget.Bind(event, lambda fired: (window.IsShown() and tell(row, read(widget)), fired.Skip()))
    return widget


def labelled(text, widget):
    return box(wx.StaticText(column, label=text, size=(80, -1)), widget)


def button(text, action, parent=column):
    made = wx.Button(parent, label=text)
    made.Bind(wx.EVT_BUTTON, lambda _: action())
    return made


def doer(row, text, parent=column):
    return button(text, lambda: did(row, text), parent)


def chosen(widget):
    return widget.GetStringSelection()


def field(row, name, **options):
    return labelled(name, watch(row, wx.TextCtrl(column, size=(200, -1), **options), wx.EVT_TEXT))


def completing(row):
    made = wx.TextCtrl(column, size=(200, -1))
    made.AutoComplete(TOWNS)
    return labelled('Town', watch(row, made, wx.EVT_TEXT))


def drop_down(row, name, texts):
    made = wx.Choice(column, choices=texts)
    made.SetSelection(0)
    return labelled(name, watch(row, made, wx.EVT_CHOICE, chosen))


def tree(row):
    made = wx.dataview.DataViewTreeCtrl(column, size=(420, 130))
    for branch, leaves in TREE.items():
        parent = made.AppendContainer(wx.dataview.NullDataViewItem, branch)
        for leaf in leaves:
            made.AppendItem(parent, leaf)
        made.Expand(parent)
    return watch(row, made, wx.dataview.EVT_DATAVIEW_SELECTION_CHANGED, lambda it: it.GetItemText(it.GetSelection()))


def table(row):
    made = wx.CheckListBox(column, size=LIST_SIZE, choices=[name for name, _ in FILES])
    made.Bind(wx.EVT_CHECKLISTBOX, lambda it: tell(row, f'{it.GetString()} {"on" if made.IsChecked(it.GetInt()) else "off"}'))
    return made


def sorting(row):
    """wx.ListCtrl draws itself, and gives no elements."""
    made = wx.ListCtrl(column, size=LIST_SIZE, style=wx.LC_REPORT)
    made.AppendColumn('City')
    for town in ['York', 'Derby', 'Leeds']:
        made.Append([town])
    made.Bind(wx.EVT_LIST_COL_CLICK, lambda _: did(row, 'City'))
    return made


def book(row, kind, event, texts):
    made = kind(column, size=(420, 100))
    for text in texts:
        page = wx.Panel(made)
        wx.StaticText(page, label=f'About {text}', pos=(8, 8))
        made.AddPage(page, text)
    return watch(row, made, event, lambda it: it.GetPageText(it.GetSelection()))


def filled(row, *texts):
    menu = wx.Menu()
    for text in texts:
        window.Bind(wx.EVT_MENU, lambda _, text=text: did(row, text), menu.Append(wx.ID_ANY, text))
    return menu


def menu_bar(row):
    bar, menu = wx.MenuBar(), filled(row, 'Save')
    menu.AppendSubMenu(filled(row, 'Text', 'Picture'), 'Export')
    bar.Append(menu, 'File')
    window.SetMenuBar(bar)
    bar.EnableTop(0, MODE != 'disabled')
    return box()


def context_menu(row):
    made = wx.Button(column, label='Photo')
    made.Bind(wx.EVT_CONTEXT_MENU, lambda _: window.PopupMenu(filled(row, 'Duplicate', 'Rename')))
    return made


def popover(row):
    def open_popup():
        popup = wx.PopupTransientWindow(window, wx.BORDER_SIMPLE)
        popup.SetSizerAndFit(box(watch(row, wx.CheckBox(popup, label='Wrap'), wx.EVT_CHECKBOX)))
        popup.Position(made.GetScreenPosition(), made.GetSize())
        popup.Popup()

    made = button('Options', open_popup)
    return made


def open_dialog(row):
    dialog = wx.MessageDialog(window, 'Apply the changes?', 'Changes', wx.OK | wx.CANCEL)
    dialog.SetOKLabel('Apply')
    did(row, 'Apply' if dialog.ShowModal() == wx.ID_OK else 'Cancel')
    dialog.Destroy()


def scrolled(row, word, count, vertical, direction=wx.Layout_LeftToRight):
    made = wx.ScrolledWindow(column)
    made.SetLayoutDirection(direction)
    made.SetSizer(box(*(doer(row, text, made) for text in numbered(word, count)), vertical=vertical))
    made.SetScrollRate(*((0, 20) if vertical else (20, 0)))
    made.SetMinSize((420, 110 if vertical else 60))
    return made


ROWS = {
    'button': lambda row: doer(row, 'Send'),
    'toggle': lambda row: watch(row, wx.ToggleButton(column, label='Bold'), wx.EVT_TOGGLEBUTTON),
    'checkbox': lambda row: watch(row, wx.CheckBox(column, label='Pinned'), wx.EVT_CHECKBOX),
    'radio': lambda row: watch(row, wx.RadioBox(column, label='Cup', choices=['Small', 'Medium', 'Large']), wx.EVT_RADIOBOX, chosen),
    'text': lambda row: field(row, 'Title', value='Monday'),
    'password': lambda row: field(row, 'Password', style=wx.TE_PASSWORD),
    'search': lambda row: labelled('Find', watch(row, wx.SearchCtrl(column, size=(200, -1)), wx.EVT_TEXT)),
    'completing': completing,
    'number': lambda row: labelled('Copies', watch(row, wx.SpinCtrl(column, min=1, initial=1), wx.EVT_TEXT, lambda it: it.GetTextValue())),
    'time': lambda row: labelled('Alarm', watch(
        row, wx.adv.TimePickerCtrl(column, dt=wx.DateTime.FromHMS(9, 5)), wx.adv.EVT_TIME_CHANGED, lambda it: it.GetValue().Format('%H:%M'))),
    'date': lambda row: labelled('Due', watch(
        row, wx.adv.DatePickerCtrl(column, dt=wx.DateTime.FromDMY(15, 0, 2030), size=(160, -1)), wx.adv.EVT_DATE_CHANGED,
        lambda it: it.GetValue().FormatISODate())),
    'slider': lambda row: labelled('Volume', watch(row, wx.Slider(column, value=10, size=(200, -1)), wx.EVT_SLIDER)),
    'drop-down': lambda row: drop_down(row, 'Colour', COLOURS),
    'long-drop-down': lambda row: drop_down(row, 'Port', numbered('Pier', 120)),
    'editable-drop-down': lambda row: labelled('Size', watch(row, wx.ComboBox(column, value=SIZES[0], choices=SIZES), wx.EVT_TEXT)),
    'list': lambda row: watch(row, wx.ListBox(column, size=LIST_SIZE, choices=numbered('Row', 300)), wx.EVT_LISTBOX, chosen),
    'tree': tree,
    'table': table,
    'sorting': sorting,
    'tabs': lambda row: book(row, wx.Notebook, wx.EVT_NOTEBOOK_PAGE_CHANGED, ['General', 'Advanced']),
    'sidebar': lambda row: book(row, wx.Treebook, wx.EVT_TREEBOOK_PAGE_CHANGED, ['Display', 'Network']),
    'menu': menu_bar,
    'context-menu': context_menu,
    'popover': popover,
    'dialog': lambda row: button('Preferences', lambda: open_dialog(row)),
    'file-chooser': lambda row: button('Browse', lambda: did(row, os.path.basename(wx.FileSelector('Open a file', parent=window)) or 'nothing')),
    'scroll-down': lambda row: scrolled(row, 'Item', 40, True),
    'scroll-sideways': lambda row: scrolled(row, 'Card', 20, False),
    'right-to-left': lambda row: scrolled(row, 'Tile', 20, False, wx.Layout_RightToLeft),
}

column.SetSizer(box(*build(ROWS), vertical=True))
column.SetMinSize((440, -1))
column.Enable(MODE != 'disabled')
whole.SetSizer(box(column, status, vertical=True))
window.SetSizerAndFit(box(whole))
if MODE == 'covered':
    # Nothing can lie over the frame's menu bar.
    window.SetMenuBar(None)
    if 'menu' in ASKED:
        tell('lacks', 'menu')
    cover = wx.Panel(whole, size=(2000, column.GetBestSize().height + 6))
    cover.SetBackgroundColour('#d0d0d0')
    cover.Bind(wx.EVT_LEFT_DOWN, lambda _: tell('cover', 'pressed'))
window.Show()
if MODE == 'modal':
    wx.CallAfter(open_dialog, 'modal')
app.MainLoop()
