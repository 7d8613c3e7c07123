"""The viewer's stage, panels and comparison. in_browser.py runs these tests."""

import os
import re

from chromium import Chromium
from command import SLIDE
from page import AMBER, FIRST_SIDE, HEALTH, OLDEST, RED, SECOND_SIDE, PageTest
from random_traces import random_case

FIRST_SEED = int(os.environ.get("OFFSTAGE_FIRST_SEED", "1"))
SEEDS = int(os.environ.get("OFFSTAGE_SEEDS", "25"))


class Viewer(PageTest):
    def test_the_first_view_has_what_moves(self) -> None:
        self.view(self.scenario("a"))
        self.assertEqual((self.tick(), self.nodes(), self.plots()), (0, ["stage", "hero"], ["hero.x"]))
        self.assert_box_in_window([40, 140, 80, 180])
        self.browser.press("End")
        self.assert_box_in_window([340, 140, 380, 180])

    def test_a_box_has_its_transform_with_or_without_world(self) -> None:
        box = {"name": "box", "position": [20, 0], "size": [60, 20], "color": [255, 0, 0]}
        arm = {"name": "arm", "position": [200, 250], "rotation": 90, "scale": 2, "children": [box]}
        fields = ["x", "y", "rotation", "scale_x", "scale_y", "width", "height", "color", "parent"]
        for recorded in (fields, [*fields, "world"]):
            self.view(self.scenario("a", arm, record={"fields": recorded}))
            self.assert_box_in_window([200, 90, 240, 210])

    def test_what_is_hidden_or_faded_is_not_painted(self) -> None:
        for action in ({"type": "FadeOut", "duration": 1}, {"type": "Blink", "duration": 10, "times": 1}):
            self.view(self.scenario("a", {"name": "a", "size": [90, 90], "color": [255, 0, 0], "run": [action]}))
            self.browser.press("End")
            self.assertIsNone(self.pixels(RED))

    def test_traces_with_nothing_in_common_are_not_called_the_same(self) -> None:
        for key, first, second in (("node", ["a"], ["b"]), ("field", ["x"], ["y"]), ("node", [], ["b"])):
            self.trace("p.jsonl", {f"{key}s": first}, {"end": 3})
            self.trace("q.jsonl", {f"{key}s": second}, {"end": 3})
            self.view("p.jsonl", "--against", "q.jsonl")
            self.assertEqual(self.browser.texts(".finding .sentence"),
                             [f"The run and the golden record no {key} in common."])

    def test_two_sides_are_told_apart_by_who_fights_whom(self) -> None:
        for third, has_sides in (("b", True), ("a", False)):
            nodes = {name: {"x": x, "state": "idle", "target": target}
                     for name, x, target in (("a", 0, "b"), ("b", 300, None), ("c", 60, third))}
            hit = {"event": "hit", "node": "b", "by": "c"}
            self.trace("p.jsonl", {}, {"tick": 0, "nodes": nodes, "events": [hit]}, {"end": 3})
            self.view("p.jsonl")
            first, second = self.pixels(FIRST_SIDE), self.pixels(SECOND_SIDE)
            if has_sides:
                self.assertLess(first[2], second[0])
            else:
                self.assertEqual((first, second), (None, None))

    def test_keys_and_pointer_move_through_time(self) -> None:
        self.view(self.scenario("a"))
        self.browser.press("ArrowRight", "ArrowRight", "ArrowRight", shift=True)
        self.assertEqual((self.tick(), self.fields()["x"]), (30, "190"))
        self.browser.press("ArrowLeft")
        self.assertEqual(self.tick(), 29)
        self.browser.click(".ruler", across=0.999)
        self.assertEqual(self.tick(), 70)
        self.browser.press("Home", " ")
        self.browser.wait_for('document.querySelector(".play").ariaPressed == "false"')
        self.assertEqual(self.tick(), 70)

    def test_nodes_are_selected_and_fields_plotted(self) -> None:
        fade = {"type": "FadeOut", "duration": 1}
        lamp = {"name": "lamp", "position": [140, 60], "size": [200, 200], "run": [fade]}
        self.view(self.scenario("a", {"name": "hero", "run": [SLIDE]}, lamp), at="node=hero")
        self.browser.press("ArrowUp", "c")
        self.assertEqual(self.nodes(), ["stage"])
        self.browser.press("c", "ArrowDown")
        self.browser.click(".inspector tbody tr:last-child")
        self.assertEqual(self.plots(), ["hero.x", "hero.world"])
        self.browser.click(".stage canvas")
        self.assertEqual(self.plots(), ["hero.world", "lamp.opacity"])
        self.browser.press("/", *"LAM")
        self.assertEqual(self.nodes(), ["lamp"])

    def test_a_golden_is_a_ghost_and_nan_is_marked(self) -> None:
        self.output("run", self.scenario("a"), "-o", "a.jsonl")
        self.view("a.scenario.json", "--against", "a.jsonl", "--within", "x=1", *OLDEST)
        difference, nan = self.browser.texts(".finding .sentence")
        self.assertRegex(difference, rf"^Tick {self.tick()} \(.*\): hero.x is [\d.]+ in the run, but [\d.]+ in the")
        self.assertEqual(nan, "Tick 31 (0.517 s): hero.x is NaN")
        self.assertEqual(self.browser.texts(".lane"), ["Events", "Differs", "Not finite"])
        self.browser.press("n")
        self.assertEqual((self.tick(), self.fields()["x"]), (31, "NaN"))
        self.browser.press("ArrowRight", shift=True)
        self.assertEqual(self.browser.texts(".tree .badge"), ["NaN", "≠"])
        self.assertGreater(self.pixels(AMBER)[2], self.pixels(RED)[2] + 50)
        self.browser.press("g")
        self.assertIsNone(self.pixels(AMBER))

    def test_the_scenario_s_tolerance_and_the_golden_s_hashes_count(self) -> None:
        trace = self.output("run", self.scenario("a"), "--hashes")
        (self.folder / "a.jsonl").write_text(trace.replace('"x":190,', '"x":190.5,'))
        self.view(self.scenario("a", tolerance={"absolute": 1}), "--against", "a.jsonl")
        self.assertEqual(self.browser.texts(".finding .badge"), ["same"])
        (self.folder / "a.jsonl").write_text(re.sub(r'("tick":7,.*"hash":")\w+', r"\g<1>" + "0" * 16, trace))
        self.view(self.scenario("a"), "--against", "a.jsonl")
        self.assertRegex(self.browser.texts(".finding")[0], "Tick 7 .*the hash is")

    def test_the_first_difference_is_the_command_s(self) -> None:
        for seed in range(FIRST_SEED, FIRST_SEED + SEEDS):
            run, golden, tolerances = random_case(seed)
            paths = self.trace("run.jsonl", *run), self.trace("golden.jsonl", *golden)
            said = self.attempt("diff", *paths, *tolerances).stdout
            self.view(paths[0], "--against", paths[1], *tolerances)
            shown = self.browser.texts(".finding:not(.odd) .sentence")[0].replace(" (own)", "")
            parts = re.match(r'(?:tick (\d+): )?(?:the node "(\w+)"|(.*?)) is ', said)
            expected = f"^Tick {parts[1] or '[0-9]+'} .*: {re.escape(parts[2] or parts[3])} is" if parts else "agrees"
            self.assertRegex(shown, expected, f"seed {seed}: {said}")

    def test_an_actor_has_facing_and_health(self) -> None:
        knight = {"x": 50, "color": [255, 0, 0], "state": "idle", "hp": 100, "facing": 0}
        hit = {"event": "hit", "node": "knight", "damage": 50}
        self.view(self.trace("a.jsonl", {}, {"tick": 0, "nodes": {"knight": knight}},
                             {"tick": 5, "nodes": {"knight": {"hp": 50, "facing": 90}}, "events": [hit]}, {"end": 9}))
        east, whole = self.pixels(RED), self.pixels(HEALTH)
        self.browser.press("]")
        north, half = self.pixels(RED), self.pixels(HEALTH)
        self.assertEqual(self.browser.texts(".event"), ["5hit knight damage=50"])
        self.assertTrue(east[2] > north[2] + 3 and north[1] < east[1] - 3, (east, north))
        self.assertAlmostEqual((half[2] - half[0]) / (whole[2] - whole[0]), 0.5, delta=0.1)

    def test_a_fade_covers_the_scenes(self) -> None:
        box = {"name": "box", "size": [90, 90], "color": [255, 0, 0]}
        fade = {"tick": 10, "do": "replace_scene", "scene": "next", "transition": {"type": "Fade", "duration": 1}}
        name = self.scenario("a", scenes=[{"name": "first", "children": [box]}, {"name": "next"}], timeline=[fade],
                             ticks=80)
        self.view(name, at="tick=11")
        self.assertEqual(self.browser.texts(".caption"), ["Transition · first → next"])
        self.assertIsNotNone(self.pixels(RED))
        self.browser.press("ArrowRight", "ArrowRight", shift=True)
        self.assertIsNone(self.pixels(RED))

    def test_a_host_s_nodes_come_and_go_and_have_their_own_fields(self) -> None:
        self.view(self.trace("a.jsonl", {"host": "game", "every": 5, "start": 10},
                             {"tick": 10, "nodes": {"ship": {"fuel": 3, "mode": "warp"}}},
                             {"tick": 15, "nodes": {"ship": {"fuel": 2}, "shot": {"parent": "ship"}}},
                             {"tick": 20, "nodes": {"ship": None, "shot": None}},
                             {"tick": 25, "nodes": {"ship": {"fuel": 1}}}, {"end": 100_000_000}))
        self.assertEqual((self.tick(), self.plots()[0]), (10, "ship.fuel"))
        seen = []
        for _ in range(3):
            self.browser.press("ArrowRight")
            seen.append((self.tick(), self.nodes(), self.fields()))
        self.assertEqual(seen, [(15, ["ship", "shot"], {"fuel": "2", "mode": "warp"}),
                                (20, [], {"fuel": "—", "mode": "—"}), (25, ["ship"], {"fuel": "1", "mode": "null"})])

    def test_a_host_may_use_standard_names_for_fields_of_its_own(self) -> None:
        self.view(self.trace("a.jsonl", {"host": "game", "own_fields": ["opacity", "color"]},
                             {"tick": 0, "nodes": {"p": {"opacity": 0.5, "color": "red", "velocity": [1, 2]}}},
                             {"tick": 1, "nodes": {"p": {"velocity": [1, 3]}}}, {"end": 1}))
        self.assertEqual(self.fields(), {"opacity (own)": "0.5", "color (own)": "red", "velocity": "1 2"})

    def test_a_golden_is_compared_by_the_patterns_that_it_records(self) -> None:
        def nodes(x: int) -> list[dict]:
            return [{"name": "free", "position": [x, 0]}, {"name": "a.1", "position": [x // 2, 0]},
                    {"name": "box", "children": [{"name": "lid", "position": [x // 3, 0]}]}]
        record = {"nodes": ["a.?", "box/**"]}
        self.output("test", self.scenario("a", *nodes(0), record=record), "--update")
        for x, expected in ((1, []), (2, ["a.1"]), (3, ["a.1", "lid"])):
            self.view(self.scenario("a", *nodes(x), record=record), "--against", "a.trace.jsonl")
            self.assertEqual(self.browser.texts(".row:has(.bad:not([hidden])) .name"), expected)

    def test_degenerate_traces_open(self) -> None:
        ring = {"a": {"parent": "b"}, "b": {"parent": "a"}, "c": {"parent": "c", "x": "-Infinity", "width": 3e38}}
        self.view(self.trace("ring.jsonl", {}, {"tick": 0, "nodes": ring}, {"end": 0}))
        self.assertEqual(sorted(self.nodes()), ["a", "b", "c"])
        chain = {f"n{i}": {"parent": f"n{i - 1}", "x": 1} for i in range(20000)}
        self.view(self.trace("chain.jsonl", {}, {"tick": 0, "nodes": chain}, {"end": 1}), at="node=n19999")
        self.assertEqual(self.nodes()[-1], "n19999")
        self.view(self.trace("empty.jsonl", {}, {"end": 0}), "--against", "ring.jsonl")
        self.browser.press("ArrowDown", "d", "n", "]", "+", " ")
        self.assertIn("a is missing in the run", self.browser.texts(".finding")[0])

    def test_names_stay_text(self) -> None:
        name = "</script><img src=x onerror=alert(1)><!--<script \"'&lt;\n\x1b\u202e"
        shown = name.replace("\n", "\\u000a").replace("\x1b", "\\u001b").replace("\u202e", "\\u202e")
        call = {"type": "CallFunc", "name": name}
        path = self.scenario(name.replace("/", ""), {"name": name, "run": [SLIDE, call]})
        self.output("test", path, "--update")
        self.output("test", path, *OLDEST, "--report", "report.html", status=1)
        self.browser.open(self.folder / "report.html")
        self.assertIn("<img src=x onerror=alert(1)>", self.browser.texts(".diagnosis")[0])
        self.browser.press("i")
        for part in (".tree", ".inspector", ".log", ".plots", ".findings"):
            self.assertIn(shown, self.browser.texts(part)[0])
        for part in ("#title", "#cases"):
            self.assertIn("<img src=x onerror=alert(1)>", self.browser.texts(part)[0])
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_a_report_lists_its_cases_and_opens_each(self) -> None:
        self.scenario("a", expect=[{"tick": 30, "node": "hero", "field": "x", "equals": 0}])
        (self.folder / "b.scenario.json").write_text("{")
        self.scenario("c", timeline=[{"tick": 9, "do": "attach", "node": "hero", "parent": "stage"}],
                      expect=[{"finite": True}])
        self.output("test", "--report", "report.html", status=2)
        self.browser.open(self.folder / "report.html")
        self.assertEqual(self.browser.texts("#cases b"), [f"{name}.scenario.json" for name in "abc"])
        self.assertEqual(self.tick(), 30)
        self.assertIn("hero.x is 190", self.browser.texts(".diagnosis")[0])
        self.browser.press("j")
        self.assertIn("b.scenario.json:1", self.browser.texts("#main")[0])
        self.browser.click("#cases li:last-child")
        self.assertEqual((self.tick(), self.browser.texts(".finding .badge")), (8, ["error"]))

        self.output("test", self.scenario("d", expect=[{"finite": True}]), "--report", "passed.html")
        self.browser.open(self.folder / "passed.html")
        self.assertRegex(self.browser.texts("#main")[0], "^1 passed, 0 failed")

    def test_the_theme_follows_a_link_a_key_and_the_system(self) -> None:
        background = "getComputedStyle(document.body).backgroundColor"
        self.view(self.scenario("a"), at="theme=dark")
        self.assertEqual(self.browser.evaluate(background), "rgb(23, 26, 33)")
        self.browser.press("t")
        self.assertEqual(self.browser.evaluate(background), "rgb(255, 255, 255)")
        if isinstance(self.browser, Chromium):  # Firefox has no way to pretend that the system is dark.
            self.view("a.scenario.json")
            for scheme, colour in (("dark", "rgb(23, 26, 33)"), ("light", "rgb(255, 255, 255)")):
                feature = {"name": "prefers-color-scheme", "value": scheme}
                self.browser.call("Emulation.setEmulatedMedia", features=[feature])
                self.browser.settle()
                self.assertEqual(self.browser.evaluate(background), colour)
