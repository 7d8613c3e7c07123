"""Tests of `offstage run`: snapshots, and limits under caps. Usage: test_run.py OFFSTAGE FIXTURES capped|uncapped"""
import itertools
import json
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

OFFSTAGE, FIXTURES = (Path(sys.argv.pop(1)).resolve() for _ in range(2))
CAPPED = sys.argv.pop(1) == "capped"  # Sanitizers reserve more addresses than any cap allows.
SPIN = {"type": "RepeatForever", "action": {"type": "RotateBy", "duration": 1, "by": 90}}
MIB = 1 << 20


def scenario(action: object = SPIN, **keys: object) -> str:
    scenes = [{"name": "stage", "children": [{"name": "hero", "run": [action]}]}]
    return json.dumps({"ticks": 60, "scenes": scenes, **keys})


class Run(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "a.json"
        self.file.write_text(scenario())

    def run_file(self, status: int, *arguments: str, file: object = "a.json", **options: Any) -> str:
        done = subprocess.run([OFFSTAGE, "run", str(file), *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=120, check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return str(done.stderr if status else done.stdout)


class Options(Run):
    def test_the_seed_is_replaced(self) -> None:
        (self.folder / "seeded.json").write_text(scenario(seed="0xFFFFFFFFFFFFFFFF"))
        wanted = self.run_file(0, "--hashes", file="seeded.json")
        self.assertNotEqual(self.run_file(0, "--hashes"), wanted)
        for seed in (str(2**64 - 1), "0xffffffffffffffff"):
            self.assertEqual(self.run_file(0, "--hashes", "--seed", seed), wanted)
        for seed in (str(2**64), "-1", "", "0x", "1.5"):
            self.assertIn("--seed must be", self.run_file(2, "--seed", seed))
        self.assertIn("takes no --seed", self.run_file(2, "--seed", "1", "--resume", "s"))

    def test_names_from_elsewhere_lead_to_ours(self) -> None:
        for version in ("1.0", "3.17"):
            self.assertIn(f'did you mean "cocos2d-x-{version}"?', self.run_file(2, "--profile", version))
        for typed, meant in [("EaseQuadIn", "EaseQuadraticActionIn"), ("easeOutQuad", "EaseQuadraticActionOut"),
                             ("ease-in-out-expo", "EaseExponentialInOut"), ("EaseCubicOut", "EaseCubicActionOut"),
                             ("easeInSine", "EaseSineIn"), ("EaseInOtu", "EaseInOut")]:
            self.file.write_text(scenario({"type": typed}))
            self.assertIn(f'did you mean "{meant}"?', self.run_file(2))

    def test_each_reader_names_another_kind_of_file(self) -> None:
        (self.folder / "a.scenario.json").write_text(json.dumps(json.loads(scenario()), indent=2))
        (self.folder / "draft").write_text('{"scenario": "a"}')
        (self.folder / "plist").write_text('\ufeff<?xml version="1.0"?>\n<plist><dict/></plist>', encoding="utf-8")
        self.run_file(0, "--save-at", "1", "--snapshot", "snapshot", "-o", "trace")
        subprocess.run([OFFSTAGE, "replay", "--record", "draft", "-o", "log"], cwd=self.folder, check=True)
        kinds = {"a.scenario.json": "a scenario", "a.json": "a scenario", "trace": "a trace", "log": "a replay log",
                 "snapshot": "a snapshot", "plist": "a plist"}
        readers = {"run": "a scenario", "diff trace": "a trace", "replay": "a replay log",
                   "run a.json --resume": "a snapshot", "atlas": "a plist"}
        for (name, kind), (command, wanted) in itertools.product(kinds.items(), readers.items()):
            if kind != wanted:
                done = subprocess.run([OFFSTAGE, *command.split(), name], cwd=self.folder, capture_output=True,
                                      encoding="utf-8", check=False)
                self.assertEqual(done.returncode, 2)
                self.assertIn(f"offstage: {name}: this is {kind}, not {wanted}", done.stderr)


class Snapshots(Run):
    def test_later_ticks_equal_the_unbroken_run(self) -> None:
        settings = ["--profile", "cocos2d-x-2.2", "--fps", "30"]
        unbroken = self.run_file(0, "--hashes", *settings)
        self.assertEqual(self.run_file(0, "--hashes", *settings, "--save-at", "10", "--snapshot", "10"), unbroken)
        resumed = self.run_file(0, "--hashes", "--resume", "10", "--save-at", "30", "--snapshot", "30")
        self.assertEqual(resumed.splitlines()[2:], unbroken.splitlines()[12:])
        self.assertEqual(self.run_file(0, "--resume", "30").splitlines()[-1], '{"end":30}')

    def test_version_1_still_resumes(self) -> None:
        medley = FIXTURES / "resume" / "medley.scenario.json"
        for profile in "standard", "cocos2d-x-3.17":
            unbroken = self.run_file(0, "--hashes", "--profile", profile, file=medley).splitlines()
            snapshot = medley.with_name(f"version-1.{profile}.snapshot")
            resumed = self.run_file(0, "--hashes", "--resume", str(snapshot), file=medley).splitlines()
            self.assertEqual(json.loads(resumed[1])["hash"], json.loads(unbroken[26])["hash"])
            self.assertEqual(resumed[2:], unbroken[27:])

    def test_a_snapshot_outlives_line_ends_but_not_an_edit(self) -> None:
        self.run_file(0, "--save-at", "0", "--snapshot", "s")
        self.file.write_text("\ufeff" + json.dumps(json.loads(scenario()), indent=2), "utf-8", newline="\r\n")
        self.run_file(0, "--resume", "s")
        self.file.write_text(scenario(ticks=61))
        self.assertIn("s: the snapshot is of another scenario, or a.json has been", self.run_file(2, "--resume", "s"))

    def test_refusals_lose_nothing(self) -> None:
        self.run_file(0, "--save-at", "20", "--snapshot", "s")
        (self.folder / "cut").write_bytes((self.folder / "s").read_bytes()[:-9])
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for arguments, cause in [
            ("--save-at 1", "go together"),
            ("--snapshot s", "go together"),
            ("--save-at 61 --snapshot s", "from 0 to 60"),
            ("--resume s --save-at 19 --snapshot s", "from 20 to 60"),
            ("--save-at 1 --snapshot a.json", "would overwrite the scenario"),
            ("--save-at 1 --snapshot new -o new", "cannot both go to new"),
            ("--save-at 1 --snapshot no/folder", "cannot write"),
            ("--resume s -o s", "would overwrite the snapshot"),
            ("--resume s --ticks 19", "of tick 20, but the last tick is 19"),
            ("--resume s --profile cocos2d-x-4.0", "taken under standard"),
            ("--resume absent", "absent: cannot read"),
            ("--resume .", "cannot read"),
            ("--resume a.json", "not a snapshot"),
            ("--resume cut", "cut: "),
        ]:
            self.assertIn(cause, self.run_file(2, *arguments.split()))
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)


class Limits(Run):
    def assert_refused(self, text: "str | None", cause: str, memory: int = 128 * MIB) -> None:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
            resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

        if text:
            self.file.write_text(text)
        self.assertIn(cause, self.run_file(2, preexec_fn=cap if CAPPED else None))

    def test_file_size(self) -> None:
        with self.file.open("ab") as file:
            file.truncate(257 * MIB)
        self.assert_refused(None, "at most 256 MiB")

    def test_values(self) -> None:
        self.assert_refused("[" + "0," * 20_000_000 + "0]", "at most 20000000 values")

    def test_nesting(self) -> None:
        self.assert_refused('{"children":[' * 100_000, "nested at most 1000 deep")

    def test_nodes(self) -> None:
        nodes = ",".join(f'{{"name":"{number}"}}' for number in range(1_000_000))
        text = f'{{"ticks":0,"scenes":[{{"name":"s","children":[{nodes}]}}]}}'
        self.assert_refused(text, "at most 1000000 nodes", 384 * MIB)

    def test_ticks(self) -> None:
        self.assert_refused(scenario(ticks=100_000_001), "from 0 to 100000000")

    def test_names_that_double(self) -> None:
        actions: dict[str, object] = {"0": {"type": "Show"}}
        actions |= {str(level + 1): {"type": "Sequence", "actions": [str(level)] * 2} for level in range(100)}
        self.assert_refused(scenario("100", actions=actions), "250000 parts")
        self.file.write_text(scenario(actions=actions))
        self.run_file(0)  # Unused, each is looked at once.

    def test_names_that_refer_to_themselves(self) -> None:
        actions = {"ping": {"type": "Reverse", "action": "pong"}, "pong": "ping"}
        self.assert_refused(scenario("ping", actions=actions), "contains itself")

    def test_callbacks_that_set_each_other_off(self) -> None:
        again = {"do": "run", "node": "hero", "action": "echo"}
        for commands in [again], [again, again], [again] + [{"do": "set", "node": "hero", "opacity": 1}] * 10_000:
            actions = {"echo": {"type": "CallFunc", "name": "echo", "commands": commands}}
            self.assert_refused(scenario("echo", actions=actions), "each other", 1024 * MIB)

    def test_commands_inside_commands(self) -> None:
        load: dict[str, object] = {"do": "load_texture", "path": str(FIXTURES / "scenarios" / "walker.png")}
        for _ in range(200):
            load = load | {"commands": [load]}
        self.assert_refused(scenario(timeline=[load | {"tick": 1}]), "at most 128 deep")

    def test_a_billion_instant_laps(self) -> None:
        laps = {"type": "Repeat", "times": 10**9, "action": {"type": "CallFunc", "name": "lap"}}
        self.assert_refused(scenario(laps), "limit", 256 * MIB)


if __name__ == "__main__":
    unittest.main()
