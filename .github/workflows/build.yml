name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install what the sandbox and the tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap age strace p7zip-full xvfb libxss1 libasound2t64 libgtk-3-0t64
          # Both Chromium's sandbox and bubblewrap need user namespaces.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install what the sandbox and the tests need
        if: runner.os == 'macOS'
        run: brew install age
      - name: Install what the tests need
        if: runner.os == 'Windows'
        run: choco install age.portable
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
        if: runner.os != 'Windows'
      - name: Run the tests that need no sandbox, and the demo
        if: runner.os == 'Windows'
        shell: bash
        run: |
          npm test -- main/custody main/study/statistics main/traps/import
          node dist/cli.js demo
      - run: npm run test:install
        if: runner.os != 'Windows'
      - run: npm run package
        if: ${{ !cancelled() }}
        env:
          # These builds are not signed.
          CSC_IDENTITY_AUTO_DISCOVERY: false
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: trapseal-${{ matrix.os }}
          path: release/trapseal-*
