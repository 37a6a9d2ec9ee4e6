"""Shows page.html in WebKitGTK."""
import os
import pathlib

import gi
from gallery import ASKED, MODE

os.environ['WEBKIT_DISABLE_COMPOSITING_MODE'] = '1'
gi.require_version('Gtk', '3.0')
gi.require_version('WebKit2', '4.1')
from gi.repository import GLib, Gtk, WebKit2

GLib.set_prgname('gallery')
messages = WebKit2.UserContentManager()
messages.register_script_message_handler('log')
messages.connect('script-message-received::log', lambda _, said: print(said.get_js_value().to_string(), flush=True))
messages.add_script(WebKit2.UserScript(
    'console.log = (line) => webkit.messageHandlers.log.postMessage(line)',
    WebKit2.UserContentInjectedFrames.TOP_FRAME, WebKit2.UserScriptInjectionTime.START))
page = WebKit2.WebView(user_content_manager=messages)
page.load_uri(f'{pathlib.Path(__file__).resolve().with_name("page.html").as_uri()}#{",".join([MODE, *ASKED])}')
Gtk.Window(title='Gallery', default_width=520, default_height=560, child=page).show_all()
Gtk.main()
