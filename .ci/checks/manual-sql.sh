#!/usr/bin/env bash
# The SQL in the project's own pages has only the mistakes that a comment above its block allows.
set -euo pipefail
source .ci/common.sh

"$(built hologres-with)" check --deny-warnings README.md CHANGELOG.md docs-src/manual docs-src/*/start.md
