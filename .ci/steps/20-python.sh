#!/usr/bin/env bash
set -euo pipefail

need_programs python3
# Debian ships venv's installer in a package of its own.
python3 -c 'import ensurepip' 2>/dev/null || need_programs ensurepip:python3-venv
tools="$PWD/target/python-tools"
[[ -x $tools/bin/pip ]] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

"$tools/bin/ruff" check --no-cache .
"$tools/bin/ruff" format --no-cache --check --exclude '*.md' .

# Each folder is its own program, so module names may repeat between them. Fixtures are data.
git ls-files --cached --others --exclude-standard '*.py' ':!:*/fixtures/*' |
  sed -E 's#^((examples|tests)/[^/]+|[^/]+).*#\1#' | sort -u |
  while read -r source; do
    "$tools/bin/mypy" --strict --cache-dir "target/mypy/$source" "$source"
  done

cd examples/nightnotes
python3 -B -m unittest discover -s tests
