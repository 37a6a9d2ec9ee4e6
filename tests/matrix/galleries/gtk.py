"""The gallery in GTK 3 or 4, as GTK_VERSION says."""
import os

import gi
from gallery import MODE

gi.require_version('Gtk', os.environ['GTK_VERSION'])
if MODE == 'dark':
    os.environ['GTK_THEME'] = 'Adwaita:dark'
from gi.repository import Gtk
from gtk_rows import ROWS, app, content_of, hold, run

run(lambda: hold(Gtk.ApplicationWindow(application=app, title='Gallery', default_width=460), content_of(ROWS)))
