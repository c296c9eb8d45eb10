name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Check the wheel, and run the tests that need no X display
        if: runner.os != 'Linux'
        run: |
          python scripts/check_wheel.py "$RUNNER_TEMP/wheel"
          python scripts/test.py -n auto -ra --ignore=tests/window

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pipx run --spec "cibuildwheel>=3.2,<4" cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl
          if-no-files-found: error

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A Linux application needs a C library at least as new as the one it was built with.
          # This image has glibc 2.35. The runner's own would shut out Debian 12 and Ubuntu 22.04.
          - os: ubuntu-latest
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - name: Prepare the container
        if: matrix.container
        # The Pythons that the runner has cached need its newer C library, so look elsewhere.
        run: |
          bash .ci/install-packages
          echo AGENT_TOOLSDIRECTORY=/opt/hostedtoolcache >>"$GITHUB_ENV"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python scripts/build_bundle.py
      - name: Win a game in the unpacked application
        if: runner.os == 'Linux'
        run: |
          tar -xf dist/FreeCell-*.tar.xz -C "$RUNNER_TEMP"
          FREECELL_COMMAND="$RUNNER_TEMP/FreeCell/FreeCell" python scripts/test.py \
            tests/window/test_real_window.py::test_a_whole_deal_is_won_by_mouse_drags
      - uses: actions/upload-artifact@v4
        with:
          name: FreeCell-${{ runner.os }}
          path: dist/FreeCell-*
          if-no-files-found: error
