"""A form in GTK 3, GTK 4 or Qt: keyboard-app.py TOOLKIT JSON.

The JSON lists controls, one to a row, each as {kind, name, fault}. The faults are "unreachable", "ringless",
"trap", "hidden" (the control lies out of sight) and "early" (Tab comes to it first). Whatever changes a
control's value or presses it prints a line.
"""

import json
import sys

toolkit, controls = sys.argv[1], json.loads(sys.argv[2])
ROWS, ROW, COLUMN = 10, 48, 260


def place(index, control):
    x, y = 20 + COLUMN * (index // ROWS), 90 + ROW * (index % ROWS)
    return (-400, y) if control.get("fault") == "hidden" else (x, y)


def used(name):
    return lambda *_: print("used", name, flush=True)


def size():
    return 20 + COLUMN * -(-len(controls) // ROWS), 110 + ROW * min(ROWS, len(controls))


def tab_order(widgets):
    early = [widget for widget, control in zip(widgets, controls) if control.get("fault") == "early"]
    rest = [widget for widget in widgets if widget not in early]
    return rest[:1] + early + rest[1:]


def gtk():
    import gi

    is_four = toolkit == "gtk4"
    gi.require_version("Gtk", "4.0" if is_four else "3.0")
    gi.require_version("Gdk", "4.0" if is_four else "3.0")
    from gi.repository import Gdk, GLib, Gtk

    window, fixed, widgets, radios = Gtk.Window(title="Form"), Gtk.Fixed(), [], []
    css = Gtk.CssProvider()
    css.load_from_data(b".ringless, .ringless * { outline: none; outline-width: 0; }")
    if is_four:
        Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), css, 800)
    else:
        Gtk.StyleContext.add_provider_for_screen(Gdk.Screen.get_default(), css, 800)

    def on_tab(widget, handle):
        def on_key(key):
            return key in (Gdk.KEY_Tab, Gdk.KEY_ISO_Left_Tab) and handle(key == Gdk.KEY_Tab)

        if is_four:
            keys = Gtk.EventControllerKey(propagation_phase=Gtk.PropagationPhase.CAPTURE)
            keys.connect("key-pressed", lambda _, key, *__: on_key(key))
            widget.add_controller(keys)
        else:
            widget.connect("key-press-event", lambda _, event: on_key(event.keyval))

    for index, control in enumerate(controls):
        kind, name, fault = control["kind"], control["name"], control.get("fault")
        if kind in ("button", "check"):
            widget = (Gtk.Button if kind == "button" else Gtk.CheckButton)(label=name)
            widget.connect("clicked" if kind == "button" else "toggled", used(name))
        elif kind == "radio":
            widget = (Gtk.CheckButton if is_four else Gtk.RadioButton)(label=name, active=not radios)
            if radios:
                (widget.set_group if is_four else widget.join_group)(radios[0])
            radios.append(widget)
            widget.connect("toggled", used(name))
        elif kind == "slider":
            widget = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 10, 1)
            widget.set_draw_value(False)
            widget.connect("value-changed", used(name))
        elif kind == "editor":
            widget = Gtk.TextView()
            widget.get_buffer().set_text(name)
            widget.get_buffer().connect("changed", used(name))
        else:
            widget = Gtk.Entry(placeholder_text=name)
            widget.connect("changed", used(name))
        if kind in ("slider", "editor", "field"):
            widget.set_tooltip_text(name)
            if is_four:
                widget.update_property([Gtk.AccessibleProperty.LABEL], [name])
        widget.set_size_request(200, 34)
        if fault == "unreachable":
            widget.set_can_focus(False)
        if fault == "ringless":
            widget.get_style_context().add_class("ringless")
        if fault == "trap":
            on_tab(widget, lambda _: True)
        fixed.put(widget, *place(index, control))
        widgets.append(widget)
    order = [widget for widget in tab_order(widgets) if widget.get_can_focus()]
    if tab_order(widgets) != widgets:
        for turn, widget in enumerate(order):
            if controls[widgets.index(widget)].get("fault") == "trap":
                continue
            on_tab(widget, lambda forward, turn=turn: order[(turn + (1 if forward else -1)) % len(order)].grab_focus() or True)
    window.set_default_size(*size())
    (window.set_child if is_four else window.add)(fixed)
    (window.present if is_four else window.show_all)()
    GLib.MainLoop().run()


def qt():
    try:
        from PyQt5 import QtCore, QtWidgets as W
    except ImportError:
        from PyQt6 import QtCore, QtWidgets as W

    app, window, widgets = W.QApplication([]), W.QWidget(windowTitle="Form"), []

    class Trap(QtCore.QObject):
        def eventFilter(self, _, event):
            keys = (QtCore.Qt.Key.Key_Tab, QtCore.Qt.Key.Key_Backtab)
            return event.type() == QtCore.QEvent.Type.KeyPress and event.key() in keys

    kinds = {
        "button": (W.QPushButton, "clicked"),
        "check": (W.QCheckBox, "toggled"),
        "radio": (W.QRadioButton, "toggled"),
        "editor": (W.QPlainTextEdit, "textChanged"),
        "field": (lambda name, parent: W.QLineEdit(parent, placeholderText=name), "textChanged"),
        "slider": (lambda _, parent: W.QSlider(QtCore.Qt.Orientation.Horizontal, parent), "valueChanged"),
    }
    for index, control in enumerate(controls):
        (make, signal), name, fault = kinds[control["kind"]], control["name"], control.get("fault")
        widget = make(name, window)
        if control["kind"] == "radio" and not any(isinstance(other, W.QRadioButton) for other in widgets):
            widget.setChecked(True)
        getattr(widget, signal).connect(used(name))
        widget.setAccessibleName(name)
        widget.setGeometry(*place(index, control), 200, 34)
        if fault == "unreachable":
            widget.setFocusPolicy(QtCore.Qt.FocusPolicy.ClickFocus)
        if fault == "ringless":
            widget.setStyleSheet("outline: none; border: 1px solid gray; background: white")
        if fault == "trap":
            widget.installEventFilter(Trap(widget))
        widgets.append(widget)
    order = tab_order(widgets)
    for before, after in zip(order, order[1:]) if order != widgets else []:
        W.QWidget.setTabOrder(before, after)
    window.resize(*size())
    window.show()
    app.exec()


qt() if toolkit == "qt" else gtk()
