# shellcheck shell=bash
# Installs what the browser tests need, and tells them where the site will be. Source it after common.sh.

need npm nodejs npm
need "${CHROMIUM:-chromium}" chromium fonts-liberation fonts-noto-cjk
make_scratch
npm ci --prefix .ci/browser --no-audit --no-fund --silent

CHROMIUM=${CHROMIUM:-$(command -v chromium)}
export SITE=${scratch:?} CHROMIUM
export BASE_URL=https://docs.example/some/folder/ REPOSITORY=https://code.example/hologres-with
