name: CI

on:
  push:
    branches: [main]
    tags: ['v[0-9]+.[0-9]+.[0-9]+*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: '3.12'
      - name: Unit tests
        run: |
          go list ./... | grep -v '^dsh-tool-search/test/' | xargs go test
          node --test test/bridge/*.test.js

      - if: runner.os != 'Windows'
        name: Tests on the real host
        run: make test-host
      # Windows has no make, and test/host needs shell scripts and signals.
      - if: runner.os == 'Windows'
        name: Main scenarios on the real host
        run: |
          python -m pip install --no-deps --only-binary=:all: --target .work/host -r test/tools/host.txt
          cp test/tools/package.json test/tools/package-lock.json .work/
          (cd .work && npm ci --ignore-scripts --no-audit --no-fund)
          go test -count=1 ./test/windows
        env:
          DSH_BIN: ${{ github.workspace }}\.work\host\deepseek_harness_runtime\runtime\deepseek-harness-sdk-runtime-win-x64.exe
      - if: runner.os == 'Linux'
        name: Linters and the page's tests
        run: make lint test-page
        env:
          # Ubuntu lets Chrome start its sandbox, but not the Chromium that is also on the path.
          CHROMIUM: google-chrome

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - name: Check that the tag names the package's version
        run: |
          version=$(jq --raw-output .version package.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag is $GITHUB_REF_NAME, but package.json has version $version." >&2
            exit 1
          fi
      - name: Build the tarball and its checksum
        run: |
          make package
          cd dist
          tarball="dsh-tool-search-${GITHUB_REF_NAME#v}.tgz"
          sha256sum "$tarball" > "$tarball.sha256"
      - name: Attach them to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # A tag that was made on GitHub's release page has its release already.
          if gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi
