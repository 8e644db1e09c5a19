"""`import` of a decision log against `wc -w`. Equal ratios at both sizes show linear time."""

import subprocess

from benchlib import Bench, Case, Command, write_store
from benchlib.stores import Prose

SIZES = (10_000, 100_000)


def run(bench: Bench) -> None:
    preview: Command = [bench.binary, "import"]
    count_words: Command = ["wc", "-w", "DECISIONS.md"]
    cases: list[Case] = []
    for size in SIZES:
        log = Prose(size).decisions(size, 36).encode()
        for state in ("new", "unchanged"):
            root = write_store(bench.scratch / f"{state}-{size}", {})
            (root / "DECISIONS.md").write_bytes(log)
            if state == "unchanged":
                subprocess.run([*preview, "--apply"], cwd=root, capture_output=True, check=True)
            name = f"import preview, {size:,} {state} decisions"
            cases.append(Case(name, root, preview, count_words, runs=10))
    bench.compare(cases)
