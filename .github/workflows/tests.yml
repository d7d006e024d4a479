name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Start as a student does
        run: uv run labkit start --no-launch
      - name: Run and grade every solved lab
        run: uv run python -m tests.support.solved_labs
      - name: Lint
        if: ${{ !cancelled() && runner.os == 'Linux' && matrix.python == '3.11' }}
        run: make check
      - name: Test
        if: ${{ !cancelled() }}
        env:
          PYTHONUTF8: "1" # for the tests' own files. The steps above use the system's code page.
        run: uv run --extra dev pytest -n logical --maxprocesses 4 --dist loadfile
      - name: Build the site, and work the labs in it
        if: ${{ !cancelled() && runner.os == 'Linux' && matrix.python == '3.11' }}
        run: uv run --extra dev pytest -m slow tests/grading/site tests/labkit/sandbox/browser
