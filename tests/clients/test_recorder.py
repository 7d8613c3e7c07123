"""Tests of offstage_recorder.hpp on a stand-in for the engine. Usage: test_recorder.py OFFSTAGE"""
import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
HERE = Path(__file__).resolve().parent
FLAGS = ["-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{HERE}/engine", f"-I{HERE.parents[1]}/clients"]
TEXT = '"\u65e5"\\\n\ufffd'


def prints(*texts):
    return [{"event": "print", "text": text} for text in texts]


LEVEL = {"Scene#2": {}, "play": {"parent": "Scene#2", "text": "Play"},
         "TextWidget": {"parent": "Scene#2", "text": "ann"}}
TICKS = [
    {"tick": 0, "scene": "Scene", "events": prints("327741615"), "nodes": {  # mt19937's first number for the seed 7.
        "Scene": {}, "Sprite": {"z_order": -1, "parent": "Scene"},
        "Sprite#2": {"y": 0.1, "parent": "Scene", "text": TEXT},
        "Sprite#3": {"z_order": 5, "parent": "Scene", "frame": "hero.png"}}},
    {"tick": 1, "nodes": {"Sprite#3": {"x": 2.5}, "Shot": {"parent": "Sprite#3"}}, "events": prints("began 0 210 600")},
    {"tick": 2, "events": prints("moved 3 10 640", "cancelled 3 10 0"), "nodes": {
        "Sprite#2": {"y": "NaN"}, "Sprite#3": {"x": 5, "frame": None}, "Shot#2": {"parent": "Sprite#3"}, "Shot": None}},
    {"tick": 3, "scene": "@transition", "events": prints("down"),
     "nodes": {"Sprite#3": {"x": 7.5}, **LEVEL, "@transition": {"opacity": 42}}},
    {"tick": 4, "scene": "Scene#2", "events": prints("ended 0 210 600"),
     "nodes": dict.fromkeys(["@transition", "Scene", "Shot#2", "Sprite", "Sprite#2", "Sprite#3"])},
    {"tick": 5, "scene": "Scene", "nodes": {
        "Scene": {}, "Sprite": {"z_order": -1, "parent": "Scene"},
        "Sprite#2": {"y": "NaN", "parent": "Scene", "text": TEXT},
        "Sprite#3": {"x": 12.5, "z_order": 5, "parent": "Scene"}, "Shot#2": {"parent": "Sprite#3"},
        **dict.fromkeys(LEVEL)}},
    {"tick": 6, "scene": None, "nodes": dict.fromkeys(["Scene", "Shot#2", "Sprite", "Sprite#2", "Sprite#3"])},
    {"end": 100},
]


class Recorder(unittest.TestCase):
    maxDiff = None

    def check(self, engine):
        with tempfile.TemporaryDirectory() as folder:
            game, trace = Path(folder) / "game", Path(folder) / "trace.jsonl"
            subprocess.run([*shlex.split(os.environ.get("CXX", "c++")), *FLAGS, f"-DENGINE={engine}",
                            HERE / "recorded_game.cpp", "-o", game], check=True, timeout=300)
            subprocess.run([game, trace], check=True, timeout=60)
            header, *ticks = map(json.loads, trace.read_text(encoding="utf-8").splitlines())
            self.assertEqual(ticks, TICKS)
            self.assertEqual((header["fps"], "world" in header["fields"]), (4, False))
            subprocess.run([OFFSTAGE, "diff", trace, trace], check=True, timeout=60, stdout=subprocess.DEVNULL)
            failed = subprocess.run([game, folder], capture_output=True, timeout=60, check=False)
            self.assertEqual((failed.returncode, failed.stderr), (1, f"offstage: cannot write {folder}\n".encode()))

    def test_an_engine_whose_director_reads_the_clock(self):
        self.check(310)

    def test_3_17(self):
        self.check(317)

    def test_an_engine_that_does_not_number_its_objects(self):
        self.check(400)

    def test_axmol(self):
        self.check("AXMOL")


if __name__ == "__main__":
    unittest.main()
