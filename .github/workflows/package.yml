name: Package

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [bin/package, deploy/program/**, requirements-package.txt, .github/workflows/package.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs the glibc that built it or a newer one, so that runner is an old one.
        system: [ubuntu-22.04, windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python bin/package --archive
      - name: Test the program
        if: runner.os == 'Linux'
        run: bin/test --package
      - name: Try the program
        if: runner.os != 'Linux'
        shell: bash
        env:
          BLOODINK_DATA: ${{ runner.temp }}/data
        run: |
          dist/bloodink/bloodink --version
          dist/bloodink/bloodink demo
          dist/bloodink/bloodink backup "$RUNNER_TEMP/backup.db"
          dist/bloodink/bloodink --decode-picture 64 64 crop < static/art/home/192.png > /dev/null
      - uses: actions/upload-artifact@v4
        with:
          name: bloodink-${{ runner.os }}-${{ runner.arch }}
          path: dist/bloodink-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft a release, for a person to try and then publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes bloodink-*
