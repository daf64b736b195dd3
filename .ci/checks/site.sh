#!/usr/bin/env bash
# Lints and type-checks the site's scripts, then tests a published copy of the site in Chromium.
set -euo pipefail
source .ci/common.sh
source .ci/browser/set-up.sh

tools=.ci/browser/node_modules/.bin
"$tools/eslint" --config .ci/browser/eslint.config.js xtask/assets .ci/browser/*.js
"$tools/tsc" --project .ci/browser

cargo xtask site --out "$SITE" --base-url "$BASE_URL" --repository "$REPOSITORY"
node --test --test-concurrency=2 --test-reporter=spec .ci/browser/{pages,reading,search}.test.js
