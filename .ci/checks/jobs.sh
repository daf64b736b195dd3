#!/usr/bin/env bash
# The command on the labelled jobs and projects and on valid corpora, and Flink's parser on what it migrates.
set -euo pipefail
source .ci/common.sh
need_shared
make_scratch
command=$(built hologres-with)

python3 "$shared/score.py" check "$command"
python3 "$shared/score.py" migrate "$command"

python3 "$shared/cases/score.py" "$command" "$shared"/cases/*/

python3 "$shared/bench/corpus.py" "$scratch/whole"
python3 "$shared/bench/corpus.py" "$scratch/split" 2000 1 split
for corpus in whole split; do "$command" check --deny-warnings "$scratch/$corpus"; done

mkdir "$scratch/before"
cp "$shared"/jobs/*.sql crates/hologres-cli/tests/cli/jobs/*.sql "$scratch/before"
chmod -R u+w "$scratch/before"
cp -r "$scratch/before" "$scratch/after"
"$command" migrate --from 8 --write "$scratch/after" >/dev/null || [ $? = 1 ]
rejected() { (cd "$scratch/$1" && flink_parse ./*.sql) | jq --raw-output 'select(.error).file'; }
rejected before >"$scratch/rejected"
rejected after | diff - "$scratch/rejected"
echo "Flink rejects the same $(wc -l <"$scratch/rejected") jobs before and after migration"
