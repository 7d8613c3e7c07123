"""What the tests of the command share. The first argument of each is the command."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
EASE = {"type": "EaseInOut", "rate": 3.5, "action": {"type": "MoveBy", "duration": 1, "by": [100, 0]}}
SPIN = {"type": "RepeatForever", "action": {"type": "RotateBy", "duration": 1, "by": 90}}
BATTLE: dict[str, Any] = {
    "arena": {"teams": ["red", "blue"], "bounds": [0, 0, 1000, 600]},
    "archetypes": {
        "fighter": {"team": "red", "hurt_effect": "blood",
                    "clips": {clip: {"frames": [0, 5]} for clip in ("attack1", "attack2", "knocked")}},
        "foe": {"extends": "fighter", "team": "blue"}},
    "scenes": [{"name": "field", "children": [
        {"name": "rock"}, {"name": "elf", "position": [100, 300], "actor": {"archetype": "fighter"}},
        {"name": "orc", "position": [210, 300], "actor": {"archetype": "foe", "ai": False}}]}],
}

for variable in ("CI", "OFFSTAGE_UPDATE", "NO_COLOR"):
    os.environ.pop(variable, None)


def slide(distance: float, duration: float = 0.5) -> dict[str, object]:
    return {"type": "MoveBy", "duration": duration, "by": [distance, 0]}


def setting(**variables: str) -> dict[str, str]:
    return {**os.environ, **variables}


class User(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def scenario(self, name: str, action: object = EASE, node: str = "hero", **keys: object) -> str:
        path = self.folder / f"{name}.scenario.json"
        path.parent.mkdir(exist_ok=True)
        scenes = [{"name": "stage", "children": [{"name": node, "run": [action] if action else []}]}]
        path.write_text(json.dumps({"ticks": 60, "scenes": scenes, **keys}))
        return f"{name}.scenario.json"

    def offstage(self, status: int, *arguments: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([OFFSTAGE, *arguments], cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8",
                              timeout=120, check=False, **options)
        self.assertEqual(done.returncode, status, done)
        return done

    def change(self, name: str, before: object = slide(30), after: object = slide(60), **keys: Any) -> None:
        """Makes a golden of one action, and leaves the scenario with another."""
        self.offstage(0, "test", "--update", self.scenario(name, before, **keys))
        self.scenario(name, after, **keys)

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}
