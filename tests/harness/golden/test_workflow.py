"""Tolerances, new traces, review and updates. Usage: test_workflow.py OFFSTAGE"""
import os
import resource
import subprocess
import time
import unittest

from user import EASE, OFFSTAGE, SPIN, User, setting, slide

IN_CI = setting(CI="true")


class Tolerances(User):
    def test_in_the_scenario_and_as_options(self) -> None:
        self.change("a", slide(100), slide(101))
        cases: list[tuple[int, object, list[str]]] = [
            (1, 0, []),
            (0, 1.01, []),
            (1, 0.99, []),
            (0, 0, ["--within", "1.01"]),
            (1, 2, ["--within", "0"]),
            (0, {"relative": 0.011}, []),
            (1, {"relative": 0.009}, []),
            (0, {"relative": 0.011}, ["--within", "0"]),
            (0, {"fields": {"X": 1.01}}, []),
            (1, {"fields": {"y": 9}}, []),
            (1, {"fields": {"x": 9, "world": 0}}, []),
            (1, {"absolute": 9, "fields": {"x": 0.5}}, []),
            (1, {"fields": {"x": 0.5}}, ["--within", "9"]),
            (0, {"fields": {"x": 0.5}}, ["--within", "x=9"]),
            (0, {"fields": {"x": {"relative": 0.011}}}, []),
            (0, 0, ["--relative", "x=0.011"]),
        ]
        for status, tolerance, options in cases:
            with self.subTest(tolerance=tolerance, options=options):
                self.offstage(status, "test", self.scenario("a", slide(101), tolerance=tolerance), *options)

    def test_whole_numbers_need_their_name(self) -> None:
        self.change("a", {"type": "FadeTo", "duration": 1, "to": 100}, {"type": "FadeTo", "duration": 1, "to": 101})
        self.offstage(1, "test", "--within", "9")
        self.offstage(0, "diff", "a.trace.jsonl", "a.trace.jsonl.new", "--within", "opacity=1")
        self.offstage(0, "test", "--within", "opacity=1")

    def test_mistakes(self) -> None:
        self.offstage(0, "test", "--update", self.scenario("a"))
        for option, message in (("opacty=1", 'did you mean "opacity"?'), ("visible=1", "is not a number"),
                                ("=1", "a field's name"), ("x=", "from 0 up"), ("x=0,5", "from 0 up")):
            for command in (["test"], ["diff", "a.trace.jsonl", "a.trace.jsonl"]):
                self.assertIn(message, self.offstage(2, *command, "--within", option).stderr)


class Workflow(User):
    def test_a_new_trace_comes_and_goes(self) -> None:
        self.change("a")
        before = self.files()
        self.offstage(1, "test", env=IN_CI)
        self.assertEqual(self.files(), before)
        self.offstage(1, "test", "--keep-new", env=IN_CI)
        new = self.offstage(0, "run", "a.scenario.json").stdout.encode()
        self.assertEqual(self.files(), {**before, "a.trace.jsonl.new": new})
        self.scenario("a", slide(30))
        self.offstage(0, "test", env=IN_CI)
        self.assertIn("a.trace.jsonl.new", self.files())
        self.offstage(0, "test", env=setting(CI="false"))
        self.assertNotIn("a.trace.jsonl.new", self.files())
        self.offstage(1, "test", self.scenario("a", slide(60)))
        self.offstage(0, "test", env=setting(CI="1", OFFSTAGE_UPDATE="1"))
        self.assertEqual(self.files(), {**before, "a.trace.jsonl": new})

    def test_filters(self) -> None:
        for name in ("menu/in", "menu/out", "level[1]"):
            self.scenario(name, expect=[{"finite": True}])
        for filters, count in ((["menu"], 2), (["m*out"], 1), (["level[1]"], 1), (["/in", "level"], 2)):
            self.assertIn(f"\n{count} passed", self.offstage(0, "test", *(f"-k{word}" for word in filters)).stdout)
        self.assertIn("no scenario matches", self.offstage(2, "test", "--filter", "shop").stderr)

    def test_a_stray_golden(self) -> None:
        for name in "abc":
            self.offstage(0, "test", "--update", self.scenario(name))
        (self.folder / "b.scenario.json").unlink()
        (self.folder / "c.scenario.json").rename(self.folder / "c.json")
        before = self.files()
        self.assertRegex(self.offstage(0, "test", "--update").stdout,
                         "^ok   a.*\nstray b.trace.jsonl\n.*no scenario.*\nok   c.json\n2 passed, 0 failed, 1 stray\n$")
        self.assertIn("FAIL b.trace.jsonl\n", self.offstage(1, "test", env=IN_CI).stdout)
        self.offstage(0, "test", "a.scenario.json", env=IN_CI)
        self.assertEqual(self.files(), before)

    def test_a_golden_follows_what_is_recorded(self) -> None:
        self.offstage(0, "test", "--update", self.scenario("a", record={"every": 30}))
        for keys in ({"record": {"every": 15}}, {}, {"record": {"fields": ["x"]}}):
            self.assertIn("record different", self.offstage(1, "test", self.scenario("a", **keys)).stdout)
            self.assertIn("wrote", self.offstage(0, "test", "--update").stdout)
        self.offstage(1, "test", self.scenario("a"))
        self.assertIn("wrote", self.offstage(0, "test", "--update").stdout)

    def test_hashes_are_checked_and_kept(self) -> None:
        self.offstage(0, "run", self.scenario("a"), "--hashes", "-o", "a.trace.jsonl")
        self.offstage(0, "test")
        self.assertIn("tick 0: the hash is ", self.offstage(1, "test", self.scenario("a", seed=1)).stdout)
        self.offstage(0, "review", "--accept")
        self.offstage(0, "test", "--update", self.scenario("a", seed=2))
        self.assertIn(b'"hash"', self.files()["a.trace.jsonl"])

    def test_rollback(self) -> None:
        timer = {"tick": 2, "do": "schedule", "node": "hero", "name": "beat", "interval": 0.1}
        self.offstage(0, "test", "--update", self.scenario("a", timeline=[timer]))
        for depth in ("1", "7", "1000"):
            self.offstage(0, "test", "--rollback", depth)
        self.assertIn("from 1 to 1000", self.offstage(2, "test", "--rollback", "1001").stderr)


