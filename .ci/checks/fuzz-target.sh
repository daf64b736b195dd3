#!/usr/bin/env bash
# The fuzz target is outside the workspace, so nothing else would notice it rot.
set -euo pipefail
source .ci/common.sh
need c++ g++
manifest=crates/hologres-sql/fuzz/Cargo.toml

cargo fmt --check --manifest-path "$manifest"
cargo clippy --quiet --target-dir target --manifest-path "$manifest" -- -D warnings
