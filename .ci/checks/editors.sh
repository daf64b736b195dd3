#!/usr/bin/env bash
# Lints and packs the VS Code extension, and drives Neovim as the manual sets it up.
set -euo pipefail
source .ci/common.sh
need npm nodejs npm
make_scratch

extension=crates/hologres-vscode
npm ci --prefix "$extension" --no-audit --no-fund --ignore-scripts --silent
npm run --prefix "$extension" --silent check
npm run --prefix "$extension" --silent package

# Debian's Neovim is too old for `vim.lsp.config`.
micromamba create --quiet --yes --prefix "$scratch/tools" --channel conda-forge 'nvim>=0.11' lua-language-server
PATH=$(dirname "$(built hologres-with)"):$scratch/tools/bin:$PATH
export XDG_STATE_HOME=$scratch/state LC_ALL=C.UTF-8

VIMRUNTIME=$scratch/tools/share/nvim/runtime lua-language-server --check .ci/editors --logpath "$scratch/log"

awk '/^```/ { inside = /lua/; next } inside' docs-src/manual/editors.md >"$scratch/init.lua"
script=$PWD/.ci/editors/neovim.lua
mkdir "$scratch/jobs"
cd "$scratch/jobs"
nvim --headless -n -i NONE -u "$scratch/init.lua" -l "$script"
