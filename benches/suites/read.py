"""`read --query` against `cat` on a typical store, and against `wc -w` on a huge one."""

import json
import subprocess
from pathlib import Path

from benchlib import Bench, Case, Command, large_store, typical_store

QUERY = "retry the request when the playback cache times out"
BOUND = 3


def routed_files(read: Command, root: Path) -> list[str]:
    run = subprocess.run([*read, "--format=json"], cwd=root, capture_output=True, check=True)
    return [f"docs/memory/{name}" for name in ["manifest.md", *json.loads(run.stdout)["loaded"]]]


def run(bench: Bench) -> None:
    read: Command = [bench.binary, "read", "--task", "implementation", "--query", QUERY]
    small = {"95 decisions": typical_store(bench.scratch / "typical")}
    if bench.store:
        small[bench.store.name] = bench.store
    cases = [
        Case(f"read, {name}", root, read, ["cat", *routed_files(read, root)], BOUND, runs=500)
        for name, root in small.items()
    ]
    large = large_store(bench.scratch / "large")
    count_words = ["wc", "-w", "docs/memory/decisions.md"]
    cases.append(Case("read, 10,000 decisions", large, read, count_words, BOUND, most_mib=64))
    huge = large_store(bench.scratch / "huge", 100_000)
    cases.append(Case("read, 100,000 decisions", huge, read, count_words, runs=10))
    bench.compare(cases)
