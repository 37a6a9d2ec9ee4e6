"""Draws texts as GTK does, with no display: specimen.py OUT.png FONT STYLE TEXT... Prints their boxes as JSON.

STYLE "snapped" rounds glyphs to pixels, as GTK 3 does; "exact" does not, as GTK 4.
"""
import json
import sys

import cairo
import gi

gi.require_versions({'Pango': '1.0', 'PangoCairo': '1.0'})
from gi.repository import Pango, PangoCairo  # noqa: E402

path, font, style, *texts = sys.argv[1:]
surface = cairo.ImageSurface(cairo.FORMAT_RGB24, 300, 36 * len(texts))
pen = cairo.Context(surface)
pen.set_source_rgb(0.96, 0.96, 0.96)
pen.paint()
pen.set_source_rgb(0.18, 0.18, 0.18)
options = cairo.FontOptions()
options.set_hint_metrics(cairo.HINT_METRICS_OFF if style == 'exact' else cairo.HINT_METRICS_ON)
context = PangoCairo.create_context(pen)
PangoCairo.context_set_font_options(context, options)
context.set_round_glyph_positions(style != 'exact')
wanted = Pango.FontDescription(font)
if context.load_font(wanted).describe().get_family() != wanted.get_family():
    sys.exit(f'{wanted.get_family()} is not installed')
boxes = []
for row, text in enumerate(texts):
    layout = Pango.Layout(context)
    layout.set_font_description(wanted)
    layout.set_text(text, -1)
    pen.move_to(10, 36 * row + 6)
    PangoCairo.show_layout(pen, layout)
    width, height = layout.get_pixel_size()
    boxes.append({'x': 10, 'y': 36 * row + 6, 'width': width, 'height': height})
surface.write_to_png(path)
print(json.dumps(boxes))
