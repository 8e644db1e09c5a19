#!/usr/bin/env bash
set -euo pipefail

cargo fmt --check
cargo clippy --all-targets --locked -- -D warnings
cargo test
