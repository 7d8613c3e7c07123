"""`offstage init` and `offstage list lua` on small games. Usage: test_commands.py OFFSTAGE"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = os.path.abspath(sys.argv.pop(1))
START = "cc.Director:getInstance():runWithScene(cc.Scene:create())\n"


class Game(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name)
        self.root = self.outside / "my game"

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def offstage(self, *arguments, status=0):
        environment = {key: value for key, value in os.environ.items() if key != "CI"}
        done = subprocess.run([OFFSTAGE, *arguments], cwd=self.root, capture_output=True, text=True, env=environment)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def scenario(self):
        return json.loads((self.root / "tests/start.scenario.json").read_text())

    def test_the_first_scenario_becomes_a_test(self):
        design = "cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(720, 1280, 4)\n"
        self.write("src/main.lua", design + START)
        self.assertIn("runs with no error", self.offstage("init"))
        self.assertEqual((self.scenario()["script"], self.scenario()["size"]), ("../src/main.lua", [720, 1280]))
        self.offstage("test", "--update")
        self.assertIn("1 passed", self.offstage("test"))

    def test_config_json_gives_the_script_and_the_screen(self):
        self.write("lua/boot.lua", START)
        settings = {"entry": "lua/boot.lua", "width": 960, "height": 640, "isLandscape": False}
        self.write("config.json", "\ufeff" + json.dumps({"init_cfg": settings}))
        self.offstage("init", str(self.root))
        self.assertEqual((self.scenario()["script"], self.scenario()["size"]), ("../lua/boot.lua", [640, 960]))

    def test_no_file_is_replaced(self):
        self.write("main.lua", START)
        self.write("tests/start.scenario.json", '{"script": "../main.lua", "ticks": 1}')
        self.assertIn("kept", self.offstage("init", "main.lua"))
        self.assertEqual(self.scenario()["ticks"], 1)

    def test_calls_that_need_a_stand_in_are_listed_and_the_stand_ins_work(self):
        self.write("src/main.lua", START + "require 'level'")
        self.write("src/level.lua", "-- cc.Comment:create()\r\n"
                   "local text = [[cc.Text:create()]] .. 'cc.Text:new()'\r\n"
                   "cc.Mine = {create = function() end}; cc.Mine:create()\r\n"
                   "local water = cc.Water:create()\r\n"
                   "water:setPhysicsBody(cc.PhysicsBody:createBox())\r\n"
                   "require('lfs') cc.Water:create()\r\n")
        printed = self.offstage("init")
        self.assertIn("makes 4 calls", printed)
        for line in ["cc.Water:create, at src/level.lua:4 and 1 more", "cc.Node:setPhysicsBody, at src/level.lua:5",
                     "cc.PhysicsBody:createBox, at src/level.lua:5", "lfs, at src/level.lua:6", "with 1 Lua error"]:
            self.assertIn(line, printed)
        stand_ins = (self.root / "tests/stand-ins.lua").read_text().split("\n\n")[1]
        self.write("tests/stand-ins.lua", stand_ins.replace("-- ", ""))
        self.assertIn("runs with no error", self.offstage("init"))

    def test_the_commands_that_it_suggests_work(self):
        self.write("Main.lua", START)
        self.write("config.json", '{"init_cfg": {"width": 480, "height": 800}}')
        for line in self.offstage("init", str(self.root)).splitlines()[-2:]:
            self.offstage(*shlex.split(line.partition(" offstage ")[2]))
        self.assertEqual(self.scenario()["size"], [800, 480])  # The engine takes a game to be landscape.

    def test_ordinary_mistakes_are_named(self):
        self.write("src/main.luac", "\x1bLJ")
        self.assertIn("compiled Lua", self.offstage("init", status=2))
        self.write("src/main.lua", "pcall(require, 'shop') local a = cc.Sprite:create('a.png') Store:buy(a)")
        self.write("src/Shop.lua", "local function open(Door) Door:open() end")
        self.write("Res/a.png", "")
        printed = self.offstage("init")
        for words in ['Shop.lua" differs in letter case', 'Res/a.png" differs', "makes 1 call", "Store:buy, at"]:
            self.assertIn(words, printed)
        self.assertNotIn("--update", printed)

    def test_a_link_does_not_lead_out_of_the_game(self):
        self.write("src/main.lua", START + "print(io.open('res/secret.txt'))")
        (self.outside / "secret.txt").write_text("secret")
        (self.root / "res").symlink_to(self.outside)
        self.offstage("init")
        printed = self.offstage("run", "tests/start.scenario.json")
        self.assertIn("No such file", printed)
        self.assertIn("leads out of the game's folder", printed)

    def test_the_list_has_all_three_kinds(self):
        self.root.mkdir()
        kinds = {line.split()[0]: line.split()[1] for line in self.offstage("list", "lua").splitlines()}
        names = ["cc.Node:addChild", "cc.SimpleAudioEngine:playMusic", "cc.PhysicsBody:*"]
        self.assertEqual([kinds[name] for name in names], ["simulated", "seen", "unsupported"])


if __name__ == "__main__":
    unittest.main()
