name: Site

# Publishes the static site once CI has passed on main. In the repository's settings, Pages must have GitHub Actions as
# its source.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: site

jobs:
  build:
    # A pull request may come from a fork's branch called main.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push')
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
          persist-credentials: false
      - run: |
          rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.95
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends clang llvm
      - run: |
          scripts/build-site target/pages
          cp LICENSE-* target/pages
          .github/notices affray-site >target/pages/LICENSE-THIRD-PARTY
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/pages

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
