name: CI

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7 # zizmor: ignore[unpinned-uses] GitHub's own action, by its major tag
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7 # zizmor: ignore[unpinned-uses] GitHub's own action, by its major tag
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  sessionlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7 # zizmor: ignore[unpinned-uses] GitHub's own action, by its major tag
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] The checkout above is the version under test
        with:
          fail-on: warning
