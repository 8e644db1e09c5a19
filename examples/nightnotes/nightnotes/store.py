"""Reading and writing the notes file."""

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path


@dataclass(frozen=True)
class Note:
    created: str
    text: str


def load(path: Path) -> list[Note]:
    """Return the notes, oldest first. A missing file holds none."""
    try:
        return [Note(**item) for item in json.loads(path.read_text(encoding="utf-8"))]
    except FileNotFoundError:
        return []
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a notes file: {error}") from error


def save(path: Path, notes: list[Note]) -> None:
    """Replace the file in one step, so that a crash cannot leave half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".tmp")
    text = json.dumps([asdict(note) for note in notes], indent=2, ensure_ascii=False)
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


def add(path: Path, text: str) -> None:
    """Append a note stamped with the current time."""
    if not text.strip():
        raise ValueError("a note needs some text")
    note = Note(datetime.now(UTC).isoformat(timespec="seconds"), text.strip())
    save(path, [*load(path), note])
