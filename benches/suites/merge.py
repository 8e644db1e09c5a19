"""The merge driver against `git merge-file`, each side rewording one entry in ten."""

from pathlib import Path

from benchlib import Bench, Case
from benchlib.stores import Prose

from .diff import reworded


def case(binary: Path, folder: Path, count: int) -> Case:
    folder.mkdir()
    base = Prose(count).decisions(count, 36)
    versions = {"base": base, "ours": reworded(base, 1, "Now"), "theirs": reworded(base, 5, "Then")}
    for name, text in versions.items():
        (folder / name).write_bytes(text.encode())
    return Case(
        f"merge, {count:,} decisions",
        folder,
        [binary, "merge-driver", "base", "result", "theirs", "docs/memory/decisions.md"],
        ["git", "merge-file", "result", "base", "theirs"],
        prepare=["cp", "ours", "result"],
        runs=10,
    )


def run(bench: Bench) -> None:
    counts = (100, 10_000, 100_000)
    bench.compare([case(bench.binary, bench.scratch / str(count), count) for count in counts])
