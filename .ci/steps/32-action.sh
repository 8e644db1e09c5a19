#!/usr/bin/env bash
# The workflows pass actionlint, and the action's scripts work in a test repository.
set -euo pipefail

need_programs jq shellcheck
tools="$PWD/target/actionlint"
if [[ ! -x $tools/bin/actionlint ]]; then
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge actionlint=1.7.12
  else
    need_programs go:golang-go
    GOBIN="$tools/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  fi
fi
"$tools/bin/actionlint" .github/workflows/*.yml examples/github/workflows/*.yml

# As a local action, action.yml is read too, and the example's inputs are held to it.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
mkdir -p "$copy/.github/workflows"
cp action.yml "$copy"
sed 's#OWNER/custodian@.*#./#' examples/github/workflows/memory.yml >"$copy/.github/workflows/memory.yml"
(cd "$copy" && git init --quiet && "$tools/bin/actionlint")

cargo build --locked --quiet
bash action/tests/run.sh target/debug/custodian
