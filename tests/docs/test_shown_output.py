"""What the docs show of the command is what it gives now. Usage: test_shown_output.py OFFSTAGE"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

OFFSTAGE = sys.argv.pop(1)
DOCS = Path(__file__).resolve().parents[2] / "docs"


def read(name: str) -> str:
    return (DOCS / name).read_text(encoding="utf-8")


def printed(arguments: str) -> str:
    return subprocess.check_output([OFFSTAGE, *arguments.split()], encoding="utf-8")


class ShownOutput(unittest.TestCase):
    def test_every_plot_is_current_and_shown(self) -> None:
        recipes = re.findall(r'^"\$offstage" (ease .*) -o (\S+)$', read("images/remake"), re.MULTILINE)
        self.assertCountEqual([name for _, name in recipes], re.findall(r"\(images/(\S+\.svg)\)", read("actions.md")))
        for arguments, name in recipes:
            self.assertTrue(printed(f"{arguments} -o -") == read(f"images/{name}"), f"{name}: run docs/images/remake")

    def test_the_table_is_current(self) -> None:
        [(arguments, table)] = re.findall(r"^\$ offstage (ease [^\n]*)\n(.*?)```", read("actions.md"), re.M | re.S)
        self.assertEqual(printed(arguments), table)

    def test_the_overview_has_every_subcommand_and_all_of_run(self) -> None:
        page = read("command.md")
        self.assertEqual(re.findall(r"^\| \[`(\w+)", page, re.M), re.findall(r"^  (\w+) ", printed("--help"), re.M))
        for option in re.findall(r"--[\w-]+", printed("help run")):
            self.assertRegex(page, rf"\| `[^|]*{option}\b")


if __name__ == "__main__":
    unittest.main()
