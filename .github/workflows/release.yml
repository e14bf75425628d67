# Pushing a tag such as v0.3.0 builds and tests a binary for each system, and drafts a release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x86_64, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, name: macos-arm64, target: aarch64-apple-darwin }
          - { os: windows-latest, name: windows-x86_64, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BINARY: target/${{ matrix.target }}/dist/sgfkit${{ matrix.suffix }}
      PACKAGE: sgfkit-${{ matrix.name }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }} && rustup default 1.95
      - name: Test the library
        run: cargo test --locked --lib --test library --test laws
      # These tests use signals, named pipes and GNU's tools.
      - name: Test the commands
        if: runner.os == 'Linux'
        run: cargo test --locked --bins --test cli
      - run: cargo build --locked --profile dist --target ${{ matrix.target }}
      - name: Try the binary
        run: |
          "$BINARY" score --check fixtures/games fixtures/archives/scoring.zip
          "$BINARY" convert fixtures/games fixtures/formats -o converted
          "$BINARY" edit --in-place --set EV=Trial converted
          "$BINARY" convert --to png converted -o pictures
          diff <("$BINARY" summarize --games --fields id,result fixtures/games fixtures/formats | sort) \
            <("$BINARY" summarize --games --fields id,result --event Trial converted | sort)
      - name: Try a wildcard
        if: runner.os == 'Windows'
        shell: cmd
        run: target\${{ matrix.target }}\dist\sgfkit.exe validate fixtures\games\*.sgf
      - name: Pack it
        run: |
          mkdir "$PACKAGE"
          cp -r "$BINARY" README.md CHANGELOG.md docs "$PACKAGE"
          # The binary holds the code of the crates and a font, whose licences ask that their notices go with it.
          cargo vendor --locked --quiet crates
          mkdir "$PACKAGE/licences"
          (cd crates && find . -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | tar -cf - -T -) |
            tar -xf - -C "$PACKAGE/licences"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.PACKAGE }}
          path: ${{ env.PACKAGE }}.*

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          sha256sum sgfkit-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes sgfkit-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
