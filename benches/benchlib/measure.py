"""Times commands side by side with hyperfine, and holds their ratio to a bound."""

import json
import os
import shlex
import statistics
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]

# Three runs a case and no warm-up, for the suites whose runs take seconds.
IS_QUICK = bool(os.environ.get("BENCH_QUICK"))
# The two commands take turns, so that a busy moment slows both.
ROUNDS = 1 if IS_QUICK else 5
# `wc -w` counts bytes, not characters, in the C locale: the locale is part of the baseline.
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8", "SOURCE_DATE_EPOCH": "1773489600"}


@dataclass(frozen=True)
class Case:
    """One command of ours, and the plain tool that it is measured against."""

    name: str
    cwd: Path
    command: Command
    baseline: Command
    bound: float | None = None
    """The most that the command may take, as a multiple of the baseline."""
    most_mib: float | None = None
    prepare: Command | None = None
    """Runs before each timed run, to undo what the last one wrote."""
    runs: int = 100
    exit_codes: tuple[int, ...] = (0,)


@dataclass
class Bench:
    """What a suite's `run(bench)` is given."""

    binary: Path
    scratch: Path
    """An empty folder of the suite's own."""
    store: Path | None
    """A project that the user named. Copy it before writing to it."""
    misses: list[str] = field(default_factory=list)

    def compare(self, cases: Sequence[Case]) -> None:
        """Prints one Markdown table of medians, and records each bound that is passed."""
        print("| Case | Time | Baseline | Its time | Ratio | Bound | Peak memory | Result |")
        print("|---|--:|---|--:|--:|--:|--:|---|")
        for case in cases:
            mib = peak_mib(case)
            own, baseline = self._median_seconds(case)
            is_slow = case.bound is not None and own / baseline > case.bound
            is_big = case.most_mib is not None and mib > case.most_mib
            if is_slow or is_big:
                self.misses.append(case.name)
            cells = [
                case.name,
                f"{own * 1000:.2f} ms",
                f"`{Path(case.baseline[0]).name}`",
                f"{baseline * 1000:.2f} ms",
                f"{own / baseline:.2f}",
                f"{case.bound:g}" if case.bound else "",
                f"{mib:.1f} MiB" + (f" of {case.most_mib:g}" if case.most_mib else ""),
                "too slow" if is_slow else "too big" if is_big else "ok",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)

    def _median_seconds(self, case: Case) -> tuple[float, float]:
        export = self.scratch / "hyperfine.json"
        hyperfine = ["hyperfine", "--shell=none", "--output=pipe", "--ignore-failure"]
        runs = max(2, case.runs // ROUNDS)
        hyperfine += ["--runs=3"] if IS_QUICK else ["--warmup=2", f"--runs={runs}"]
        hyperfine += [f"--prepare={quoted(case.prepare)}"] if case.prepare else []
        hyperfine += [f"--export-json={export}", quoted(case.command), quoted(case.baseline)]
        own: list[float] = []
        baseline: list[float] = []
        for _ in range(ROUNDS):
            subprocess.run(
                hyperfine, cwd=case.cwd, env=ENVIRONMENT, check=True, capture_output=True
            )
            for times, result in zip(
                (own, baseline), json.loads(export.read_text())["results"], strict=True
            ):
                # A command that fails early would look fast.
                if not set(result["exit_codes"]) <= {0, *case.exit_codes}:
                    sys.exit(f"{case.name}: `{result['command']}` failed")
                times += result["times"]
        return statistics.median(own), statistics.median(baseline)


def quoted(command: Command) -> str:
    return shlex.join(map(str, command))


def peak_mib(case: Case) -> float:
    """Peak resident memory, from time(1): a child of Python would count Python's own."""
    if case.prepare:
        subprocess.run(case.prepare, cwd=case.cwd, env=ENVIRONMENT, check=True, capture_output=True)
    is_bsd = sys.platform == "darwin"
    command = ["/usr/bin/time", "-l" if is_bsd else "--format=%M maximum resident", *case.command]
    run = subprocess.run(command, cwd=case.cwd, env=ENVIRONMENT, capture_output=True, text=True)
    if run.returncode not in case.exit_codes:
        sys.exit(f"{case.name}: `{quoted(case.command)}` exited {run.returncode}\n{run.stderr}")
    line = next(line for line in reversed(run.stderr.splitlines()) if "maximum resident" in line)
    return int(line.split()[0]) / (1 << 20 if is_bsd else 1 << 10)
