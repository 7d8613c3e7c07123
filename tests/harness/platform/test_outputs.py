"""No command loses a file."""
import os
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path

from user import OFFSTAGE, SPIN, User, setting

SOURCE = Path(__file__).parents[3]


class Updating(User):
    def test_only_a_word_for_yes_updates(self):
        self.change("a")
        before = self.files()
        for word in "", "0", "false", "OFF", "no", "N", " off\r":
            self.offstage(1, "test", env=setting(OFFSTAGE_UPDATE=word, CI="1"))
        for word in "maybe", "2", "yes please":
            self.assertIn("OFFSTAGE_UPDATE must be", self.offstage(2, "test", env=setting(OFFSTAGE_UPDATE=word)).stderr)
        self.assertEqual(self.files(), before)
        for word in "1", "True", "YES", "y", "on":
            self.change("a")
            self.assertIn("wrote", self.offstage(0, "test", env=setting(OFFSTAGE_UPDATE=word)).stdout)

    def test_a_link_leads_no_trace_to_another_file(self):
        self.change("a")
        notes = self.folder / "notes.txt"
        notes.write_text("mine")
        new, golden = self.folder / "a.trace.jsonl.new", self.folder / "a.trace.jsonl"
        new.symlink_to(notes)
        self.offstage(1, "test")
        self.assertFalse(new.is_symlink())
        golden.unlink()
        golden.symlink_to(notes)
        self.assertIn("would overwrite", self.offstage(2, "test", "--update").stderr)
        self.assertEqual(notes.read_text(), "mine")

    def test_an_interrupted_update_leaves_no_draft(self):
        nodes = [{"name": f"n{i}", "run": [SPIN]} for i in range(20)]
        for name in "ab":
            self.scenario(name, ticks=10000, scenes=[{"name": "stage", "children": nodes}])
        command = [OFFSTAGE, "test", "--update", "-j2"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as test:
            while test.poll() is None and not list(self.folder.glob(".*")):
                time.sleep(0.001)
            test.send_signal(signal.SIGTERM)
        self.assertEqual(test.returncode, -signal.SIGTERM)
        self.assertEqual(list(self.folder.glob(".*")), [])


class Outputs(User):
    def test_no_output_replaces_another_kind(self):
        scenario = self.scenario("a")
        self.offstage(0, "test", "--update")
        self.offstage(0, "run", scenario, "--save-at", "1", "--snapshot", "snapshot", "-o", "trace")
        self.offstage(0, "view", scenario, "-o", "page")
        self.offstage(0, "test", "--junit", "junit")
        self.offstage(0, "ease", "BackOut", "-o", "svg")
        (self.folder / "main.lua").write_text("print(1)")
        (self.folder / "pom.xml").write_text("<?xml version='1.0'?><project/>")
        (self.folder / "link.jsonl").symlink_to("main.lua")
        others = [self.scenario("b"), "main.lua", "pom.xml", "link.jsonl"]
        commands = {
            "trace": ["run", scenario, "-o"],
            "snapshot": ["run", scenario, "--save-at", "1", "--snapshot"],
            "page": ["view", scenario, "-o"],
            "junit": ["test", scenario, "--junit"],
            "svg": ["ease", "BackOut", "-o"],
        }
        before = self.files()
        for kind, command in commands.items():
            for target in [*commands.keys() - {kind}, *others]:
                self.offstage(2, *command, target)
        self.offstage(2, *commands["snapshot"], "a.trace.jsonl")
        self.assertEqual(self.files(), before)
        for kind, command in commands.items():
            self.offstage(0, *command, kind)

    def test_an_open_stream_is_written_in_place(self):
        scenario = self.scenario("a")
        trace = self.offstage(0, "run", scenario).stdout
        log = self.folder / "log"
        (self.folder / "alias").symlink_to("/dev/stdout")
        for name in "/dev/stdout", "/dev/fd/1", "alias":
            log.write_text("earlier\n")
            with log.open("a") as stream:
                self.offstage(0, "run", scenario, "-o", name, stdout=stream)
            self.assertEqual(log.read_text(), "earlier\n" + trace)


class Conventions(User):
    def test_options_may_follow_operands_under_posixly_correct(self):
        scenario = self.scenario("a")
        os.rename(self.folder / self.scenario("b"), self.folder / "--b")
        usual = self.offstage(0, "run", "--ticks", "1", scenario).stdout
        strict = setting(POSIXLY_CORRECT="1")
        self.assertEqual(self.offstage(0, "run", scenario, "--ticks", "1", env=strict).stdout, usual)
        self.offstage(0, "run", "--ticks", "1", "--", "--b", env=strict)

    def test_only_the_platform_folder_includes_system_headers(self):
        system = re.compile(r"#include <(unistd|sys/\w+|pthread|fcntl|dirent|fts|ftw|signal|spawn|poll|dlfcn)\.h>")
        sources = [path for folder in ("src", "tools/cli") for path in (SOURCE / folder).rglob("*.[ch]")]
        self.assertGreater(len(sources), 100)
        self.assertEqual([path for path in sources if path.parent.name != "platform"
                          and system.search(path.read_text("utf-8"))], [])


if __name__ == "__main__":
    unittest.main()
