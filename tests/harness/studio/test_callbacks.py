"""The callbacks of a Lua timeline, which only `standard` calls. Usage: test_callbacks.py OFFSTAGE"""
import json
import unittest
from pathlib import Path

from project import Project


class Callbacks(Project):
    def test_profiles(self) -> None:
        self.write("main.lua", Path(__file__).with_name("callbacks.lua").read_text("utf-8"))
        path = self.write("a.scenario.json", json.dumps({"script": "main.lua", "ticks": 30}))
        records = self.records(path, "--profile", "standard")
        self.assertEqual([event["text"] for record in records for event in record.get("events", []) if "text" in event],
                         ["kept\t15", "clip\t20", "last\t20"])
        done = self.offstage(0, "run", path, "--profile", "cocos2d-x-3.17")
        self.assertNotIn('"print"', done.stdout)
        self.assertIn("cocos2d-x never calls the Lua function that setLastFrameCallFunc gets", done.stderr)


if __name__ == "__main__":
    unittest.main()
