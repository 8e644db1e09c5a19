import io
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from nightnotes.cli import main


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "notes.json"

    def cli(self, *args: str, status: int = 0) -> str:
        output = io.StringIO()
        with redirect_stdout(output), redirect_stderr(output):
            self.assertEqual(main(["--file", str(self.file), *args]), status)
        return output.getvalue()

    def test_notes_persist_as_readable_json(self) -> None:
        self.cli("add", "Café at nine")
        self.assertIn("Café at nine", self.cli("list"))
        self.assertIn('"text": "Café at nine"', self.file.read_text(encoding="utf-8"))

    def test_search_ignores_case(self) -> None:
        self.cli("add", "Water the ferns")
        self.cli("add", "Buy stamps")
        self.assertRegex(self.cli("search", "FERN"), r"^\S+  Water the ferns\n$")

    def test_export_is_markdown(self) -> None:
        self.cli("add", "Buy stamps")
        self.assertRegex(self.cli("export"), r"^# Notes\n\n## \S+\n\nBuy stamps\n$")

    def test_blank_note_is_refused(self) -> None:
        self.cli("add", " ", status=1)
        self.assertFalse(self.file.exists())

    def test_damaged_file_is_left_alone(self) -> None:
        self.file.write_text("[{", encoding="utf-8")
        self.assertIn("not a notes file", self.cli("add", "Buy stamps", status=1))
        self.assertEqual(self.file.read_text(encoding="utf-8"), "[{")
