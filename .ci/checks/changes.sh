#!/usr/bin/env bash
# The updates and deletes that the checker claims for generated queries, against Flink's planner.
set -euo pipefail
source .ci/common.sh
need_shared
need javac openjdk-17-jdk-headless
need unzip unzip

FLINK_ORACLE=$shared/flink-oracle/run.sh \
  cargo test --quiet --workspace --test changes -- --ignored --nocapture
