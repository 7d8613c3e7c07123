"""The reports for CI. Usage: test_reports.py OFFSTAGE"""
import os
import re
import unittest
from urllib.parse import unquote
from xml.etree import ElementTree

from user import User, setting

NASTY = '::error::</script><b a="\'">&amp; # TODO ##[error] %0A,\n::warning::\r\x1b[31m\x9b\u2028\uffff]]>'
SHOWN = ('::error::</script><b a="\'">&amp; # TODO \\u0023#[error] %0A,\\u000a::warning::\\u000d\\u001b[31m\\u009b'
         '\\u2028\\uffff]]>')
FILE = NASTY.replace("/", "") + os.fsdecode(b"\xff")
FILE_SHOWN = SHOWN.replace("/", "") + "\\xff.scenario.json"


class Reports(User):
    def setUp(self) -> None:
        super().setUp()
        self.change(FILE, node=NASTY)
        self.offstage(0, "test", "--update", self.scenario("fine"))
        (self.folder / "stray.trace.jsonl").touch()
        self.scenario("wrong", {"type": NASTY})

    def test_the_terminal(self) -> None:
        done = self.offstage(2, "test")
        self.assertIn(f"FAIL {FILE_SHOWN}\n    tick 1: {SHOWN}.x is 2", done.stdout)
        for said in (done.stdout, done.stderr, self.offstage(0, "review", input="s\n").stdout):
            self.assertNotRegex(said, r"(?m)^\s*::|##\[|[\x00-\x09\x0b-\x1f\x7f-\x9f]")

    def test_junit(self) -> None:
        self.offstage(2, "test", "--junit", "out.xml")
        suite = ElementTree.parse(self.folder / "out.xml").getroot()[0]
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")], ["4", "1", "1", "1"])
        self.assertEqual([(case.get("name"), [child.tag for child in case]) for case in suite],
                         [(FILE_SHOWN, ["failure"]), ("fine.scenario.json", []), ("stray.trace.jsonl", ["skipped"]),
                          ("wrong.scenario.json", ["error"])])
        self.assertEqual(suite[0][0].get("message"), f"tick 1: {SHOWN}.x is 2 in this run, but 1 in the golden")
        self.assertIn("written  by MoveBy", suite[0][0].text or "")

    def test_tap(self) -> None:
        lines = self.offstage(2, "test", "--tap").stdout.split("\n")
        self.assertEqual([line for line in lines if not line.startswith("# ")],
                         ["TAP version 13", "1..4", "not ok 1 - " + FILE_SHOWN.replace("#", "\\u0023"),
                          "ok 2 - fine.scenario.json", "ok 3 - stray.trace.jsonl # SKIP it has no scenario",
                          "not ok 4 - wrong.scenario.json", ""])
        self.assertIn(f"# tick 1: {SHOWN}.x is 2 in this run, but 1 in the golden", lines)

    def test_annotations(self) -> None:
        said = self.offstage(2, "test", "--github", env=setting(CI="true")).stdout
        found = re.findall(r"(?m)^\s*::(\w+) file=([^,:]*),line=1,title=[^,:]*::(.*)", said)
        self.assertEqual([(kind, unquote(path)) for kind, path, _ in found],
                         [("error", FILE_SHOWN), ("error", "stray.trace.jsonl"), ("error", "wrong.scenario.json")])
        self.assertEqual(len(re.findall(r"(?m)^\s*::", said)), 3)
        self.assertIn(f"tick 1: {SHOWN}.x is 2 in this run, but 1 in the golden\n", unquote(found[0][2]))

    def test_the_page(self) -> None:
        before = self.files()
        self.offstage(2, "test", "--report", "out.html", env=setting(CI="true"))
        after = self.files()
        page = after.pop("out.html").decode()
        self.assertEqual(after, before)
        for part in ("1 passed, 3 failed", "wrong.scenario.json", ".x is 2 in this run", "has no scenario"):
            self.assertTrue(part in page, part)
        self.assertFalse("</script><b" in page or "fine.scenario.json" in page)

    def test_reports_overwrite_no_input(self) -> None:
        before = self.files()
        for option in ("--junit", "--report"):
            for path in ("fine.scenario.json", "fine.trace.jsonl"):
                self.assertIn("another kind of file", self.offstage(2, "test", option, path).stderr)
            self.assertIn("cannot write", self.offstage(2, "test", "-kfine", option, "absent/out").stderr)
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
