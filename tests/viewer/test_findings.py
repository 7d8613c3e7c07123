"""That the page never misleads: its banner, its values and its labels. in_browser.py runs these tests."""

from pathlib import Path

from command import SLIDE
from page import AMBER, OLDEST, RED, PageTest

BATTLE = str(Path(__file__).resolve().parents[2] / "examples/battle/battle")
# Notes each text that is drawn on a canvas, with its place and width.
WATCH_TEXTS = """(() => {
    const pens = CanvasRenderingContext2D.prototype;
    const { fillText } = pens;
    window.drawn = [];
    pens.fillText = function (text, x, y) {
        drawn.push({ text, x, y, width: this.measureText(text).width });
        fillText.call(this, text, x, y);
    };
})()"""


class Findings(PageTest):
    def drawn_texts(self) -> list[dict]:
        self.browser.evaluate(WATCH_TEXTS)
        self.browser.press("t", "f")
        return self.browser.evaluate("drawn")

    def test_an_event_shows_the_values_of_its_own_tick(self) -> None:
        self.view(f"{BATTLE}.scenario.json")
        self.browser.press("e", *"died piglet3")
        self.browser.click(".event")
        self.assertEqual((self.tick(), self.selected()), (301, "piglet3"))
        self.assertEqual(self.fields()["state"], "dying")
        self.assertLessEqual(float(self.fields()["hp"]), 0)

    def test_a_held_value_names_its_tick(self) -> None:
        self.view(f"{BATTLE}.trace.jsonl", at="tick=301&node=piglet3")
        self.assertEqual(self.fields()["hp"], "120 (tick 300)")
        self.assertIn("as of tick 300", self.browser.texts(".caption")[0])
        self.assertTrue(all(value.endswith("(tick 300)") for value in self.browser.texts(".plot code")))
        self.browser.press("ArrowLeft")
        self.assertEqual(self.fields()["hp"], "120")

    def test_a_sampled_golden_has_a_ghost_only_where_it_differs(self) -> None:
        record = {"fields": ["x"], "every": 20}
        lamp = {"name": "lamp", "position": [40, 20], "size": [40, 40], "run": [SLIDE]}
        hero = {"name": "hero", "position": [40, 140], "size": [40, 40], "color": [255, 0, 0]}
        self.output("test", self.scenario("a", hero, lamp, record=record), "--update")
        self.scenario("a", {**hero, "position": [140, 140]}, lamp, record=record)
        self.report(at="tick=35&node=hero")
        ghost, run = self.pixels(AMBER), self.pixels(RED)
        self.assertAlmostEqual(ghost[3], run[3], delta=3)
        self.assertAlmostEqual(ghost[2] - ghost[0], run[2] - run[0], delta=4)
        self.assertIn("40 (tick 20)", self.browser.texts(".inspector td.golden"))

    def test_a_failed_expectation_is_the_banner(self) -> None:
        self.output("test", self.scenario("a", {"name": "hero", "run": [SLIDE]}, {"name": "a.b"}), "--update")
        self.scenario("a", {"name": "hero", "run": [SLIDE]}, {"name": "a.b"},
                      expect=[{"tick": 12, "node": "a.b", "field": "y", "equals": 5}])
        self.report()
        self.assertEqual((self.badges(), self.tick(), self.selected()), (["failed"], 12, "a.b"))
        self.assertIn("a.b.y is 0, expected 5", self.browser.texts(".finding")[0])
        self.assertEqual(self.fields()["y"], "0")

    def test_a_golden_that_is_out_of_date_is_the_banner(self) -> None:
        self.output("test", self.scenario("a", record={"fields": ["x"]}), "--update")
        self.scenario("a")
        self.report()
        self.assertEqual(self.badges(), ["failed"])
        self.assertIn("out of date", self.browser.texts(".finding")[0])

    def test_a_nan_with_no_golden_has_a_diagnosis_and_a_key(self) -> None:
        late = {"type": "Sequence", "actions": [{"type": "DelayTime", "duration": 0.1}, SLIDE]}
        self.view(self.scenario("a", {"name": "calm"}, {"name": "hero", "run": [late]}), *OLDEST, at="tick=0&node=calm")
        self.assertEqual(self.badges(), ["NaN"])
        self.assertIn("written by MoveBy in EaseInOut", self.browser.texts(".finding")[0])
        self.browser.press("n", "i")
        self.assertEqual((self.selected(), self.fields()["x"]), ("hero", "NaN"))
        self.assertNotIn("golden", self.browser.texts(".diagnosis")[0])

    def test_the_page_opens_on_a_node_that_exists(self) -> None:
        add = {"tick": 9, "do": "add", "parent": "stage", "node": {"name": "late", "run": [SLIDE]}}
        name = self.scenario("a", {"name": "lamp", "run": [{"type": "Hide"}]}, timeline=[add])
        self.view(name)
        self.assertNotEqual(self.selected(), "late")
        self.view(name, at="node=late")
        self.assertEqual((self.selected(), self.tick()), ("late", 9))
        self.browser.press("Home")
        self.assertEqual(self.browser.texts(".inspector .empty"), ["This node appears at tick 9."])

    def test_filters_choose_events_and_say_when_nothing_matches(self) -> None:
        events = [{"event": "hit", "node": "a", "by": "b"}, {"event": "died", "node": "a"},
                  {"event": "died", "node": "c"}, {"event": "enter", "node": "c"}]
        self.view(self.trace("a.jsonl", {}, {"tick": 0, "nodes": {"a": {}}, "events": events}, {"end": 1}))
        for menu, value, expected in [("kind", "died", ["died a", "died c"]), ("node", "c", ["died c"]),
                                      ("kind", "\\0all", ["died c", "enter c"]), ("node", "b", ["hit a by=b"])]:
            self.browser.evaluate(f"Object.assign(document.querySelector('.log .{menu}'), {{value: '{value}'}})"
                                  ".dispatchEvent(new Event('change'))")
            self.assertEqual(self.events(), expected)
        self.browser.press("e", *"zz", "Enter", "/", *"zz")
        self.assertEqual(self.browser.texts(".panel > .empty"),
                         ["No node at this tick matches “zz”.", "No event matches."])

    def test_a_plot_s_bounds_differ(self) -> None:
        self.view(self.trace("a.jsonl", {}, {"tick": 0, "nodes": {"a": {"x": 10000.1}}},
                             {"tick": 1, "nodes": {"a": {"x": 10002.1}}}, {"end": 1}))
        self.assertLessEqual({"10000.1", "10002.1"}, {item["text"] for item in self.drawn_texts()})

    def test_labels_leave_actors_uncovered(self) -> None:
        actor = {"state": "idle", "color": [255, 0, 0], "hp": 1}
        nodes = {"far": {"x": 600, "y": 400}, "top": {**actor, "y": 22}, "low": actor}
        self.view(self.trace("a.jsonl", {}, {"tick": 0, "nodes": nodes}, {"end": 1}), at="node=top")
        left, top, right, bottom = self.pixels(RED)
        labels = [item for item in self.drawn_texts() if item["text"].endswith("idle")]
        self.assertEqual({item["text"] for item in labels}, {"top · idle", "low · idle"})
        for item in labels:
            self.assertTrue(not top - 7 < item["y"] < bottom + 7 or
                            not left - item["width"] / 2 < item["x"] < right + item["width"] / 2, item)

    def test_a_transition_s_scenes_are_named(self) -> None:
        slide = {"tick": 1, "do": "replace_scene", "scene": "game", "transition": {"type": "SlideInR", "duration": 1}}
        self.view(self.scenario("a", scenes=[{"name": "menu"}, {"name": "game"}], timeline=[slide]), at="tick=20")
        self.assertLessEqual({"menu · leaving", "game · entering"}, {item["text"] for item in self.drawn_texts()})
        self.assertIsNotNone(self.pixels("r == 23 && g == 51 && b == 47"))
