#!/usr/bin/env bash
# This project and its examples obey their own memory.
set -euo pipefail

cargo build --locked --quiet
custodian="$PWD/target/debug/custodian"
for project in . examples/nightnotes examples/monorepo; do
  "$custodian" check --project-root "$project"
done

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R examples/nightnotes/. "$copy"
echo 'import sqlite3' >>"$copy/nightnotes/store.py"
if findings=$("$custodian" check --project-root "$copy"); then
  echo "a rejected import passed the check" >&2
  exit 1
fi
grep -F 'A database file cannot be read or diffed as text.' <<<"$findings"
