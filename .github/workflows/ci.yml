name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  # `.ci/run` only lints the plugin.
  bevy:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends mesa-vulkan-drivers libvulkan1
      - run: bevy/run test

  # wasm, ARM under qemu, Windows under Wine, and the browser.
  platforms:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: rustup target add wasm32-unknown-unknown aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
      - name: Install the emulators and linkers
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32 \
            qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross mesa-vulkan-drivers vulkan-tools
      - name: Install wasm-bindgen and actionlint
        run: |
          cargo install --locked "wasm-bindgen-cli@$(cargo pkgid --manifest-path examples/web/Cargo.toml wasm-bindgen | sed 's/.*@//')"
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: tests/platforms
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: differences
          path: |
            target/platforms/*.txt
            target/platforms/stills
            target/platforms/browser

  # Each real system plays the frozen games and uses the command. `agreement` compares what they print.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: tests/platforms native
      - uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.os }}
          path: target/platforms/native-*.txt
          if-no-files-found: error
      - name: Run the tests that need no GPU and no other program
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked --lib --test vectors

  agreement:
    needs: native
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: results-*
      - run: diff -ru results-ubuntu-latest results-windows-latest
      - run: diff -ru results-ubuntu-latest results-macos-latest
        if: ${{ !cancelled() }}
