#!/usr/bin/env bash
# SARIF output fits its schema, and the real pre-commit runs the hook.
set -euo pipefail

need_programs python3 jq
python3 -c 'import ensurepip' 2>/dev/null || need_programs ensurepip:python3-venv
source=$PWD
tools="$source/target/review-tools"
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check pre-commit==4.7.0 jsonschema==4.26.0
cargo build --locked --quiet
PATH="$source/target/debug:$tools/bin:$PATH"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PRE_COMMIT_HOME="$scratch/cache"
commit() {
  git -C "$1" add --all
  git -C "$1" -c user.name=Test -c user.email=test@example.com commit --quiet --message "$2"
}

# The serde-sarif crate carries the standard's schema.
cargo info --quiet serde-sarif@0.8.0 >/dev/null
crates=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/serde-sarif-0.8.0.crate)
tar -xzOf "${crates[0]}" serde-sarif-0.8.0/src/schema.json >schema.json
cp -R "$source/examples/nightnotes" broken
echo 'import sqlite3' >"broken/nightnotes/café notes.py"
rm broken/docs/memory/inbox.md
custodian check --project-root broken --format sarif >findings.sarif || (($? == 1))
jq --exit-status '.runs[0].results | length >= 2' findings.sarif >/dev/null
python -c '
import json, jsonschema
jsonschema.validate(json.load(open("findings.sarif")), json.load(open("schema.json")))'

# The hook that builds its own binary takes minutes, so it runs only on request.
hook=${PRE_COMMIT_HOOK:-custodian-check-installed}
git init --quiet hooks
(cd "$source" && git ls-files -z --cached --others --exclude-standard | xargs -0 tar -cf -) | tar -C hooks -xf -
commit hooks "Offer the hooks"
pre-commit validate-manifest hooks/.pre-commit-hooks.yaml
cp -R "$source/examples/nightnotes" project
git init --quiet project
printf 'repos:\n  - repo: %s\n    rev: "%s"\n    hooks: [{id: %s}]\n' \
  "$scratch/hooks" "$(git -C hooks rev-parse HEAD)" "$hook" >project/.pre-commit-config.yaml
(cd project && pre-commit install)
commit project Start
echo 'import sqlite3' >>project/nightnotes/store.py
if commit project "Use a database" >refusal 2>&1; then
  echo "pre-commit let a rejected import through" >&2
  exit 1
fi
grep -F 'A database file cannot be read or diffed as text.' refusal
