"""Checks that would check nothing, or less than they seem to. Usage: test_false_passes.py OFFSTAGE"""
import json
import unittest
from typing import Any

from user import BATTLE, EASE, User, slide

LOAD = {"tick": 2, "do": "load_texture", "path": "art/../coin.png"}


class Selections(User):
    def test_a_golden_that_record_narrowed_is_out_of_date(self) -> None:
        self.offstage(0, "test", "--update", self.scenario("a", slide(9), record={"fields": ["x"]}))
        self.scenario("a", {**slide(9), "by": [9, 999]})
        self.assertIn("the golden is out of date", self.offstage(1, "test").stdout)

    def test_a_pass_by_less_says_so(self) -> None:
        for origin, record, said in (
                ({}, {"fields": ["x", "y"]}, "the fields x, y"),
                ({"engine": "any"}, {"fields": ["x", "y", "z", "width", "height", "value", "frame"]}, "7 fields"),
                ({"host": "game"}, {"nodes": ["hero"], "every": 5, "events": False},
                 "1 node; one tick in 5; no events")):
            rest = self.offstage(0, "run", self.scenario("a", record=record)).stdout.split("\n", 1)[1]
            (self.folder / "a.trace.jsonl").write_text(
                json.dumps({"offstage_trace": 1, **origin, **record}) + "\n" + rest)
            line = f"  partial  compared only by what the golden records: {said}\n"
            self.assertEqual(self.offstage(0, "test", self.scenario("a"), "--github", "--junit", "a.xml").stdout,
                             f"ok   a.scenario.json\n    {line}1 passed, 0 failed\n")
            self.assertIn(f"<system-out>{line}</system-out>", (self.folder / "a.xml").read_text())
        self.assertNotIn("partial", self.offstage(0, "test", self.scenario("a", record=record)).stdout)

    def test_traces_with_nothing_in_common_are_not_the_same(self) -> None:
        host = {"host": "game"}
        cases: list[tuple[dict[str, Any], dict[str, Any], str | None]] = [
            ({"nodes": ["a"]}, {"nodes": ["b"]}, "node"),
            ({"nodes": []}, {}, "node"),
            ({"fields": ["x"]}, {"fields": ["y"]}, "field"),
            ({**host, "fields": ["heat"]}, {}, "field"),
            ({**host, "fields": ["heat"]}, {**host, "fields": ["ammo"]}, "field"),
            ({**host, "fields": ["heat"]}, {**host, "fields": ["ammo", "heat"]}, None),
            ({**host, "fields": ["heat"]}, host, None),
            ({"nodes": ["a", "b"], "fields": ["x"]}, {"nodes": ["b"]}, None),
            ({"nodes": []}, {"nodes": []}, None),
            ({"fields": []}, {"fields": []}, None),
        ]
        for first, second, missing in cases:
            for name, keys in (("p", first), ("q", second)):
                (self.folder / name).write_text(json.dumps({"offstage_trace": 1, **keys}) + '\n{"end":3}\n')
            for a, b in ("pq", "qp"):
                self.assertEqual(self.offstage(1 if missing else 0, "diff", a, b).stdout,
                                 f"{a} and {b} record no {missing} in common, so their values cannot be compared\n"
                                 if missing else "")


