name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  boards:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          path: boards
          strict: true
  tests:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: bash .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - if: runner.os != 'Linux'
        run: python -m pip install -e ".[test]"
      - if: runner.os != 'Linux'
        run: python -m pytest
