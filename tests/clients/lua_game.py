"""What the tests of Lua replays share: a copy of the game in fixtures/replay/moles, with a client written for it."""
import json
import random
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
FIXTURE = Path(__file__).resolve().parents[2] / "fixtures/replay/moles"


def touch(tick, phase, x, y, **more):
    return {"tick": tick, "input": "touch", "with": {"phase": phase, "at": [x, y], **more}}


def tap(tick, x, y):
    return [touch(tick, "began", x, y), touch(tick + 1, "ended", x, y)]


def uneven_frames(count):
    dice = random.Random(1)
    return [round(dice.uniform(0.012, 0.022), 6) for _ in range(count)]


# The first finger goes up during the transition, where nobody hears of it.
INPUTS = [*tap(5, 9, 9), touch(40, "began", 100.25, 50), touch(41, "began", 7, 7, id=1), touch(45, "moved", 130.1, 50),
          touch(46, "ended", 130.1, 50), touch(47, "cancelled", 7, 7, id=1),
          {"tick": 70, "input": "key", "with": {"phase": "pressed", "code": 59}}, *tap(80, 1, 1),
          *tap(90, 1, 310), *tap(100, 1, 310), *tap(130, 1, 310)]


class LuaGame(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.game = self.folder / "game"
        shutil.copytree(FIXTURE, self.game)
        self.scenario = json.loads((self.game / "moles.scenario.json").read_text())
        self.change_scenario()

    def offstage(self, *arguments, given="", status=0):
        done = subprocess.run([OFFSTAGE, *arguments], cwd=self.folder, input=given, text=True, capture_output=True,
                              timeout=120, check=False)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr + done.stdout[-2000:])
        return done

    def change_scenario(self, **keys):
        (self.game / "moles.scenario.json").write_text(json.dumps({**self.scenario, **keys}))
        self.offstage("client", "game/moles.scenario.json", "-o", "game/src/offstage_client.lua")

    def record(self, folder="game", status=0, **keys):
        draft = json.dumps({"scenario": "moles", "inputs": INPUTS, **keys})
        done = self.offstage("replay", "--record", "--scenarios", folder, "-", given=draft, status=status)
        return done.stderr if status else json.loads(done.stdout)

    def verify_all(self, logs, *options):
        done = self.offstage("verify", "--scenarios", "game", "--jobs", "1", *options, status=None,
                             given="".join(json.dumps(log) + "\n" for log in logs))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def verify(self, log, *options):
        return self.verify_all([log], *options)[0]
