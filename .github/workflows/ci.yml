name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The scripts install Debian's Chromium, and run Ray in a network namespace of its own.
      image: python:3.11-bookworm
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN --shm-size 2g
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # one check installs from this repository by its git URL
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  compiled-wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install 'cibuildwheel>=3,<4'
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  source-and-pure-wheel:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install build
      - run: python -m build
        env:
          READABILITY_LOADERS_COMPILE: "0"
      - uses: actions/upload-artifact@v4
        with:
          name: source-and-pure-wheel
          path: dist/
          if-no-files-found: error
