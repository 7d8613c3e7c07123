"""`offstage explore` on the example game, with bugs planted in it. Usage: test_explore.py OFFSTAGE"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

OFFSTAGE = os.path.abspath(sys.argv.pop(1))
EXAMPLE = Path(__file__).resolve().parents[2] / "examples/fireflies"
STING = "    Match.lives = Match.lives - 1\n"


class Explore(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(shutil.copytree(EXAMPLE, Path(folder.name) / "game"))
        self.found = self.root / "found"
        self.start({})

    def start(self, keys):
        scenario = {"script": "../src/main.lua", "ticks": 1, **keys}
        (self.root / "tests/start.scenario.json").write_text(json.dumps(scenario))

    def plant(self, name, old, new):
        """Returns the number of the last line that it has put there."""
        path = self.root / "src" / name
        before, found, after = path.read_text().partition(old)
        self.assertTrue(found, old)
        path.write_text(before + new + after)
        return (before + new).rstrip("\n").count("\n") + 1

    def offstage(self, *arguments, status):
        done = subprocess.run([OFFSTAGE, *arguments], cwd=self.root, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def explore(self, *options, status=1):
        usual = ["tests/start.scenario.json", "-o", "found", "--runs", "4", "--seconds", "10"]
        return self.offstage("explore", *usual, *options, status=status)

    def the_finding(self, pattern):
        """It must fail as a test while the bug is there, and pass once the game is fixed."""
        [path] = self.found.glob("*.scenario.json")
        self.assertRegex(path.name, pattern)
        done = subprocess.run([OFFSTAGE, "test", str(path)], capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0, done.stdout)
        shutil.copytree(EXAMPLE / "src", self.root / "src", dirs_exist_ok=True)
        self.offstage("test", "found", status=0)
        return json.loads(path.read_text())

    def test_a_sound_game_has_no_finding_and_its_lines_are_counted(self):
        (self.root / "src/unused.lua").write_text("-- a comment\nlocal function never()\n    return 1\nend\n")
        self.assertIn("0 findings", self.explore("--seconds", "25", status=0))
        records = {Path(record.split("SF:")[1].split("\n")[0]).name: record
                   for record in (self.found / "coverage.info").read_text().split("end_of_record")[:-1]}
        self.assertIn("DA:3,0\n", records["unused.lua"])
        self.assertNotIn("DA:1,", records["unused.lua"])
        self.assertNotIn(",0\n", records["result.lua"].replace("DA:", ""))

    def test_an_error_is_shrunk_to_the_taps_that_matter(self):
        line = self.plant("match.lua", STING, "    Match.sounds.sting()\n")
        printed = self.explore("--junit", "report.xml")
        self.assertIn(f'"match.lua"]:{line}: attempt to index field', printed)
        self.assertIn("stack traceback", printed)
        self.assertEqual(len(ElementTree.parse(self.root / "report.xml").findall(".//failure")), 1)
        timeline = self.the_finding(f"^error-match-{line}\\.")["timeline"]
        self.assertEqual([entry["do"] for entry in timeline], ["tap", "tap"])
        self.assertEqual(timeline[0]["node"], "play_button")

    def test_a_freed_node_is_found(self):
        self.plant("play.lua", "    firefly:removeFromParent()\n",
                   "    firefly:removeFromParent()\n    firefly:pause()\n")
        self.assertIn("has been freed", self.explore())
        self.the_finding("^error-play-")

    def test_a_nan_is_found(self):
        self.plant("play.lua", "    wasp:removeFromParent()\n",
                   "    hud.score:setRotation(Match.streak / Match.streak)\n")
        self.assertIn("score.rotation is NaN", self.explore())
        self.the_finding("^not-finite-score")

    def test_an_assertion_is_found(self):
        self.plant("play.lua", "    hud.score:setString(Match.score)\n", "    scene:addChild(points)\n")
        self.assertIn("already has a parent", self.explore())
        self.the_finding("^assertion-play-")

    def test_an_endless_loop_is_found(self):
        self.start({"limits": {"instructions": 2000000}})
        self.plant("match.lua", STING, "    while Match.lives > 0 do end\n")
        self.assertIn("endless loop", self.explore())
        self.assertEqual(len(self.the_finding("^halt-match")["timeline"]), 2)

    def test_a_broken_rule_is_found_after_the_scenarios_own_timeline(self):
        rule = {"lua": "Match.score", "min": 0}
        self.start({"ticks": 5, "timeline": [{"tick": 5, "do": "tap", "text": "Play"}],
                    "expect": [{"tick": 5, "lua": "Match.lives", "equals": 3}, rule]})
        self.plant("match.lua", STING, STING + "    Match.score = Match.score - 100\n")
        self.explore()
        scenario = self.the_finding("^rule-")
        self.assertEqual((scenario["expect"], len(scenario["timeline"])), ([rule], 2))

    def test_what_is_unsupported_is_no_bug_of_the_game(self):
        self.plant("match.lua", STING, "    cc.PhysicsBody:createBox()\n")
        self.assertRegex(self.explore(status=0), "not the game's bug.*cc.PhysicsBody:createBox")
        self.assertEqual(list(self.found.glob("*.json")), [])

    def test_growth_is_a_warning(self):
        self.plant("match.lua", "SECONDS = 20", "SECONDS = 1")
        self.plant("play.lua", "    Match.start()\n",
                   "    Match.start()\n"
                   "    cc.Director:getInstance():getScheduler():scheduleScriptFunc(type, 9, false)\n")
        self.assertIn("warning: script timers grow with each visit", self.explore("--seconds", "25", status=0))

    def test_a_state_with_no_way_out_is_a_warning(self):
        self.plant("menu.lua", "    return scene\n", "    scene:getChildByName('play_button'):setEnabled(false)\n"
                   "    return scene\n")
        self.assertIn("warning: no input does anything", self.explore("--seconds", "20", status=0))

    def test_the_number_of_jobs_changes_nothing_and_no_changed_file_is_replaced(self):
        self.plant("match.lua", STING, "    assert(Match.lives > 2)\n" + STING)
        first = self.explore("--runs", "10", "-j", "1")
        [path] = self.found.glob("*.json")
        written = path.read_text()
        self.assertEqual(self.explore("--runs", "10", "-j", "5"), first)
        path.write_text(written + "\n")
        self.explore("--runs", "10")
        self.assertCountEqual([each.read_text() for each in self.found.glob("*.json")], [written, written + "\n"])

    def test_a_drag_lasts_many_ticks(self):
        self.plant("main.lua", "Match = ", """
            local moves, drags = 0, cc.EventListenerTouchOneByOne:create()
            drags:registerScriptHandler(function() moves = 0 return true end, 40) -- Began.
            drags:registerScriptHandler(function() moves = moves + 1 assert(moves < 8) end, 41) -- Moved.
            cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(drags, -1)
            Match = """)
        self.explore()
        [drag] = self.the_finding("error")["timeline"]
        self.assertEqual(drag["do"], "drag")
        self.assertGreaterEqual(drag["ticks"], 8)

    def test_an_interrupted_search_keeps_what_it_has_found(self):
        self.plant("main.lua", "Match = ",
                   "cc.Director:getInstance():getScheduler():scheduleScriptFunc(error, 0, false)\n"
                   "Match = ")
        command = [OFFSTAGE, "explore", "tests/start.scenario.json", "-o", "found", "--runs", "1000000"]
        with subprocess.Popen(command, cwd=self.root, stdout=subprocess.PIPE, text=True) as search:
            while not self.found.exists():
                time.sleep(0.05)
            time.sleep(3)
            search.send_signal(signal.SIGINT)
            self.assertIn("stopped early: 1 finding", search.communicate(timeout=120)[0])
        self.assertEqual((search.returncode, len(list(self.found.glob("error*.json")))), (1, 1))

    def test_bad_input_is_refused(self):
        self.start({"ticks": 5, "timeline": [{"tick": 5, "do": "tap", "text": "Quit"}]})
        self.assertIn("Quit", self.explore(status=2))
        (self.root / "tests/start.scenario.json").write_text('{"ticks": 1, "scenes": [{"name": "s"}]}')
        self.assertIn('only a scenario with a "script"', self.explore(status=2))

    def test_the_test_command_writes_coverage_too(self):
        (self.root / "tests/start.scenario.json").unlink()
        self.assertRegex(self.offstage("test", "--coverage", "lua.info", status=0), r"reached \d+ of the \d+ lines")
        self.assertIn("src/play.lua\n", (self.root / "lua.info").read_text())
        self.assertIn("scenario", self.offstage("test", "--coverage", "tests/menu.scenario.json", status=2))


if __name__ == "__main__":
    unittest.main()
