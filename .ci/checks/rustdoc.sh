#!/usr/bin/env bash
# The rustdoc of hologres-with stands alone: each type that it names has a page in it, and each
# main type has an example.
set -euo pipefail

docs=${CARGO_TARGET_DIR:-target}/doc
rm -rf "$docs"
# rustdoc links a type that has no page here to its own crate, if it finds a folder for that crate.
mkdir -p "$docs"/hologres_{catalog,core,sql}
cargo doc --quiet --no-deps --package hologres-with --all-features
cd "$docs/hologres_with"

if grep -roE 'href="[./]*hologres_(catalog|core|sql)/[^"#]*\.html' .; then
  echo 'these pages name a type that has no page: re-export the type, or hide what names it' >&2
  exit 1
fi
for page in macro.*[^!].html struct.{*Builder,Create*,Connection,Error,JobSettings,Key,Statement,WithClause}.html; do
  if ! grep -qF 'rust-example-rendered' "$page"; then
    echo "$page has no example" >&2
    exit 1
  fi
done
echo "$(find . -name '*.html' | wc -l) pages"
