"""Previews of `compact` and `forget`, each against the same preview of a store a tenth the size.

With `BENCH_HUGE=1`, it goes on to 100,000 entries, which takes several minutes.
"""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path

from benchlib import Bench, Case, Command
from benchlib.stores import Prose, write_store

BOUND = 15
BROAD = ["forget", "walnut", "--allow-broad-match"]
# For each case: what its store holds, and the command's arguments.
PREVIEWS = {
    "compact, nothing to do": ("plain", ["compact", "--target", "decisions.md"]),
    "compact, half superseded": ("tangled", ["compact", "--target", "decisions.md"]),
    "compact by age": ("plain", ["compact", "--archive-oldest"]),
    "compact, inbox of copies": ("inbox", ["compact"]),
    "forget, one match": ("plain", ["forget", "quince"]),
    "forget, half match": ("tangled", BROAD),
    "forget hard, half match": ("tangled", [*BROAD, "--mode", "hard"]),
    "forget purge, half match": ("tangled", [*BROAD, "--mode", "purge", "--reveal"]),
}


def tangled_decisions(prose: Prose, count: int) -> str:
    """Pairs of entries: one supersedes the other, which mentions walnuts."""
    pairs = (
        f"\n## 2026-02-01 - {prose.phrase(6)}\nDecision:\n{prose.phrase(24)}.\n"
        f"Id: new-{number}\nSupersedes: old-{number}\n"
        f"\n## 2026-01-01 - {prose.phrase(6)}\nDecision:\n{prose.phrase(23)} walnut.\n"
        f"Id: old-{number}\nStatus: superseded\nSuperseded-By: new-{number}\n"
        for number in range(count // 2)
    )
    return "# Decisions\n" + "".join(pairs)


def write_stores(folder: Path, count: int) -> None:
    prose = Prose(count)
    quince = "\n## 2020-01-01 - Fruit\nDecision:\nServe quince.\n"
    ideas = [f"- {prose.phrase(14)}.\n" for _ in range(count // 2)] * 2
    prose.random.shuffle(ideas)
    write_store(folder / "plain", {"decisions.md": prose.decisions(count - 1, 36) + quince})
    write_store(folder / "tangled", {"decisions.md": tangled_decisions(prose, count)})
    write_store(folder / "inbox", {"inbox.md": "# Inbox\n\n## 2026-01-01\n" + "".join(ideas)})


def compare_sizes(bench: Bench, sizes: Sequence[int]) -> None:
    def preview(name: str, size: int) -> Command:
        store, arguments = PREVIEWS[name]
        return [bench.binary, "--project-root", bench.scratch / str(size) / store, *arguments]

    for size in sizes:
        write_stores(bench.scratch / str(size), size)
    bench.compare(
        [
            Case(
                f"{name}: {large:,} against {small:,}",
                bench.scratch,
                preview(name, large),
                preview(name, small),
                BOUND,
                runs=10,
            )
            for small, large in itertools.pairwise(sizes)
            for name in PREVIEWS
        ]
    )


def run(bench: Bench) -> None:
    is_huge = bool(os.environ.get("BENCH_HUGE"))
    compare_sizes(bench, [1_000, 10_000, 100_000] if is_huge else [1_000, 10_000])
