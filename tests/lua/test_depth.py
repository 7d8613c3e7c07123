"""Touches on a node with depth land where the camera shows it."""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = sys.argv.pop(1)

# The item is 100 wide, and as far behind the window as the camera is in front of it. So it looks 50 wide.
SCRIPT = """
local director, scene = cc.Director:getInstance(), cc.Scene:create()
local item = cc.MenuItemSprite:create(cc.Sprite:create():setContentSize(100, 100), nil)
item:registerScriptTapHandler(function() print("tapped") end)
scene:addChild(cc.Menu:create(item):setPositionZ(-director:getZEye()))
director:runWithScene(scene)
"""


class Depth(unittest.TestCase):
    def is_tapped(self, x: int) -> bool:
        touches = [{"tick": 2 + i, "do": "touch", "phase": phase, "at": [x, 160]}
                   for i, phase in enumerate(("began", "ended"))]
        scenario = {"ticks": 5, "size": [480, 320], "script": "main.lua", "timeline": touches}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "main.lua").write_text(SCRIPT)
            Path(folder, "a.scenario.json").write_text(json.dumps(scenario))
            trace = subprocess.check_output([OFFSTAGE, "run", Path(folder, "a.scenario.json")], encoding="utf-8")
        self.assertNotIn('"error"', trace)
        return "tapped" in trace

    def test_a_distant_item_is_smaller(self) -> None:
        self.assertEqual([self.is_tapped(x) for x in (213, 217, 263, 267)], [False, True, True, False])


if __name__ == "__main__":
    unittest.main()
