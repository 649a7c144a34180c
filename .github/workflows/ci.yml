name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Tests (${{ matrix.os }}, Node ${{ matrix.node }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [24]
        include:
          - { os: ubuntu-latest, node: 20 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: '${{ matrix.node }}', cache: npm }
      - run: npm test
      - if: ${{ !cancelled() }}
        run: npm run check:installed

  desktop:
    name: Electron and its package (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      DISPLAY_RUNNER: ${{ matrix.os == 'ubuntu-latest' && 'xvfb-run --auto-servernum' || '' }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm run build
      - run: npx install-electron
      - name: Let Chromium's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: $DISPLAY_RUNNER npx playwright test --project electron
      - id: package
        if: ${{ !cancelled() }}
        run: npm run package
        env:
          # A pull request's build is signed too, ad hoc and with no secret.
          CSC_FOR_PULL_REQUEST: true
      - if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        run: $DISPLAY_RUNNER npm run check:package
      - if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: kiln-${{ runner.os }}
          path: release/kiln-*.*
          if-no-files-found: error
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ runner.os }}
          path: test-results
