#!/usr/bin/env bash
# Outside the checkout, the library works from git and from its packages, and the command installs.
set -euo pipefail
source .ci/common.sh
make_scratch

# The dependencies that the tests compiled are used again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target} CARGO_INCREMENTAL=0

copy_checkout "$scratch/repository"
cd "$scratch/repository"
url=file://$PWD

cargo package --quiet --workspace --exclude xtask --no-verify --target-dir "$scratch/target"
mkdir "$scratch/packages"
for package in "$scratch"/target/package/*.crate; do tar -xzf "$package" -C "$scratch/packages"; done

cargo new --quiet --vcs none "$scratch/user"
cd "$scratch/user"
cat >src/main.rs <<'RUST'
fn main() {
    let password = String::from("it's");
    let with = renamed::hologres_with!(sink {
        endpoint = "holo.example.com:80", dbname = "shop", tablename = "orders",
        username = "id", password = {password}, sink.write-mode = COPY_STREAM,
    });
    println!("CREATE TABLE orders (id BIGINT) {};", with.to_sql());
    print!("{}", renamed::include_flink_sql!("insert.sql"));
}
RUST
echo 'INSERT INTO orders VALUES (1);' >insert.sql

must_fail_with() {
  if cargo check --quiet 2>errors.txt; then return 1; fi
  grep -F "$1" errors.txt
}

echo '-- from git'
cargo add --quiet hologres-with --git "$url" --rename renamed --features sql
cargo run --quiet >job.sql
echo "INSERT INTO t /*+ OPTIONS('sink.insert.batch-size' = 'many') */ VALUES (1);" >>insert.sql
must_fail_with 'at: insert.sql:2:54'
sed -i 2d insert.sql
sed -i 's/write-mode/write-mod/' src/main.rs
must_fail_with 'help: did you mean'
sed -i 's/write-mod/write-mode/' src/main.rs

echo '-- from the packages'
sed -i 's/^renamed = .*/renamed = { package = "hologres-with", version = "0", features = ["serde", "sql"] }/' Cargo.toml
mkdir "$scratch/.cargo"
for package in "$scratch"/packages/*; do
  name=${package##*/}
  echo "patch.crates-io.${name%-*}.path = \"$package\""
done >"$scratch/.cargo/config.toml"
cargo run --quiet | diff - job.sql
cargo check --quiet --manifest-path "$scratch"/packages/hologres-cli-*/Cargo.toml
rm -r "$scratch/.cargo"

echo '-- the command'
# In a used folder, this would take our crates as they were built last, without a look at the source.
CARGO_TARGET_DIR=$scratch/target \
  cargo install --quiet --locked --debug --git "$url" --root "$scratch/installed" hologres-cli
"$scratch/installed/bin/hologres-with" check --format json job.sql |
  jq --exit-status 'map(.rule) == ["literal-password"]'

need_shared
flink_parse job.sql | jq --exit-status --slurp \
  '.[0].options | map({(.[0]): .[1]}) | add | .password == "it'\''s" and .["sink.write-mode"] == "COPY_STREAM"'
