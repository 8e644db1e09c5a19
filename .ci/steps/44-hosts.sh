#!/usr/bin/env bash
# The real agent hosts against a mock model, in a network namespace.
set -euo pipefail

need_programs node:nodejs npm python3 unshare:util-linux ip:iproute2
cargo build --locked
tests/hosts/run.sh "${CARGO_TARGET_DIR:-target}/debug/custodian"
