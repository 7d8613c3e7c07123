"""Tests of the offstage command, as a user runs it. Usage: test_command.py OFFSTAGE"""
import json
import os
import resource
import signal
import subprocess
import time
import unittest

from user import OFFSTAGE, SPIN, User

REFUSED = [{"tick": 50, "do": "attach", "node": "hero", "parent": "stage"}]


class Command(User):
    def test_help_and_version(self) -> None:
        for arguments in (["--help"], ["run", "--help"], ["test", "x", "-h"], ["diff", "--help"], ["help", "run"]):
            self.assertIn("Usage: offstage", self.offstage(0, *arguments).stdout)
        self.assertRegex(self.offstage(0, "--version").stdout, r"^offstage \d+\.\d+\.\d+\n$")

    def test_bad_usage(self) -> None:
        name = self.scenario("a")
        cases: list[tuple[list[str], str]] = [
            ([], "Usage"),
            (["tset"], 'did you mean "test"?'),
            (["run"], "one scenario file"),
            (["diff", name], "two trace files"),
            (["run", name, "--porfile", "x"], 'did you mean "--profile"?'),
            (["run", name, "--update"], 'unknown option "--update"'),
            (["test", "--u"], 'unknown option "--u"; did you mean "--update"?'),
            (["test", name, "--prof", "standard"], 'unknown option "--prof"; did you mean "--profile"?'),
            (["run", name, "--out=x"], 'unknown option "--out"; did you mean "--output"?'),
            (["run", name, "--tick"], 'did you mean "--ticks"?'),
            (["run", "--he"], 'did you mean "--help"?'),
            (["diff", "-", "-"], "only one of the two"),
            (["run", name, "-o"], "-o needs a value"),
            (["run", name, "-x"], 'unknown option "-x"'),
            (["run", name, "--fps"], "--fps needs a value"),
            (["run", name, "--fps", "29,97"], "must be a number"),
            (["run", name, "--fps=0"], "must be from"),
            (["run", name, "--fps=nan"], "must be from"),
            (["run", name, "--ticks", "-1"], "whole number"),
            (["run", name, "--profile", "cocos2d-x-3.7"], 'did you mean "cocos2d-x-3.17"?'),
            (["diff", name, name, "--within=-1"], "from 0 up"),
            (["test", "--jobs", "0"], "whole number"),
            (["run", "absent"], "absent: cannot read"),
            (["run", "."], ".: cannot read"),
            (["test", name, "absent"], "absent: cannot read"),
            (["diff", "absent", "absent"], "absent: cannot read"),
        ]
        for arguments, message in cases:
            done = self.offstage(2, *arguments)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertEqual(list(self.files()), [name])

    def test_a_nan_is_only_a_warning(self) -> None:
        done = self.offstage(0, "run", self.scenario("a"), "--profile", "Cocos2D-X-1.0", "--fps=30", "--ticks", "40")
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual((lines[0]["profile"], lines[0]["fps"], lines[-1]), ("cocos2d-x-1.0", 30, {"end": 40}))
        self.assertRegex(done.stderr, r"^offstage: warning: a.scenario.json: tick \d+: hero.x is NaN.*\n$")

    def test_run_ignores_expectations(self) -> None:
        self.offstage(0, "run", self.scenario("a", expect=[{"tick": 99, "node": "hero", "field": "x", "equals": -1}]))

    def test_diff(self) -> None:
        name = self.scenario("a")
        self.offstage(0, "run", name, "-o", "plain")
        full = self.offstage(0, "run", "-", "--full", input=(self.folder / name).read_text()).stdout
        self.assertEqual(self.offstage(0, "diff", "plain", "-", input=full).stdout, "")
        self.offstage(0, "run", name, "--profile", "cocos2d-x-3.17", "-o", "engine")
        self.assertIn("tick 1: hero.x is ", self.offstage(1, "diff", "plain", "engine").stdout)
        self.assertIn("hero.actions is ", self.offstage(1, "diff", "plain", "engine", "--within", "10").stdout)

    def test_output_is_whole_or_not_at_all(self) -> None:
        good, bad = self.scenario("good"), self.scenario("bad", timeline=REFUSED)
        (self.folder / "out").write_text("old")
        (self.folder / "link").symlink_to(good)
        before = self.files()
        self.assertIn("timeline[0]: tick 50: ", self.offstage(2, "run", bad, "-o", "out").stderr)
        self.assertIn("would overwrite the scenario", self.offstage(2, "run", good, "-o", "link").stderr)
        self.assertIn("cannot write", self.offstage(2, "run", good, "-o", "absent/out").stderr)
        cramped = self.offstage(2, "run", good, "-o", "out",
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertIn("out: cannot write", cramped.stderr)
        self.assertEqual(self.files(), before)

    def test_output_keeps_links_and_modes(self) -> None:
        name, out = self.scenario("a"), self.folder / "out"
        out.write_text("old")
        out.chmod(0o640)
        (self.folder / "link").symlink_to("out")
        self.offstage(0, "run", name, "-o", "link")
        self.assertEqual((out.read_text(), out.stat().st_mode & 0o777), (self.offstage(0, "run", name).stdout, 0o640))

    def test_an_interrupted_run_leaves_nothing(self) -> None:
        name = self.scenario("long", SPIN, ticks=5_000_000)
        with subprocess.Popen([OFFSTAGE, "run", name, "-o", "out"], cwd=self.folder) as process:
            while process.poll() is None and len(os.listdir(self.folder)) == 1:
                time.sleep(0.001)
            process.terminate()
        self.assertEqual((process.returncode, os.listdir(self.folder)), (-signal.SIGTERM, [name]))

    def test_a_closed_pipe_is_an_error(self) -> None:
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for arguments in (["run", self.scenario("a", ticks=0)], ["run", self.scenario("b", SPIN, ticks=9999)],
                          ["test", "--update"]):
            self.assertIn("cannot write to standard output", self.offstage(2, *arguments, stdout=writing).stderr)

    def test_the_life_of_a_golden(self) -> None:
        self.assertIn("no scenario found", self.offstage(2, "test").stderr)
        self.scenario("a")
        self.assertIn("offstage test --update", self.offstage(1, "test").stdout)
        self.assertEqual(self.offstage(0, "test", "--update").stdout, "wrote a.trace.jsonl\n1 passed, 0 failed\n")
        golden = self.folder / "a.trace.jsonl"
        clean = golden.read_bytes()
        for saved in (clean, clean.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + clean.replace(b"\n", b"\n\n")):
            golden.write_bytes(saved)
            inode = golden.stat().st_ino
            self.assertEqual(self.offstage(0, "test", "--update").stdout, "ok   a.scenario.json\n1 passed, 0 failed\n")
            self.assertEqual((golden.read_bytes(), golden.stat().st_ino), (saved, inode))
        self.assertRegex(self.offstage(1, "test", "--profile", "cocos2d-x-1.0").stdout,
                         r"(?s)^FAIL a.scenario.json\n +tick 1: hero.x is .*\n +tick 3\d: hero.x is NaN.*\n0 passed")
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            golden.write_text(clean.decode(), encoding=encoding)
            self.assertIn("UTF-16", self.offstage(2, "test").stderr)

    def test_order_does_not_depend_on_jobs(self) -> None:
        names = [self.scenario(f"{'xy'[i % 2]}/{i:02}", SPIN, ticks=i % 7 * 300, expect=[{"finite": i % 5 > 0}])
                 for i in range(40)]
        self.scenario(".hidden/skipped")
        (self.folder / "x" / "loop").symlink_to(".")
        alone = self.offstage(1, "test", "--jobs", "1").stdout
        self.assertEqual([line.split()[1] for line in alone.splitlines() if ".json" in line], sorted(names))
        self.assertTrue(alone.endswith("\n32 passed, 8 failed\n"))
        self.assertEqual(self.offstage(1, "test", "-j8", "y", "./x/", names[0]).stdout, alone)

    def test_a_bad_scenario_does_not_stop_the_others(self) -> None:
        self.scenario("a", timeline=REFUSED)
        self.scenario("b", expect=[{"finite": True}])
        done = self.offstage(2, "test")
        self.assertEqual(done.stdout,
                         "FAIL a.scenario.json\nok   b.scenario.json (expectations only)\n1 passed, 1 failed\n")
        self.assertIn("a.scenario.json: timeline[0]: tick 50", done.stderr)

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        self.scenario("a\x1b[2J", {"type": "\x1b[31m\n\x9b"})
        done = self.offstage(2, "test")
        self.assertIn("FAIL a\\u001b[2J.scenario.json\n", done.stdout)
        self.assertIn('"\\u001b[31m\\u000a\\u009b"', done.stderr)


if __name__ == "__main__":
    unittest.main()
