name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHON_VERSION: "3.13"

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      # Tests compare the bytes of their files, so Windows must not change line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - if: runner.os == 'Linux'
        run: sudo sh scripts/system-packages.sh test
      - run: python -m pip install -e ".[test]"
      - run: python scripts/compile_kernels.py
      - run: python -m pytest -q -n auto --dist worksteal

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a C library no older than the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - if: runner.os == 'Linux'
        run: sudo sh scripts/system-packages.sh test
      - run: python -m pip install -e ".[bundle]"
      - run: pyinstaller --noconfirm resources/boostviz.spec
      - run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python scripts/try_bundle.py
      # An upload loses executable bits and links, so each bundle goes in an archive that keeps them.
      - if: runner.os == 'Linux'
        run: tar -czf boostviz-linux.tar.gz -C dist boostviz
      - if: runner.os == 'Windows'
        run: python -m zipfile -c boostviz-windows.zip dist/boostviz
      - if: runner.os == 'macOS'
        run: ditto -c -k --sequesterRsrc --keepParent dist/boostviz.app boostviz-macos.zip
      - uses: actions/upload-artifact@v4
        with:
          name: boostviz-${{ runner.os }}
          path: boostviz-*
          compression-level: 0
          if-no-files-found: error
