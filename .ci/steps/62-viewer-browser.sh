#!/usr/bin/env bash
set -euo pipefail

need_programs node:nodejs npm
[[ -n ${CHROMIUM:-} ]] || need_programs chromium
cargo build --locked
cd web
[[ -d node_modules ]] || npm ci --no-audit --no-fund
npm test
