"""Seeded stores. The same arguments give the same bytes."""

import datetime
import itertools
import random
from pathlib import Path

MANIFEST = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "manifest.md"
FUNCTION_WORDS = "the a to of and in is for on with not when that by from"
SUBJECT_WORDS = (
    "request cache retry queue payment timeout window session index upload token schema "
    "playback invoice socket migration search export locale worker"
)
SYLLABLES = [start + vowel for start in "bcdfghklmnprstvw" for vowel in "aeiou"]
NEWEST = datetime.date(2026, 3, 1)


class Prose:
    """Sentences whose word frequencies follow Zipf's law, with some identifiers."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.words = f"{FUNCTION_WORDS} {SUBJECT_WORDS}".split()
        self.words += [self._invented_word(number) for number in range(6000)]
        self.weights = list(itertools.accumulate(1 / n for n in range(2, len(self.words) + 2)))

    def _invented_word(self, number: int) -> str:
        word = "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 4)))
        if number % 40 == 0:
            return f"`{word}{self.random.choice(SYLLABLES).title()}`"
        return word + self.random.choice(["", "", "", "s", "ed", "ing"])

    def phrase(self, length: int) -> str:
        text = " ".join(self.random.choices(self.words, cum_weights=self.weights, k=length))
        return text[0].upper() + text[1:]

    def decisions(self, count: int, words: int) -> str:
        """Dated decisions, newest first, each with about `words` words under its title."""
        entries = (
            f"\n## {NEWEST - datetime.timedelta(days=number // 8)} - {self.phrase(6)}\n"
            f"Decision:\n{self.phrase(words * 2 // 3)}.\nReason:\n{self.phrase(words // 3)}.\n"
            for number in range(count)
        )
        return "# Decisions\n" + "".join(entries)


def write_store(root: Path, files: dict[str, str]) -> Path:
    """Writes a store under `root`, with `files` in place of the empty core files."""
    core = {
        "manifest.md": MANIFEST.read_text(encoding="utf-8"),
        "brief.md": "# Project Brief\n\nAn invented project, for measuring.\n",
        "decisions.md": "# Decisions\n",
        "constraints.md": "# Constraints\n",
        "do-not-use.md": "# Do Not Use\n",
        "inbox.md": "# Inbox\n",
    }
    for name, text in (core | files).items():
        path = root / "docs" / "memory" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return root


def typical_store(root: Path) -> Path:
    """The size of a busy real store: 95 decisions and 13 rejections in about 55 KB."""
    prose = Prose(95)
    rejections = (f"\n## Tombstone: {prose.phrase(4)}\n{prose.phrase(45)}.\n" for _ in range(13))
    constraints = (f"- {prose.phrase(22)}.\n" for _ in range(20))
    files = {
        "brief.md": f"# Project Brief\n\n{prose.phrase(90)}.\n\n{prose.phrase(90)}.\n",
        "decisions.md": prose.decisions(95, 66),
        "constraints.md": "# Constraints\n\n" + "".join(constraints),
        "do-not-use.md": "# Do Not Use\n" + "".join(rejections),
    }
    return write_store(root, files)


def large_store(root: Path, decisions: int = 10_000) -> Path:
    """One file of many decisions: 10,000 make about 3 MB."""
    return write_store(root, {"decisions.md": Prose(decisions).decisions(decisions, 36)})
