#!/usr/bin/env bash
# Lints and type-checks the site's scripts, then tests a published copy of the site in Chromium.
set -euo pipefail
source .ci/common.sh
need npm nodejs npm
need "${CHROMIUM:-chromium}" chromium fonts-liberation fonts-noto-cjk
make_scratch

npm ci --prefix .ci/browser --no-audit --no-fund --silent

tools=.ci/browser/node_modules/.bin
"$tools/eslint" --config .ci/browser/eslint.config.js xtask/assets .ci/browser/*.js
"$tools/tsc" --project .ci/browser

CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export SITE=$scratch CHROMIUM BASE_URL=https://docs.example/some/folder/ REPOSITORY=https://code.example/hologres-with
cargo xtask site --out "$SITE" --base-url "$BASE_URL" --repository "$REPOSITORY"
node --test --test-concurrency=2 --test-reporter=spec .ci/browser/*.test.js
