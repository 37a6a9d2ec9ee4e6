"""Draws one described window in any of three toolkits: scene.py gtk3|gtk4|qt JSON.

The JSON has title, size, dark, font, dialog (a second window's title), focus (a widget's id) and rows,
each a list of widgets: type, id, text, enabled, checked, value, items, indent, width, colour, bold, expand, tick_ms.
"""
import itertools
import json
import os
import sys

TOOLKIT, SCENE = sys.argv[1], json.loads(sys.argv[2])
TICKS = itertools.count(os.getpid())


def clock_text():
    return "12:%02d:%02d" % divmod(next(TICKS) % 3600, 60)


def css_of(spec):
    return ("color: %s;" % spec["colour"] if "colour" in spec else "") + ("font-weight: bold;" if spec.get("bold") else "")


def run_gtk(major):
    import gi

    gi.require_version("Gtk", "%d.0" % major)
    from gi.repository import GLib, Gtk

    GLib.set_prgname("scene")
    settings = Gtk.Settings.get_default()
    settings.props.gtk_application_prefer_dark_theme = SCENE.get("dark", False)
    settings.props.gtk_font_name = "%s 10" % SCENE.get("font", "DejaVu Sans")
    widgets, radios = {}, []

    def add(box, child):
        box.add(child) if major == 3 else box.append(child)

    def show(window, child):
        window.add(child) if major == 3 else window.set_child(child)
        window.show_all() if major == 3 else window.present()

    def make(spec):
        kind, text = spec["type"], spec.get("text", "")
        if kind == "label":
            widget = Gtk.Label(label=text, xalign=0)
        elif kind == "button":
            widget = Gtk.Button(label=text)
        elif kind == "toolbar":  # GTK 3 only
            widget = Gtk.Toolbar(show_arrow=False, toolbar_style=Gtk.ToolbarStyle.TEXT)
            widget.add(Gtk.ToolButton(label=text))
        elif kind == "entry":
            widget = Gtk.Entry(text=text)
        elif kind == "check":
            widget = Gtk.CheckButton(label=text, active=spec.get("checked", False))
        elif kind == "radio":
            widget = (Gtk.RadioButton if major == 3 else Gtk.CheckButton)(label=text)
            if radios:
                widget.join_group(radios[0]) if major == 3 else widget.set_group(radios[0])
            radios.append(widget)
            widget.set_active(spec.get("checked", False))
        elif kind == "slider":
            widget = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1)
            widget.set_draw_value(False)
            widget.set_value(spec["value"])
        elif kind == "progress":
            widget = Gtk.ProgressBar(fraction=spec["value"] / 100)
        elif kind == "list":
            rows = Gtk.ListBox(selection_mode=Gtk.SelectionMode.NONE)
            for item in spec["items"]:
                line = Gtk.Box(spacing=6)
                add(line, Gtk.Label(label=item, xalign=0, hexpand=True))
                add(line, Gtk.Label(label="Remove"))
                rows.insert(line, -1)
            widget = Gtk.ScrolledWindow(height_request=200)
            widget.add(rows) if major == 3 else widget.set_child(rows)
        widget.set_sensitive(spec.get("enabled", True))
        widget.set_margin_start(spec.get("indent", 0))
        widget.set_hexpand(spec.get("expand", False))
        widget.props.width_request = spec.get("width", -1)
        style = Gtk.CssProvider()
        style.load_from_data(("* { %s }" % css_of(spec)).encode())
        widget.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
        if "tick_ms" in spec:
            GLib.timeout_add(spec["tick_ms"], lambda: widget.set_label(clock_text()) or True)
        widgets[spec.get("id")] = widget
        return widget

    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=8, margin_start=12, margin_end=12, margin_top=12)
    for row in SCENE["rows"]:
        line = Gtk.Box(spacing=8)
        for spec in row:
            add(line, make(spec))
        add(column, line)
    window = Gtk.Window(title=SCENE["title"], default_width=SCENE["size"][0], default_height=SCENE["size"][1])
    show(window, column)
    if "focus" in SCENE:
        widgets[SCENE["focus"]].grab_focus()
        widgets[SCENE["focus"]].set_position(-1)
    if "dialog" in SCENE:
        show(Gtk.Window(title=SCENE["dialog"], default_width=240, default_height=90), Gtk.Label(label="Disk not found"))
    GLib.MainLoop().run()


def run_qt():
    from PyQt5 import QtCore, QtGui, QtWidgets as Qt

    app = Qt.QApplication(["scene"])
    app.setFont(QtGui.QFont(SCENE.get("font", "DejaVu Sans"), 10))
    if SCENE.get("dark"):
        app.setPalette(QtGui.QPalette(QtGui.QColor("#444444"), QtGui.QColor("#303030")))
    widgets = {}

    def make(spec):
        kind, text = spec["type"], spec.get("text", "")
        plain = {"label": Qt.QLabel, "button": Qt.QPushButton, "entry": Qt.QLineEdit, "check": Qt.QCheckBox, "radio": Qt.QRadioButton}
        if kind in plain:
            widget = plain[kind](text)
        elif kind == "list":
            widget = Qt.QListWidget()
            widget.addItems(spec["items"])
            widget.setFixedHeight(200)
        else:
            widget = Qt.QSlider(QtCore.Qt.Horizontal) if kind == "slider" else Qt.QProgressBar(textVisible=False)
            widget.setValue(spec["value"])
        if spec.get("checked"):
            widget.setChecked(True)
        widget.setEnabled(spec.get("enabled", True))
        widget.setMinimumWidth(spec.get("width", 0))
        if css_of(spec):
            widget.setStyleSheet(css_of(spec))
        widgets[spec.get("id")] = widget
        return widget

    window = Qt.QWidget(windowTitle=SCENE["title"])
    column = Qt.QVBoxLayout(window)
    for row in SCENE["rows"]:
        line = Qt.QHBoxLayout()
        for spec in row:
            line.addSpacing(spec.get("indent", 0))
            line.addWidget(make(spec), int(spec.get("expand", False)))
        line.addStretch(0)
        column.addLayout(line)
    column.addStretch(1)
    window.resize(*SCENE["size"])
    window.show()
    if "focus" in SCENE:
        widgets[SCENE["focus"]].setFocus()
    app.exec()


run_qt() if TOOLKIT == "qt" else run_gtk(int(TOOLKIT[-1]))