class Expectations(User):
    def expecting(self, expectation: dict[str, object]) -> str:
        recruit = {"name": "late", "actor": {"archetype": "fighter", "ai": False}}
        later = [{**LOAD, "name": "alias"},
                 {"do": "run", "node": "rock", "action": {"type": "CallFunc", "name": "ring"}},
                 {"do": "schedule", "node": "rock", "name": "beat", "interval": 1},
                 {"do": "add", "parent": "field", "node": recruit}]
        return self.scenario("a", **{**BATTLE, "ticks": 0}, timeline=[{**command, "tick": 9} for command in later],
                             inputs={"jump": {"commands": []}}, expect=[expectation])

    def test_what_can_never_happen_is_pointed_out(self) -> None:
        for event, key, right, wrong, said in (
                ("call", "name", "ring", "rign", 'did you mean "ring"?'),
                ("call", "name", "ring", "beat", 'unknown CallFunc "beat"'),
                ("timer", "name", "beat", "Beat", 'did you mean "beat"?'),
                ("input", "name", "jump", "jumb", 'did you mean "jump"?'),
                ("load_failed", "name", "coin.png", "coins.png", 'did you mean "coin.png"?'),
                ("loaded", "name", "coin.png", "alias", 'unknown picture "alias"'),
                ("state", "state", "dying", "dieing", 'did you mean "dying"?'),
                ("swing", "attack", "special", "specal", 'did you mean "special"?'),
                ("effect", "name", "blood", "blod", 'did you mean "blood"?'),
                ("died", "node", "late", "rock", 'unknown actor "rock"'),
                ("hit", "by", None, "elv", 'did you mean "elf"?'),
                ("hit", "damage", 7, "7", "must be a number"),
                ("hit", "critical", True, 1, "must be true or false")):
            with self.subTest(event=event, wrong=wrong):
                self.offstage(0, "test", self.expecting({"event": event, key: right, "count": 0}))
                name = self.expecting({"event": event, key: wrong, "count": 0})
                only_warns = event in ("call", "timer")
                complaint = self.offstage(0, "test").stdout if only_warns else self.offstage(2, "test").stderr
                self.assertIn(f"expect[0].{key}: ", complaint)
                self.assertIn(said, complaint)
                self.offstage(0, "run", name)
                self.offstage(1, "test", self.expecting({"event": event, key: wrong, "count": 1}))
        self.offstage(2, "test", self.expecting({"event": "notification", "name": "walk", "count": 0}))

    def test_only_an_actor_has_an_actors_fields(self) -> None:
        for form in ({"field": "hp", "min": 0}, {"field": "target", "tick": 0, "equals": None}):
            self.offstage(0, "test", self.expecting({"node": "elf", **form}))
            self.assertIn("only an actor has this field",
                          self.offstage(2, "test", self.expecting({"node": "rock", **form})).stderr)


class Blessing(User):
    def test_a_golden_that_a_plain_test_fails(self) -> None:
        for options in (["--profile", "cocos2d-x-3.17"], ["--fps", "30"]):
            warning = f"made with {' '.join(options)}; with it as the golden, a plain `offstage test` fails\n"
            self.change("a", EASE, EASE)
            self.offstage(1, "test", *options)
            self.assertEqual(self.offstage(0, "review", "--accept").stdout.count(warning), 1)
            self.offstage(1, "test")
            self.assertNotIn("warning", self.offstage(0, "review", "--accept").stdout)
            self.assertIn(warning, self.offstage(0, "test", "--update", *options).stdout)
        still = self.scenario("b", None)
        self.assertNotIn("warning", self.offstage(0, "test", still, "--update", "--profile", "cocos2d-x-4.0").stdout)

    def test_a_load_that_fails_unawares(self) -> None:
        warning = 'warning: "coin.png" fails to load in tick 2, and the scenario neither handles nor expects that: '
        self.offstage(1, "test", self.scenario("a", timeline=[LOAD, {**LOAD, "tick": 5}]))
        self.assertIn(warning, self.offstage(0, "review", input="").stdout)
        said = self.offstage(0, "test", "--update").stdout
        self.assertIn(warning, said)
        self.assertEqual(said.count("warning"), 1)
        self.assertNotIn("warning", self.offstage(0, "test").stdout)
        handled = self.scenario("b", timeline=[{**LOAD, "on_failure": []}])
        expected = self.scenario("c", timeline=[LOAD], expect=[{"event": "load_failed", "count": 1}])
        self.assertNotIn("warning", self.offstage(0, "test", "--update", handled, expected).stdout)


class Destinations(User):
    def test_no_file_of_another_kind_is_replaced(self) -> None:
        self.offstage(0, "test", "--update", self.scenario("a"))
        (self.folder / "picture").write_bytes(b"\x89PNG")
        for command, suffix in ((["view", "a.scenario.json", "-o"], "html"), (["ease", "SineIn", "-o"], "svg"),
                                (["test", "--report"], "html"), (["test", "--junit"], "xml")):
            before = self.files()
            for name in ("a.trace.jsonl", "b.PNG", "b.plist", "b.svg" if suffix == "html" else "b.html"):
                self.assertIn(f"end the name with .{suffix}", self.offstage(2, *command, name).stderr)
            self.assertIn("would overwrite", self.offstage(2, *command, "picture").stderr)
            self.assertEqual(self.files(), before)
            for name in (f"plain-{suffix}", f"plain-{suffix}", "/dev/null"):
                self.offstage(0, *command, name)

    def test_two_reports_need_two_files(self) -> None:
        self.scenario("sub/a", expect=[{"finite": True}])
        for other in ("out", "sub/../out"):
            self.assertIn("of their own", self.offstage(2, "test", "--junit", "out", "--report", other).stderr)
        self.offstage(0, "test", "--junit", "out", "--report", "sub/out")


if __name__ == "__main__":
    unittest.main()
