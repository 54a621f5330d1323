name: CI

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - run: .ci/lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - run: uv run --locked pytest
      - name: Test on a virtual LAN, which needs root
        if: runner.os == 'Linux'
        run: sudo .venv/bin/pytest -p no:cacheprovider tests/lan

  bundle:
    if: github.ref_type == 'tag'
    needs: [lint, test]
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux bundle needs a C library as new as the builder's, so an old one builds it.
          - { os: ubuntu-22.04, program: RoboRally/RoboRally }
          - { os: windows-latest, program: RoboRally/RoboRally.exe }
          - { os: macos-latest, program: RoboRally.app/Contents/MacOS/RoboRally }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - run: uv run --locked --group bundle .ci/bundle.py
      - name: Verify a stored game with the bundle
        shell: bash
        run: dist/${{ matrix.program }} replay assets/reference-game.jsonl --verify
      - uses: actions/upload-artifact@v4
        with:
          name: RoboRally-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
