#!/usr/bin/env bash
# The fuzz targets are a package of their own, which the Rust step does not reach.
set -euo pipefail

need_programs c++:g++
cd .ci/fuzz
cargo fmt --check
cargo clippy --locked -- -D warnings
