#!/bin/sh
# Installs the system packages that are missing, and says which. "tests" adds the apps that the tests drive, and
# "matrix" only those of the matrix, with Qt 6.
set -eu

RUNNING='xvfb xauth dbus at-spi2-core fonts-dejavu-core tesseract-ocr ffmpeg zenity adwaita-icon-theme librsvg2-common
  python3-gi gir1.2-gtk-3.0 bubblewrap libfaketime git'
# What the galleries of tests/matrix need, with one of the two Qts.
GALLERIES='xdotool python3-gi-cairo gir1.2-gtk-4.0 gir1.2-adw-1 gir1.2-webkit2-4.1 python3-wxgtk4.0 default-jdk
  libatk-wrapper-java libatk-wrapper-java-jni'
QT_5='python3-pyqt5 python3-pyqt5.qtquick qml-module-qtquick2 qml-module-qtquick-controls2 qml-module-qtquick-window2'
QT_6='python3-pyqt6 python3-pyqt6.qtqml python3-pyqt6.qtquick qml6-module-qtquick qml6-module-qtquick-controls
  qml6-module-qtquick-templates qml6-module-qtquick-window qml6-module-qtqml-workerscript'
TESTING='dbus-x11 tesseract-ocr-rus fonts-wqy-microhei openbox imagemagick gtk-3-examples gtk-4-examples python3-tk xterm
  x11-utils x11-apps fonts-noto-core fonts-cantarell fonts-liberation libxml2-utils curl time unzip
  shellcheck zsh fish bsdutils procps'

stop() {
  echo "error: $1" >&2
  exit 1
}

with_homebrew() {
  # The demo uses only what ships with macOS.
  [ "$1" = tests ] || return 0
  missing=
  command -v ffmpeg >/dev/null || missing=ffmpeg
  command -v magick >/dev/null || missing="$missing imagemagick"
  [ -n "$missing" ] || return 0
  command -v brew >/dev/null || stop "install Homebrew (https://brew.sh), or install these yourself: $missing"
  echo "Installing with Homebrew: $missing"
  # shellcheck disable=SC2086
  brew install $missing
}

# Prints those that apt has. Ubuntu, and what is built on it, has browsers only as snaps.
browsers() {
  if ! grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
    echo "$@"
  elif ! command -v chromium >/dev/null; then
    echo 'Some tests need Chromium, which apt does not have here. Run: sudo snap install chromium' >&2
  fi
}

# Nothing is installed unasked with a package manager that this script has never been run against.
by_hand() {
  cd "$(dirname "$0")/.."
  make -s node_modules/.installed
  echo "If anything is missing, run: $(node --import tsx tools/packages.ts)" >&2
  [ -z "$1" ] || echo "The tests also need your system's equivalents of the Debian packages in tools/setup.sh." >&2
}

with_apt() {
  wanted=$RUNNING
  case $1 in
    tests) wanted="$wanted $GALLERIES $QT_5 $TESTING $(browsers chromium firefox-esr)" ;;
    matrix) wanted="$wanted $GALLERIES $QT_6 $(browsers chromium)" ;;
  esac
  missing=
  for package in $wanted; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing with apt:$missing"
  as_root=
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || stop "run this as root: apt-get install$missing"
    as_root=sudo
  fi
  $as_root apt-get update -qq
  # shellcheck disable=SC2086
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

[ -d "$(dirname "$0")/../node_modules" ] || command -v npm >/dev/null ||
  stop 'install Node.js 20.19 or later, with npm, from https://nodejs.org'
if [ "$(uname)" = Darwin ]; then
  with_homebrew "${1-}"
elif [ -f /etc/debian_version ]; then
  with_apt "${1-}"
else
  by_hand "${1-}"
fi
