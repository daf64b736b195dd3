#!/usr/bin/env bash
# Builds the checker for wasm, and tests its page in Chromium beside the command.
set -euo pipefail
source .ci/common.sh
need jq jq
source .ci/browser/set-up.sh

COMMAND=$(built hologres-with)
export COMMAND JOBS=$shared/jobs
xtask=$(built xtask)

# Where rustup cannot add the target, conda-forge has a toolchain with it.
target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ] && ! rustup target add $target; then
  toolchain=$PWD/target/wasm-toolchain
  [ -d "$toolchain" ] ||
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
      rust=1.96.0 rust-std-$target=1.96.0
  PATH=$toolchain/bin:$PATH
fi

"$xtask" site --out "$SITE" --base-url "$BASE_URL" --with-checker
node --test --test-reporter=spec .ci/browser/checker.test.js
need_shared
