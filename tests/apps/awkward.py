"""Controls that a plain press or plain typing gets wrong: awkward.py gtk3|gtk4|qt|tk. The last line says what the app received."""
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
    column.addWidget(status)
    window.show()
    app.exec()


def tk():
    import tkinter

    root = tkinter.Tk()
    root.title('Awkward')
    status = tkinter.Label(text='Nothing ordered yet', font=('sans', 13), width=24, anchor='w')
    tkinter.Button(text='Order', font=('sans', 13), command=lambda: status.config(text='Parcel on its way')).pack()
    status.pack(padx=20, pady=20)
    root.mainloop()


{'gtk3': gtk3, 'gtk4': gtk4, 'qt': qt, 'tk': tk}[sys.argv[1]]()
