#!/usr/bin/env bash
# The official MCP clients against `custodian mcp`.
set -euo pipefail

need_programs node:nodejs npm
cargo build --locked
cd tests/mcp-client
npm ci
npm run lint
npm test
