#!/usr/bin/env bash
# Migrated programs still run, and print the SQL that migrating their old output gives.
set -euo pipefail
source .ci/common.sh
need javac openjdk-17-jdk-headless
need python3 python3 python3-venv
make_scratch
command=$(built hologres-with)

python3 -m venv "$scratch/tools"
"$scratch/tools/bin/pip" install --quiet ruff mypy
"$scratch/tools/bin/ruff" check --quiet --no-cache .ci/checks/hosts
"$scratch/tools/bin/mypy" --strict --cache-dir "$scratch/cache" .ci/checks/hosts
javac -Xlint:all -Werror -d "$scratch/classes" .ci/checks/hosts/Jobs.java

# Where an option goes in its list is free, so compare each statement as a sorted set of parts.
parts() {
  tr -d ' \n' <"$1" | tr ';' '\n' | awk -F '[(),]' '{ for (i = 1; i <= NF; i++) print NR, $i }' | sort
}

# migrates_alike RUNNER PROGRAM
migrates_alike() {
  local program=$scratch/$2 expected=$scratch/expected.sql printed=$scratch/printed.sql
  cp ".ci/checks/hosts/$2" "$program"
  "$1" "$program" >"$expected"
  grep --quiet mutatetype "$expected"
  "$command" migrate --from 8 --write "$expected" >/dev/null
  "$command" migrate --from 8 --write "$program" >/dev/null
  "$1" "$program" >"$printed"
  diff <(parts "$expected") <(parts "$printed")
  "$command" check --deny-warnings "$program" "$printed"
}
migrates_alike java Jobs.java
migrates_alike python3 jobs.py

# Much code with SQL in it and no Hologres gives no finding.
library=$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')
"$command" check --deny-warnings "$library"
