#!/bin/sh
# Starts a program of another Debian release with that release's libraries and data: explore-from-tree.sh TREE PROGRAM…
usr=$1/usr
lib=$usr/lib/$(uname -m)-linux-gnu
program=$(PATH=$usr/bin:$usr/games command -v "$2")
shift 2
export XDG_DATA_DIRS="$usr/share" GSETTINGS_SCHEMA_DIR="$usr/share/glib-2.0/schemas" GIO_MODULE_DIR="$lib/gio/modules"
export QT_PLUGIN_PATH="$lib/qt6/plugins" QML_IMPORT_PATH="$lib/qt6/qml" GI_TYPELIB_PATH="$lib/girepository-1.0"
export GTK_EXE_PREFIX="$usr" GDK_PIXBUF_MODULE_FILE="$HOME/loaders.cache"
sed "s|^\"/usr/|\"$usr/|" "$lib"/gdk-pixbuf-2.0/*/loaders.cache >"$GDK_PIXBUF_MODULE_FILE"
exec "$lib"/ld-linux-*.so.? --argv0 "${program##*/}" --library-path "$lib:$lib/pulseaudio:$lib/libproxy" "$program" "$@"
