#!/usr/bin/env bash
# What users of the last release have still works: their docs-src, their catalog, and programs
# that follow its documents. The release is read from git, so this needs the history.
set -euo pipefail
source .ci/common.sh
make_scratch

release=a5cadc6
checkout=$PWD

if ! git cat-file -e "$release^{commit}"; then
  echo "commit $release is missing; run git fetch --unshallow" >&2
  exit 1
fi
old=$scratch/old
mkdir "$old"
git archive "$release" README.md catalog docs-src crates/hologres-with | tar -x -m -C "$old"

copy=$scratch/copy
copy_checkout "$copy"
xtask() { cargo run --quiet --package xtask -- --root "$copy" "$@"; }
library_builds() {
  CARGO_TARGET_DIR=$scratch/target cargo check --quiet --manifest-path "$copy/Cargo.toml" --package hologres-with
}
keys() { jq --raw-output '.options[].key, .legacy[].key, .rules[].name' "$1" | sort; }

echo '-- its catalog'
rm -r "$copy"/{docs-src,catalog,generated/rust/src,generated/site}
cp -r "$old"/{docs-src,catalog} "$copy"
xtask codegen
xtask site
library_builds
grep -qF 'id="sink.write-mode"' "$copy/generated/site/zh-CN/index.html"
xtask diff "$old/catalog/hologres.json" "$checkout/catalog/hologres.json" | grep -F 'Version bump'

echo '-- its docs-src'
rm -r "$copy"/{catalog,generated/rust/src,generated/site}
xtask generate
library_builds
grep -qF 'id="sink.write-mode"' "$copy/generated/site/zh-CN/index.html"
diff <(keys "$old/catalog/hologres.json") <(keys "$copy/catalog/hologres.json")
xtask diff "$old/catalog/hologres.json" | tee "$scratch/diff.md"
if grep -F '### Breaking' "$scratch/diff.md"; then exit 1; fi

echo '-- its Rust examples'
user=$scratch/user
cargo new --quiet --lib --vcs none "$user"
cp Cargo.lock "$user"
cp -r "$old/crates/hologres-with/examples" "$user"
sed -nE 's,^//[/!] ?,,p' "$old"/crates/hologres-with/src/{lib,macros}.rs >"$old/rustdoc.md"
mapfile -t pages < <(grep -l '^```rust' "$old"/README.md "$old"/docs-src/manual/*.md)
for page in "${pages[@]}" "$old/rustdoc.md"; do
  printf '#[doc = include_str!("%s")]\npub mod r#%s {}\n' "$page" "$(basename "${page,,}" .md)"
done >"$user/src/lib.rs"
cd "$user"
export CARGO_TARGET_DIR=$scratch/target
cargo add --quiet hologres-with --path "$checkout/crates/hologres-with" --features serde,sql
cargo add --quiet toml@1
cargo add --quiet serde@1 --features derive
cargo test --quiet --doc | tee doctests.txt
grep -q '^test result: ok\. [1-9]' doctests.txt
cargo run --quiet --example job | grep -cF "'connector' = 'hologres'"
