name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # An installer holds the native modules of the machine that built it, so each has a machine of its own.
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: npm run check
      - name: Download Electron, so that its smoke test runs
        run: npx install-electron
      - name: Test, on a virtual display
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npm test
      - name: Test
        if: runner.os != 'Linux'
        run: npm test
      - name: Build the installer
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v6
        with:
          name: installer-${{ matrix.os }}
          path: |
            release/*.AppImage
            release/*.dmg
            release/*.exe
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: screenshots-${{ matrix.os }}
          path: test-results
