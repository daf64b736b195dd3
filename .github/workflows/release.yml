name: Release

# A run by hand builds the same files, and leaves them on the run's page.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # Windows machines need not have the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: "2014"
          args: --release --out wheels
      - name: Install the wheel, and run it
        run: |
          pip install --no-index --find-links wheels hologres-with
          hologres-with explain sink.write-mode
      - name: Compare the version with the tag
        if: github.ref_type == 'tag'
        run: hologres-with --version | grep --fixed-strings --word-regexp "${GITHUB_REF_NAME#v}"
      - name: Pack the same executable as a plain archive
        run: |
          name=hologres-with-$TARGET
          mkdir dist unpacked "$name"
          cp wheels/*.whl dist
          unzip -q wheels/*.whl -d unpacked
          cp unpacked/*.data/scripts/* LICENSE-* "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci && npm run package
        working-directory: crates/hologres-vscode
      - uses: actions/upload-artifact@v6
        with:
          name: extension
          path: crates/hologres-vscode/hologres-with.vsix

  publish:
    if: github.ref_type == 'tag'
    needs: [command, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum -- hologres* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes hologres* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
