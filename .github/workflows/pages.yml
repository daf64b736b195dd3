name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95 && rustup target add wasm32-unknown-unknown
      - id: pages
        uses: actions/configure-pages@v6
      - run: cargo xtask generate --check
      - run: >
          cargo xtask site --out "$RUNNER_TEMP/site" --with-checker
          --base-url "$BASE_URL" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
