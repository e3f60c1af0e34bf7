name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The oldest Rust that Cargo.toml allows, so that a new lint cannot fail an old commit.
      - run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - run: .ci/run
