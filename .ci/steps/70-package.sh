#!/usr/bin/env bash
# What a release ships: the licences, the crate's files, and an archive whose binary runs.
set -euo pipefail

need_programs python3
python3 .ci/release/licences.py --check

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo package --locked --allow-dirty --no-verify --target-dir "$scratch"
tar -C "$scratch" -xzf "$scratch"/package/custodian-memory-*.crate
# Checking is enough to find an embedded file that the crate leaves out.
packed=("$scratch"/custodian-memory-*/Cargo.toml)
cargo check --locked --manifest-path "${packed[0]}" --target-dir target
cargo clippy --locked --no-default-features -- -D warnings

cargo build --locked --quiet
.ci/release/archive.sh target/debug/custodian test "$scratch/dist"
tar -C "$scratch/dist" -xzf "$scratch/dist/custodian-test.tar.gz"
"$scratch/dist/custodian" check --project-root examples/nightnotes