class Review(User):
    def test_each_answer(self) -> None:
        self.scenario("e")
        for name in "abcd":
            self.change(name)
        self.offstage(1, "test")
        before = self.files()
        said = self.offstage(0, "review", input="what\n\na r\nAccept\r\nr\n s \nq\na\n").stdout
        self.assertIn("(1 of 5) a.scenario.json\n    tick 1: hero.x is 2 in the new trace, but 1 in the golden\n", said)
        self.assertTrue(said.endswith("\n1 accepted, 1 rejected, 3 skipped\n"))
        before["a.trace.jsonl"] = before.pop("a.trace.jsonl.new")
        del before["b.trace.jsonl.new"]
        self.assertEqual(self.files(), before)
        self.offstage(0, "review", input="")
        self.assertEqual(self.files(), before)
        self.assertIn("there is no golden yet", self.offstage(0, "review", "--accept", "e.scenario.json").stdout)
        self.offstage(0, "review", "--accept", "c.trace.jsonl.new")
        self.offstage(0, "review", "--reject", "-k", "d.")
        self.assertEqual(self.offstage(0, "review").stdout, "no new trace to review\n")
        self.assertIn("3 passed, 2 failed", self.offstage(1, "test").stdout)

    def test_what_cannot_be_accepted(self) -> None:
        self.change("failing", expect=[{"node": "hero", "field": "x", "max": 40}])
        self.change("stale")
        self.change("cut")
        self.offstage(1, "test")
        self.offstage(0, "test", "--update", self.scenario("nan"))
        self.offstage(1, "test", "nan.scenario.json", "--profile", "cocos2d-x-1.0")
        self.scenario("stale", slide(90))
        os.truncate(self.folder / "cut.trace.jsonl.new", 1000)
        before = self.files()
        for said in (self.offstage(1, "review", "--accept").stdout, self.offstage(1, "review", input="a\n" * 4).stdout):
            self.assertEqual((said.count("it cannot be accepted"), said.count("no longer gives")), (2, 2))
        self.assertEqual(self.files(), before)

    def test_another_profile_can_be_accepted(self) -> None:
        self.change("a", EASE, EASE)
        self.offstage(1, "test", "--profile", "cocos2d-x-2.2", "--fps", "29.97")
        self.offstage(0, "review", "--accept")
        self.offstage(0, "test", "--profile", "cocos2d-x-2.2", "--fps", "29.97")


class Mishaps(User):
    def test_a_full_disk_loses_no_golden(self) -> None:
        def cramp() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        self.change("a")
        before = self.files()
        self.assertIn("cannot write", self.offstage(1, "test", preexec_fn=cramp).stdout)
        self.assertEqual(self.files(), before)
        self.offstage(1, "test")
        before = self.files()
        for arguments in (["test", "--update"], ["review", "--accept"]):
            self.assertIn("a.trace.jsonl: cannot write", self.offstage(2, *arguments, preexec_fn=cramp).stderr)
            self.assertEqual(self.files(), before)

    def test_a_closed_pipe_loses_no_golden(self) -> None:
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        self.change("a")
        self.offstage(1, "test")
        before = self.files()
        self.offstage(2, "review", input="a\n", stdout=writing)
        self.assertEqual(self.files(), before)
        self.offstage(2, "test", "--update", stdout=writing)
        self.assertEqual(self.files()["a.trace.jsonl"], before["a.trace.jsonl.new"])

    def test_a_kill_loses_no_golden(self) -> None:
        self.change("a")
        old = self.files()["a.trace.jsonl"]
        new = self.offstage(0, "run", self.scenario("a", SPIN, ticks=30_000)).stdout.encode()
        for arguments in (["test", "--update"], ["review", "--accept"]):
            (self.folder / "a.trace.jsonl").write_bytes(old)
            (self.folder / "a.trace.jsonl.new").write_bytes(new)
            with subprocess.Popen([OFFSTAGE, *arguments], cwd=self.folder, stdout=subprocess.DEVNULL) as process:
                while process.poll() is None and not any(self.folder.glob(f".offstage-{process.pid}-*")):
                    time.sleep(0.0005)
                process.kill()
            self.assertIn((self.folder / "a.trace.jsonl").read_bytes(), (old, new))


if __name__ == "__main__":
    unittest.main()
