"""The command line."""

import argparse
import sys
from pathlib import Path

from nightnotes import store


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nightnotes", description="Keep short notes.")
    parser.add_argument(
        "--file", type=Path, default=Path.home() / ".nightnotes.json", help="the notes file"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("add", help="save a note").add_argument("text")
    commands.add_parser("list", help="print every note")
    commands.add_parser("search", help="print notes that contain a phrase").add_argument("phrase")
    commands.add_parser("export", help="print every note as Markdown")
    return parser


def main(argv: list[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    try:
        if args.command == "add":
            store.add(args.file, args.text)
            return 0
        notes = store.load(args.file)
    except (OSError, ValueError) as error:
        print(f"nightnotes: {error}", file=sys.stderr)
        return 1

    if args.command == "search":
        notes = [note for note in notes if args.phrase.casefold() in note.text.casefold()]
    if args.command == "export":
        print("# Notes")
        for note in notes:
            print(f"\n## {note.created}\n\n{note.text}")
    else:
        for note in notes:
            print(f"{note.created}  {note.text}")
    return 0
