name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container, not the runner, sets the oldest glibc that the bundle runs on.
          - { os: ubuntu-latest, container: "debian:12" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - name: Install Python, Qt's libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends binutils ca-certificates libcups2 \
            libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libpython3.11 \
            libwayland-client0 libwayland-cursor0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 \
            libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 \
            libxkbcommon-x11-0 python-is-python3 python3-venv xauth xvfb
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Build
        run: python packaging/build.py

      - name: Self-test the archive and the .deb
        if: runner.os == 'Linux'
        run: |
          xvfb-run -a python packaging/smoke.py dist/*.tar.xz
          apt-get install -y -qq ./dist/*.deb
          xvfb-run -a tunisgui self-test
      - name: Self-test the bundle
        if: runner.os != 'Linux'
        run: python packaging/smoke.py
      - name: Install, self-test and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\tunisgui"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          & "$folder\tunisgui.com" self-test
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path "$folder\tunisgui.exe") { throw "The program was not removed." }

      - uses: actions/upload-artifact@v5
        with:
          name: tunisgui-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.zip
            dist/*-setup.exe
          if-no-files-found: error
