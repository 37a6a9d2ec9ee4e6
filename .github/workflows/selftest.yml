name: Self-test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  selftest:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: make packages build
      - name: Add ffmpeg, for the rows that record
        if: runner.os == 'macOS'
        run: command -v ffmpeg || brew install ffmpeg
      - run: scripts/seer selftest --typing --save .seer/selftest
      - if: runner.os == 'macOS' && !cancelled()
        run: make demo
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: selftest-${{ matrix.os }}
          path: |
            .seer/selftest
            .seer/demo
          include-hidden-files: true

  test:
    runs-on: ubuntu-latest
    # The demo's baselines are from Debian 12. Node 20 is the oldest that Seer supports.
    # --init reaps the processes that tests kill.
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: seer
          path: .seer
          include-hidden-files: true

  current-toolkits:
    strategy:
      fail-fast: false
      matrix:
        include:
          - image: debian:stable
            install: apt-get update && apt-get install -y --no-install-recommends git make nodejs npm procps
          - image: fedora:latest
            install: >-
              dnf install -y git make nodejs npm procps-ng xorg-x11-server-Xvfb xorg-x11-xauth dbus-daemon dbus-tools
              at-spi2-core dejavu-sans-fonts tesseract ffmpeg-free zenity adwaita-icon-theme xdotool python3-gobject
              gtk3 gtk4 libadwaita webkit2gtk4.1 python3-pyqt6 qt6-qtdeclarative python3-wxpython4 chromium
              java-latest-openjdk-devel java-atk-wrapper
    runs-on: ubuntu-latest
    container:
      image: ${{ matrix.image }}
      options: --init
    timeout-minutes: 30
    steps:
      - run: ${{ matrix.install }}
      - uses: actions/checkout@v7
      - run: make build
      - run: .ci/current-toolkits
