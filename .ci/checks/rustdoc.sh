#!/usr/bin/env bash
# The rustdoc of hologres-with stands alone: each type that it names has a page in it, and each
# main type has an example.
set -euo pipefail

# With the inner crates documented too, a type that has no page here gets a link to theirs.
cargo doc --quiet --no-deps --package hologres-with --package hologres-catalog \
  --package hologres-core --package hologres-sql --features hologres-with/serde,hologres-with/sql
cd "${CARGO_TARGET_DIR:-target}/doc/hologres_with"

if grep -roE 'href="[./]*hologres_(catalog|core|sql)/[^"#]*\.html' .; then
  echo 'these pages name a type that has no page: re-export the type, or hide what names it' >&2
  exit 1
fi
if grep -LF 'rust-example-rendered' macro.*[^!].html \
  struct.{*Builder,Create*,Connection,Error,JobSettings,Key,Statement,WithClause}.html | grep .; then
  echo 'these pages have no example' >&2
  exit 1
fi
echo "$(find . -name '*.html' | wc -l) pages"
