"""`check` with ten `Forbid` patterns over 20,000 files, against ripgrep with the same patterns."""

import re
import subprocess
import sys
from pathlib import Path

from benchlib import Bench, Case, write_store
from benchlib.stores import Prose

FILES = 20_000
TEXTS = ["utcnow(", "pickle.loads", "shell=True", "console.log(", "verify=False"]
REGEXES = [r"(import|from) +sqlite3", r"\bfloat\b", r"\beval\(", r"md5\s*\(", r"sleep\(\d+\)"]
PLANTED = 20
BOUND = 3


def write_code(root: Path) -> None:
    prose = Prose(FILES)
    lines = [f"    value_{n} = call({prose.phrase(5)!r}, {n})\n" for n in range(5000)]
    for number in range(FILES):
        path = root / "src" / f"package{number // 100}" / f"module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        planted = "import sqlite3\n" if number % (FILES // PLANTED) == 0 else ""
        path.write_text("".join(prose.random.choices(lines, k=80)) + planted, encoding="utf-8")


def run(bench: Bench) -> None:
    written = TEXTS + [f"/{regex}/" for regex in REGEXES]
    entries = (f"- Rule {n} holds.\n  - Forbid: `{own}`\n" for n, own in enumerate(written))
    root = write_store(bench.scratch / "code", {"constraints.md": "".join(entries)})
    write_code(root)
    check = [str(bench.binary), "check", "--format=github"]
    patterns = [re.escape(text) for text in TEXTS] + REGEXES
    ripgrep = [
        "rg",
        "--no-config",
        "--line-number",
        *(f"--regexp={own}" for own in patterns),
        "src",
    ]
    for command in (check, ripgrep):
        found = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout
        if found.count("src/package") != PLANTED:
            sys.exit(f"{command[0]} did not find the {PLANTED} planted lines")
    name = f"Forbid, {FILES:,} files"
    bench.compare([Case(name, root, check, ripgrep, BOUND, runs=20, exit_codes=(1,))])
