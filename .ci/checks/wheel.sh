#!/usr/bin/env bash
# The wheel installs and runs where there is no Rust, and pre-commit installs and runs the hook.
set -euo pipefail
source .ci/common.sh
need pre-commit pre-commit python3-venv
make_scratch

# The dev profile packs the same files, and reuses the dependencies that the tests compiled.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target} CARGO_INCREMENTAL=0
export MATURIN_PEP517_ARGS='--profile dev' MATURIN_NO_INSTALL_RUST=1
export PRE_COMMIT_HOME=$scratch/pre-commit

copy_checkout "$scratch/repository"
python3 -m venv "$scratch/venv"
"$scratch/venv/bin/pip" wheel --quiet --wheel-dir "$scratch/wheels" "$scratch/repository"
wheel=$(echo "$scratch"/wheels/hologres_with-*.whl)

pre_commit=$(command -v pre-commit)
mkdir "$scratch/bin"
ln -s /usr/bin/* "$scratch/bin"
rm -f "$scratch"/bin/{cargo,rustc,rustup}
without_rust() { PATH=$scratch/bin "$@"; }

# reports RULE STATUS COMMAND...: the command must name the rule, and end with that status.
reports() {
  local status=0
  "${@:3}" >"$scratch/output" 2>&1 || status=$?
  [ "$status" = "$2" ] && grep -F "[$1]" "$scratch/output" && return
  cat "$scratch/output"
  return 1
}

git init --quiet "$scratch/jobs"
cd "$scratch/jobs"
cat >job.sql <<'SQL'
CREATE TEMPORARY TABLE orders (id BIGINT) WITH (
  'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',
  'tablename' = 'orders', 'username' = '${secret_values.id}', 'password' = 'in-plain-text'
);
SQL
typo=$(sed "s/'password'/'pasword'/" job.sql)
printf 'class Job { String sql = """\n%s"""; }\n' "$typo" >Job.java
printf 'val sql = """%s"""\n' "$typo" | tee Job.kt >Job.scala
printf 'sql = """%s"""\n' "$typo" >job.py
printf '%s\n' '```sql' "$typo" '```' >job.md
git add .

echo '-- the wheel'
without_rust "$scratch/venv/bin/pip" install --quiet --no-index "$wheel"
reports literal-password 0 without_rust "$scratch/venv/bin/hologres-with" check job.sql

echo '-- the hook, built from the repository'
cat >.pre-commit-config.yaml <<YAML
repos:
  - repo: $scratch/repository
    rev: $(git -C "$scratch/repository" rev-parse HEAD)
    hooks:
      - id: hologres-with
YAML
reports literal-password 0 pre-commit run --files job.sql
for host in Job.java Job.kt Job.scala job.py job.md; do
  reports unknown-key 1 pre-commit run --files "$host"
done

echo '-- the hook, with the command from the wheel'
echo '        language: system' >>.pre-commit-config.yaml
rm -r "$PRE_COMMIT_HOME"
ln -s "$scratch/venv/bin/hologres-with" "$scratch/bin"
reports literal-password 0 without_rust "$pre_commit" run --files job.sql
