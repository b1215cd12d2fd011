# Tests on Linux, macOS and Windows, and builds each system's binaries.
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
        # The older Ubuntu gives a binary that also runs on Gradescope's default image.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup default 1.95.0

      # Without CI, a test that needs what this system lacks, such as Landlock, prints SKIPPED.
      - name: Test
        run: env -u CI cargo test --workspace --locked --no-fail-fast

      - name: Build
        if: ${{ !cancelled() }}
        run: |
          for crate in grader project3-cli assignment9-cli; do
            cargo install --locked --no-track --root dist --path "crates/$crate"
          done
          # An artifact loses the permission to run, and an archive keeps it.
          tar -czf "tictactoe-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist/bin .
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: tictactoe-${{ runner.os }}-${{ runner.arch }}
          path: tictactoe-*.tar.gz
          if-no-files-found: error
