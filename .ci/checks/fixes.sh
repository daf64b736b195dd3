#!/usr/bin/env bash
# Flink's own parser rejects mistyped jobs, and accepts each of them after `check --fix`.
set -euo pipefail
source .ci/common.sh
need_shared
make_scratch
command=$(built hologres-with)

MISTYPED=$scratch cargo test --quiet --workspace --test sql -- --ignored write_mistyped_jobs
rejected() { flink_parse "$scratch"/*.sql | jq --raw-output 'select(.error).file' | sort -u | wc -l; }
before=$(rejected)
"$command" check --fix "$scratch" >/dev/null
"$command" check --diff "$scratch"
after=$(rejected)
echo "Flink rejects $before mistyped jobs before the fixes, and $after after them"
[ "$before" -gt 250 ] && [ "$after" = 0 ]
