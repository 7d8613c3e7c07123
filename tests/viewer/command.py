"""What the tests here share: running the command, which is their first argument, in a folder of their own."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
SLIDE = {"type": "EaseInOut", "rate": 3.5, "action": {"type": "MoveBy", "duration": 1, "by": [300, 0]}}


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def tearDown(self) -> None:
        self.scratch.cleanup()

    def attempt(self, *arguments: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        plain = {key: value for key, value in os.environ.items() if key not in ("CI", "GITHUB_ACTIONS")}
        return subprocess.run([OFFSTAGE, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8",
                              errors="replace", timeout=120, check=False, env=plain, **options)

    def output(self, *arguments: str, status: int = 0, **options: Any) -> str:
        done = self.attempt(*arguments, **options)
        self.assertEqual(done.returncode, status, done)
        return done.stderr if status == 2 else done.stdout

    def scenario(self, name: str, *children: dict[str, Any], **keys: Any) -> str:
        """By default a red box, `hero`, slides for 60 of 70 ticks."""
        hero = {"name": "hero", "position": [40, 140], "size": [40, 40], "color": [255, 0, 0], "run": [SLIDE]}
        scenes = [{"name": "stage", "children": list(children) or [hero]}]
        (self.folder / f"{name}.scenario.json").write_text(json.dumps({"ticks": 70, "scenes": scenes, **keys}))
        return f"{name}.scenario.json"

    def trace(self, name: str, header: dict[str, Any], *lines: dict[str, Any]) -> str:
        text = "".join(json.dumps(line) + "\n" for line in [{"offstage_trace": 1, **header}, *lines])
        (self.folder / name).write_text(text)
        return name
