"""`diff` against `git diff`, with one entry in ten reworded, on stores that grow tenfold."""

import subprocess
from pathlib import Path

from benchlib import Bench, Case, large_store


def reworded(text: str, first: int, word: str) -> str:
    """Changes the title of every tenth decision, so that only similarity can pair it."""
    entries = text.split("\n## ")
    entries[first::10] = [entry.replace(" - ", f" - {word} ", 1) for entry in entries[first::10]]
    return "\n## ".join(entries)


def changed_project(root: Path, count: int) -> Path:
    large_store(root, count)
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for command in (["init"], ["add", "--all"], [*identity, "commit", "--message=Start"]):
        subprocess.run(["git", *command], cwd=root, check=True, capture_output=True)
    decisions = root / "docs" / "memory" / "decisions.md"
    decisions.write_bytes(reworded(decisions.read_text(encoding="utf-8"), 1, "Now").encode())
    return root


def run(bench: Bench) -> None:
    bench.compare(
        [
            Case(
                f"diff, {count:,} decisions",
                changed_project(bench.scratch / str(count), count),
                [bench.binary, "diff", "HEAD", "--format=markdown"],
                ["git", "diff", "HEAD"],
                runs=10,
            )
            for count in (100, 10_000, 100_000)
        ]
    )
