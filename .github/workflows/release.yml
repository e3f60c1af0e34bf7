name: Release

# A tag such as v0.1.0 makes a draft release. A run started by hand only keeps the archives.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built against the container's old glibc, it runs in more places.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, container: "buildpack-deps:jammy" }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, os: windows-2025, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - name: Install rustup in the container
        if: matrix.container
        run: |
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
      - run: cargo +stable install --locked --profile dist --path . --target "$TARGET" --root built
      - name: Referee a fight with it
        run: built/bin/affray fight examples/orcs.toml --brief
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: built/bin/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - uses: actions/download-artifact@v8
        with:
          path: built
      - run: .github/pack built dist
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: dist
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ ! -f "dist/affray-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu.tar.gz" ]; then
            echo "::error::$GITHUB_REF_NAME is not the version in Cargo.toml"
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
