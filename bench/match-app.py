"""Screens for the benchmark of "seer match": python3 match-app.py SCREEN. The first word of its name is the toolkit."""
import sys

SCREEN = sys.argv[1]


def adwaita():
    import gi
    gi.require_version('Gtk', '4.0')
    gi.require_version('Adw', '1')
    from gi.repository import Adw, Gtk

    def box(*children, down=True, gap=12, margin=0, **more):
        made = Gtk.Box(orientation=int(down), spacing=gap, margin_top=margin, margin_bottom=margin,
                       margin_start=margin, margin_end=margin, **more)
        for child in children:
            made.append(child)
        return made

    def rows(style, *children, **more):
        made = Gtk.ListBox(css_classes=[style], **more)
        for child in children:
            made.append(child)
        return made

    def label(text, *styles, **more):
        return Gtk.Label(label=text, css_classes=list(styles), **{'xalign': 0, **more})

    def button(text, *styles, **more):
        made = Gtk.Button(label=text, **more)
        for style in styles:
            made.add_css_class(style)
        return made

    def switch(title, active):
        row = Adw.ActionRow(title=title)
        row.add_suffix(Gtk.Switch(valign=3, active=active))
        return row

    def settings():
        return box(label('Notifications', 'heading'),
                   rows('boxed-list', switch('Play a sound', True), switch('Show previews', False),
                        switch('Quiet at night', True), selection_mode=0),
                   label('Changes apply to every device.', 'dim-label'),
                   button('Reset everything', 'destructive-action', halign=1), margin=24)

    def signin():
        return box(label('Welcome back', 'title-1', xalign=0.5), Gtk.Entry(placeholder_text='Email address'),
                   Gtk.Entry(placeholder_text='Passphrase'), Gtk.CheckButton(label='Keep me signed in'),
                   button('Continue', 'suggested-action', 'pill', halign=3), gap=18, margin=48)

    def mail():
        folders = rows('navigation-sidebar', *map(label, ['Inbox', 'Drafts', 'Archive', 'Spam']), width_request=160)
        letters = [('Mara Quist', 'Lunch on Friday'), ('Theo Brandt', 'Invoice for March'), ('Ines Duarte', 'Holiday photos')]
        found = rows('boxed-list', *[Adw.ActionRow(title=who, subtitle=what) for who, what in letters], selection_mode=0)
        tools = box(button('Compose', 'suggested-action'), button('Mark as read'), down=False)
        return box(folders, Gtk.Separator(), box(label('Unread mail', 'title-2'), found, tools, margin=18, hexpand=True),
                   down=False, gap=0, vexpand=True)

    def export():
        grid = Gtk.Grid(row_spacing=12, column_spacing=18)
        for at, (name, value) in enumerate([('File name', 'report'), ('Author', 'Noor'), ('Pages', 'all')]):
            grid.attach(label(name), 0, at, 1, 1)
            grid.attach(Gtk.Entry(text=value, hexpand=True), 1, at, 1, 1)
        ends = box(button('Cancel'), button('Export', 'suggested-action'), down=False, halign=2, valign=2, vexpand=True)
        return box(grid, Gtk.CheckButton(label='Open when done', active=True), ends, margin=24, vexpand=True)

    def show(app):
        if SCREEN == 'adw-export':
            Adw.StyleManager.get_default().set_color_scheme(Adw.ColorScheme.FORCE_DARK)
        name = SCREEN.split('-')[1]
        content = {'settings': settings, 'signin': signin, 'mail': mail, 'export': export}[name]()
        window = Adw.ApplicationWindow(application=app, title=name.title(), default_width=560, default_height=400,
                                       content=box(Adw.HeaderBar(), content, gap=0))
        window.present()
        window.set_focus(None)

    app = Adw.Application()
    app.connect('activate', show)
    app.run([])


def qt():
    from PyQt5 import QtWidgets as Q
    app = Q.QApplication([])
    window = Q.QWidget(windowTitle=SCREEN.split('-')[1].title())
    page = Q.QVBoxLayout(window)

    def buttons(*names):
        row = Q.QHBoxLayout()
        row.addStretch()
        for name in names:
            row.addWidget(Q.QPushButton(name))
        page.addLayout(row)

    if SCREEN == 'qt-stock':
        page.addWidget(Q.QLineEdit(placeholderText='Search the stock'))
        table = Q.QTableWidget(3, 3)
        table.setHorizontalHeaderLabels(['Article', 'Shelf', 'Count'])
        table.verticalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        for y, row in enumerate([('Hinges', 'North', '140'), ('Brackets', 'South', '36'), ('Dowels', 'East', '900')]):
            for x, text in enumerate(row):
                table.setItem(y, x, Q.QTableWidgetItem(text))
        page.addWidget(table)
        buttons('Reorder', 'Remove')
    else:
        form = Q.QFormLayout()
        for name, value in [('Server', 'db.example.org'), ('Account', 'reader'), ('Database', '')]:
            form.addRow(name, Q.QLineEdit(value))
        page.addLayout(form)
        page.addWidget(Q.QCheckBox('Encrypt the connection', checked=True))
        page.addWidget(Q.QCheckBox('Reconnect by itself'))
        page.addStretch()
        buttons('Test', 'Cancel', 'Connect')
    window.resize(460, 280)
    window.show()
    app.exec()


adwaita() if SCREEN.startswith('adw') else qt()
