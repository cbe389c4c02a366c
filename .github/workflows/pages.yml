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
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/cache@v4
        with:
          path: ~/.cache/sulcus
          key: toolchain-${{ hashFiles('scripts/toolchain/**') }}
      - run: npm run build
      - name: Fetch the samples, with their credit (ODC-By 1.0)
        run: |
          node dist/js/sulcus.js fetch eegmmidb --subjects 14-18 --runs 3,4 --out build/eegmmidb
          node dist/js/sulcus.js fetch eegmmidb --subjects 15 --runs 1,2 --out build/eegmmidb
      - run: node dist/js/sulcus.js site build/pages --data build/eegmmidb
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/pages
      - id: deployment
        uses: actions/deploy-pages@v4
