# Tests on Linux, macOS and Windows, and builds each system's archive for students.
# It passes actionlint, but has never been run.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "21"
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup default 1.95.0

      # Without CI, a test that needs what this system lacks, such as Landlock, prints SKIPPED.
      - name: Test
        run: env -u CI cargo test --workspace --locked --no-fail-fast

      - name: Build the archive
        if: ${{ !cancelled() }}
        run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          path: target/dist/*.zip
          # It is a zip already.
          archive: false
          if-no-files-found: error
