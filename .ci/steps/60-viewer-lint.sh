#!/usr/bin/env bash
set -euo pipefail

need_programs node:nodejs npm
cd web
npm ci --no-audit --no-fund
npm run lint
npm run types

# The committed bundles must be what the locked versions build.
before=$(cksum vendor/*)
npm run vendor
if [[ $(cksum vendor/*) != "$before" ]]; then
  echo "web/vendor was out of date; commit what 'npm run vendor' has now written" >&2
  exit 1
fi
