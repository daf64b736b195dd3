name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# The tests pin rustc's wording, so they run on the `rust-version` of Cargo.toml.
jobs:
  checks:
    runs-on: ubuntu-latest
    # The browser checks need Debian's Chromium; Ubuntu has it only as a snap.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
        with:
          # Some checks compare with an earlier release.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  other-systems:
    strategy:
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - run: cargo test --workspace
