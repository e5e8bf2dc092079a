name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: Lint, types, and the lowest versions
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  test-and-build:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        # The app runs on no Linux older than the one that built it.
        os: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.14"]
        include:
          - { os: ubuntu-latest, python: "3.15" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: .ci/install-libraries
      - run: uv run --locked pytest --numprocesses auto
      - if: matrix.python == '3.14'
        run: uv run --locked --group standalone .ci/standalone/build.py
      - if: matrix.python == '3.14'
        uses: actions/upload-artifact@v4
        with:
          name: credjournal-${{ runner.os }}
          path: dist/credjournal-*
          if-no-files-found: error
