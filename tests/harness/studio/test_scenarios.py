"""Keyframes and Studio nodes in scenarios. Usage: test_scenarios.py OFFSTAGE"""
import json
import unittest
from typing import Any

from project import Project

SLIDE = {"property": "position", "keys": [{"frame": 0, "value": [0, 0]}, {"frame": 60, "value": [60, 0]}]}
BELL = {"property": "event", "keys": [{"frame": 15, "value": "ring"}]}


def track(name: str, *values: object, **first: object) -> dict[str, object]:
    keys = [{"frame": 10 * i, "value": value} for i, value in enumerate(values)]
    return {"property": name, "keys": [{**keys[0], **first}, *keys[1:]]}


class Scenarios(Project):
    def with_node(self, ticks: int, timeline: Any = (), **keys: object) -> str:
        scenes = [{"name": "main", "children": [{"name": "a", **keys}]}]
        return self.write("res/s.scenario.json", json.dumps({"ticks": ticks, "scenes": scenes, "timeline": timeline}))

    def test_every_property(self) -> None:
        tracks = [track("position", [0, 0], [10, 20], ease="EaseQuadraticActionIn"), track("rotation", 0, [90, 30]),
                  track("scale", 1, 3), track("skew", [0, 0], [2, 4], ease="none"), track("anchor", [0, 0], [1, 1]),
                  track("opacity", 0, 200), track("color", [0, 0, 0], [20, 40, 60]), track("visible", False, True),
                  track("z_order", 7, 8)]
        node = self.last(self.with_node(5, keyframes={"tracks": tracks}, play={}))["a"]
        wanted = {"x": 2.5, "y": 5, "rotation": 45, "scale_y": 2, "skew_y": 0, "anchor_x": 0.5, "opacity": 100,
                  "color": [10, 20, 30], "visible": False, "z_order": 7}
        self.assertEqual({key: node[key] for key in wanted}, wanted)

    def test_commands(self) -> None:
        timeline = [{"tick": tick, "node": "a", **command} for tick, command in enumerate([
            {"do": "play", "clip": "late", "from": 35}, {"do": "set_clip_speed", "speed": 2}, {"do": "pause_clip"},
            {"do": "seek_clip", "frame": 50}, {"do": "resume_clip"}, {"do": "pause_clip", "frame": 3}])]
        path = self.with_node(6, timeline, keyframes={"tracks": [SLIDE], "clips": {"late": [30, 60]}})
        self.assertEqual([record["nodes"]["a"]["x"] for record in self.records(path, "--full")],
                         [35, 36, 38, 50, 50, 3, 3])

    def test_a_parent_plays_a_childs_clip(self) -> None:
        child = {"name": "b", "position": [99, 0], "keyframes": {"tracks": [SLIDE], "clips": {"late": [30, 60]}}}
        control = {**track("play", {"pause_at": 7}, {"clip": "late", "loop": True}), "node": "b"}
        records = self.records(self.with_node(12, keyframes={"tracks": [control]}, play={}, children=[child]), "--full")
        self.assertEqual([records[tick]["nodes"]["b"]["x"] for tick in (0, 9, 10, 12)], [7, 7, 30, 32])

    def test_events_and_snapshots(self) -> None:
        path = self.with_node(80, keyframes={"tracks": [SLIDE, BELL]}, play={"loop": True})
        self.assertEqual(self.events(path), [(15, "ring"), (60, "last_frame"), (76, "ring")])
        for profile in ("standard", "cocos2d-x-3.17"):
            self.offstage(0, "test", "--update", "--rollback", "7", "--profile", profile, path)

    def test_a_tap_on_a_button_is_a_click(self) -> None:
        path = self.with_node(9, [{"tick": 2, "do": "tap", "node": "button"}], studio="Widgets.csb")
        self.assertEqual([name for _, name in self.events(path)], ["click"])

    def test_mistakes(self) -> None:
        backwards = {**SLIDE, "keys": [{"frame": 5, "value": [0, 0]}, {"frame": 4, "value": [0, 0]}]}
        cases: list[tuple[dict[str, object], str]] = [
            ({"play": {}}, 'only a node with "studio" or "keyframes"'),
            ({"studio": "Absent.csb"}, 'there is no file "Absent.csb"'),
            ({"studio": "Events.csb", "play": {"clip": "midle"}}, 'did you mean "middle"'),
            ({"studio": "Events.csb", "play": {"start": 9, "end": 3}}, "not in the range"),
            ({"studio": "Events.csb", "keyframes": {"tracks": []}}, "the keyframes of its file"),
            ({"fit_screen": True}, 'needs "studio"'),
            ({"keyframes": {"tracks": [backwards]}}, "must come after"),
            ({"keyframes": {"tracks": [track("positon", 0)]}}, 'did you mean "position"'),
            ({"keyframes": {"tracks": [track("scale", 0, ease="EaseSinIn")]}}, 'did you mean "EaseSineIn"'),
            ({"keyframes": {"tracks": [track("scale", 0, period=1)]}}, "only an elastic easing"),
            ({"keyframes": {"tracks": [], "clips": {"c": [2, 1]}}}, "cannot end before"),
            ({"keyframes": {"tracks": [], "speed": -1}}, "speed"),
        ]
        for keys, cause in cases:
            self.assertIn(cause, self.offstage(2, "run", self.with_node(1, [], **keys)).stderr)


if __name__ == "__main__":
    unittest.main()
