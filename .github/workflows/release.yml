# A tag such as v1.2.0 makes a draft release. Started by hand, it only leaves the archives as artifacts.
name: Release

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
  archive:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # An archive needs a C library as new as its builder's, so Linux builds in Ubuntu 22.04.
          - system: ubuntu-latest
            container: buildpack-deps:jammy
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      AWS_LC_SYS_PREBUILT_NASM: "1"
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
      - name: Build, pack and smoke-test
        run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum pegboard-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes pegboard-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
