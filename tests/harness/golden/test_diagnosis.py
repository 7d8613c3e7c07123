"""What a failure says. Usage: test_diagnosis.py OFFSTAGE TESTING_PAGE"""
import json
import os
import pty
import random
import re
import sys
import unittest
from pathlib import Path
from typing import Any

from user import BATTLE, EASE, SPIN, User, setting, slide

PAGE = Path(sys.argv.pop(1)).read_text("utf-8")
HOP = {"type": "Sequence", "actions": [{"type": "JumpBy", "duration": 0.5, "by": [40, 0], "height": 20, "jumps": 1},
                                       {"type": "CallFunc", "name": "landed"}]}
CALL = {"type": "CallFunc", "name": "ring"}


def run_at(tick: int, action: object, node: str = "hero") -> dict[str, object]:
    return {"tick": tick, "do": "run", "node": node, "action": action}


def then(*actions: object) -> dict[str, object]:
    return {"type": "Sequence", "actions": actions}


def wait(ticks: int) -> dict[str, object]:
    return {"type": "DelayTime", "duration": ticks / 60}


def family(parent: dict[str, object], child: dict[str, object]) -> list[object]:
    return [{"name": "stage", "children": [{"name": "cart", **parent, "children": [{"name": "hero", **child}]}]}]


class Diagnosis(User):
    def failure(self, before: dict[str, Any], after: dict[str, Any], **both: Any) -> str:
        self.offstage(0, "test", "--update", self.scenario("a", **{"action": None, **both, **before}))
        return self.offstage(1, "test", self.scenario("a", **{"action": None, **both, **after})).stdout

    def hop(self, tick: int, **keys: Any) -> str:
        scenes = [{"name": "level", "children": [{"name": "frog", "position": [10, 0], "children": [{"name": "hat"}]}]}]
        return self.scenario("hop", ticks=90, scenes=scenes, actions={"hop": HOP},
                             timeline=[run_at(tick, "hop", "frog")], **keys)

    def test_the_manual_shows_what_is_printed(self) -> None:
        tolerance, expect = (json.loads(block) for block in re.findall(r"```json\n(.*?)```", PAGE, re.S)[:2])
        self.offstage(0, "test", "--update", self.hop(30, **tolerance, **expect))
        self.assertIn(f"$ offstage test\n{self.offstage(1, 'test', self.hop(31)).stdout}```", PAGE)
        scenes = [{"name": "menu", "children": [
            {"name": "panel", "position": [-160, 160], "run": [{**EASE, "action": slide(400, 1)}]}]}]
        name = self.scenario("b", ticks=70, scenes=scenes)
        upgrade = self.offstage(1, "diff", name, "--profile", "standard", "--profile", "cocos2d-x-3.17")
        self.assertIn(upgrade.stdout, PAGE)

    def test_any_delay_is_found_beside_what_is_not_delayed(self) -> None:
        chance = random.Random(7)
        actions = [HOP, EASE, CALL, SPIN, {"type": "Blink", "duration": 0.5, "times": 3}, {"type": "Hide"},
                   {"type": "FadeOut", "duration": 0.4}, {"type": "TintTo", "duration": 0.3, "to": [9, 99, 199]}]
        for action in actions * 3:
            first, second = chance.sample(range(1, 40), 2)
            timer = {"tick": 0, "do": "schedule", "node": "cart", "name": "beat", "interval": 0.05}
            said = self.failure({"timeline": [timer, run_at(first, action)]},
                                {"timeline": [timer, run_at(second, action)]},
                                ticks=120, scenes=family({"run": [SPIN]}, {}))
            self.assertRegex(said, f"shift +this run is the same, {abs(second - first)} ticks? "
                                   f"{'later' if second > first else 'earlier'}\n")

    def test_a_pause_is_a_shift(self) -> None:
        pause = [{"tick": 10, "do": "pause", "node": "hero"}, {"tick": 14, "do": "resume", "node": "hero"}]
        said = self.failure({}, {"timeline": pause}, action=slide(30))
        self.assertIn("the same, 4 ticks later\n", said)
        self.assertIn('held     in tick 10 by the command "pause", at timeline[0]\n', said)

    def test_a_slow_change_that_is_shifted_is_not_rounding(self) -> None:
        swell = {"type": "ScaleTo", "duration": 2, "to": 1.02}
        said = self.failure({"action": then(wait(5), swell)}, {"action": then(wait(6), swell)})
        self.assertIn("this run is the same, 1 tick later\n", said)
        self.assertNotIn("rounding", said)

    def test_other_changes_are_no_shift(self) -> None:
        spike = then({"type": "Place", "to": [99, 0]}, wait(2), {"type": "Place", "to": [0, 0]})
        for after in (then(wait(5), slide(60)), then(wait(5), slide(30, 1)), then(wait(7), slide(30, 0.4)),
                      then(wait(6), spike, slide(30)), wait(99)):
            self.assertNotIn("shift", self.failure({"action": then(wait(5), slide(30))}, {"action": after}))

    def test_a_shift_that_is_not_the_whole_story(self) -> None:
        said = self.failure({"action": then(wait(5), slide(30), {"type": "Hide"})},
                            {"action": then(wait(6), slide(30))})
        self.assertIn("only in part: hero.x is the same, 1 tick later\n", said)

    def test_spread(self) -> None:
        def crowd(distance: float) -> dict[str, object]:
            children = [{"name": f"n{i}", "run": [slide(distance)]} for i in range(9)]
            return {"scenes": [{"name": "s", "children": children}]}
        said = self.failure(crowd(30), {**crowd(45), "ticks": 70})
        self.assertIn("9 of 10 nodes, ticks 1 to 60; they still differ at the end\n", said)
        self.assertEqual(re.findall(r"- (n\d) +ticks 1 to 60 +x by 15\n", said), ["n0", "n1", "n2", "n3"])
        self.assertIn("this run ends at tick 70, and the golden at tick 60\n", said)
        self.assertNotIn("rounding", said)
        self.assertIn("may be only rounding", self.failure(crowd(30), crowd(30.0001)))

    def test_a_nan_is_traced_to_its_action(self) -> None:
        said = self.failure({}, {"profile": "cocos2d-x-1.0"}, action=EASE)
        self.assertIn("x not finite at tick 31", said)
        self.assertRegex(said, r"tick 31: hero.x is NaN.*\n +written +by MoveBy in EaseInOut, at scenes\[0\]\.children"
                               r"\[0\]\.run\[0\]\.action\n")

    def test_the_writer_is_named_under_every_profile(self) -> None:
        for profile in ("standard", "cocos2d-x-4.0", "cocos2d-x-3.17", "cocos2d-x-2.2", "cocos2d-x-1.0"):
            def steps(distance: int) -> dict[str, object]:
                spawn = {"type": "Spawn", "actions": [{"type": "FadeOut", "duration": 1}, slide(distance)]}
                return {"actions": {"go": then(slide(10, 0.25), spawn)}}
            said = self.failure(steps(30), steps(60), profile=profile, timeline=[run_at(1, "go")])
            self.assertRegex(said, r"by MoveBy, at actions.go.actions\[1\].actions\[1\]\n")
            self.assertNotIn("FadeOut", said)

    def test_commands_ancestors_and_transitions_are_named(self) -> None:
        def fade(to: int) -> dict[str, object]:
            return {"timeline": [{"tick": 3, "do": "set", "node": "hero", "opacity": to}]}
        self.assertIn("by the setting, at timeline[0].opacity\n", self.failure(fade(1), fade(2)))
        self.assertIn("last in tick 0 by DelayTime, at scenes[0].children[0].run[0]\n",
                      self.failure({"action": wait(5)}, {"action": wait(99)}))
        self.assertIn("by the declaration, at scenes[0].children[0]\n",
                      self.failure({"scenes": [{"name": "stage"}]}, {}))
        self.assertIn('by the command "remove", at timeline[0]\n',
                      self.failure({}, {"timeline": [{"tick": 3, "do": "remove", "node": "hero"}]}))
        said = self.failure({"scenes": family({"run": [slide(30)]}, {})}, {"scenes": family({"run": [slide(60)]}, {})},
                            record={"nodes": ["hero"]})
        self.assertIn("(world[4])", said)
        self.assertIn('by MoveBy on its ancestor "cart", at scenes[0].children[0].run[0]\n', said)

        def leave(tick: int, kind: str) -> dict[str, object]:
            transition = {"type": kind, "duration": 0.5}
            return {"timeline": [{"tick": tick, "do": "replace_scene", "scene": "b", "transition": transition}]}
        scenes = [{"name": "a"}, {"name": "b"}]
        self.assertIn("by the transition SlideInR, at timeline[0].transition\n",
                      self.failure(leave(5, "SlideInL"), leave(5, "SlideInR"), scenes=scenes))
        self.assertIn('by the command "replace_scene", at timeline[0]\n',
                      self.failure(leave(5, "Fade"), leave(4, "Fade"), scenes=scenes))

    def test_events_are_shown_with_what_tells_them_apart(self) -> None:
        for name, damage in (("a", 7), ("b", 9)):
            hit = {"event": "hit", "node": "orc", "by": "elf", "damage": damage}
            lines = [{"offstage_trace": 1, "fps": 10}, {"tick": 3, "events": [{"event": "step"}, hit]}, {"end": 3}]
            (self.folder / name).write_text("\n".join(map(json.dumps, lines)))
        said = self.offstage(1, "diff", "a", "b").stdout
        self.assertIn("  >    3  0.300 s  hit orc damage=7  hit orc damage=9\n", said)

    def test_the_event_behind_a_value_is_shown_whole(self) -> None:
        def hitting(damage: int) -> dict[str, object]:
            fighter = {**BATTLE["archetypes"]["fighter"], "attacks": {"normal": {"damage": damage}}}
            return {**BATTLE, "archetypes": {**BATTLE["archetypes"], "fighter": fighter}, "ticks": 200}
        hit = r'{"event":"hit","node":"orc","by":"elf","damage":\d+,"critical":false}'
        self.assertRegex(self.failure(hitting(200), hitting(400)),
                         rf"event +the first that differs is in tick \d+\n +- this run +{hit}\n"
                         rf" +- the golden +{hit}\n")

        def loading(tick: int) -> dict[str, object]:
            load = {"tick": tick, "do": "load_texture", "path": "bg.png"}
            return {"timeline": [load, run_at(tick, CALL)], "action": then(wait(3), slide(60))}
        before = {"timeline": [run_at(6, CALL)], "action": then(wait(3), slide(30))}
        self.assertRegex(self.failure(before, loading(6)),
                         r'- this run +{"event":"load_failed","name":"bg.png","cause":".+"}\n +- the golden +none\n')
        self.assertNotIn("the first that differs", self.failure({**before, "timeline": []}, loading(40)))

    def test_a_duration_is_told_from_an_easing(self) -> None:
        for after, said in (
                (slide(240, 0.6), "reaches 240 at tick 36 in this run, but reaches 240 at tick 30 in the golden"),
                ({**EASE, "action": slide(240)}, "reaches 240 at tick 30 in both: only the way there differs"),
                (slide(200), "reaches 200 at tick 30 in this run, but reaches 240 at tick 30 in the golden"),
                (slide(0), "stays at 0 in this run, but reaches 240 at tick 30 in the golden"),
                (slide(240, 2), "still changes in the last tick in this run, but reaches 240 at tick 30 in")):
            self.assertIn(f"  rest     hero.x {said}", self.failure({"action": slide(240)}, {"action": after}))
        self.assertNotIn("  rest", self.failure({"action": slide(9, 2)}, {"action": slide(9, 3)}))

    def test_a_renamed_node(self) -> None:
        before = {"scenes": family({}, {"run": [then(wait(9), slide(30))]})}
        said = self.failure(before, {"scenes": family({"name": "van"},
                                                      {"name": "pilot", "run": [then(wait(9), slide(60))]})})
        self.assertIn('renamed  "cart" looks renamed to "van", and all its values agree\n', said)
        self.assertIn('renamed  "hero" looks renamed to "pilot", but its x differs at tick 10\n', said)
        elsewhere = [{"name": "stage", "children": [{"name": "cart"}, {"name": "pilot"}]}]
        self.assertNotIn("renamed", self.failure(before, {"scenes": elsewhere}))

        def row(*nodes: tuple[str, int]) -> dict[str, object]:
            return {"scenes": [{"name": "s", "children": [{"name": name, "position": [x, 0]} for name, x in nodes]}]}
        self.assertIn('"b" looks renamed to "c", and all', self.failure(row(("a", 1), ("b", 2)), row(("c", 2))))

    def test_only_recorded_ticks_are_shown(self) -> None:
        said = self.failure({"action": then(wait(25), slide(30))}, {"action": then(wait(25), slide(60))},
                            record={"every": 10})
        self.assertEqual(re.findall(r"(>?) +(\d+) +\d\.\d+ s", said),
                         [("", "10"), ("", "20"), (">", "30"), ("", "40"), ("", "50")])

    def test_diff_diagnoses_a_pipe(self) -> None:
        self.change("a", then(wait(5), slide(30)), then(wait(8), slide(30)))
        piped = self.offstage(1, "diff", "a.trace.jsonl", "-", input=self.offstage(0, "run", "a.scenario.json").stdout)
        self.assertIn("standard input is the same, 3 ticks later\n", piped.stdout)

    def test_diff_under_two_profiles(self) -> None:
        name = self.scenario("a", profile="cocos2d-x-4.0")
        self.assertEqual(self.offstage(0, "diff", name, "--profile", "cocos2d-x-4.0").stdout, "")
        self.assertRegex(self.offstage(1, "diff", name, "--profile", "standard").stdout,
                         "^tick 1: hero.x is 0 in cocos2d-x-4.0, but .* in standard\n")
        self.assertIn("at most twice", self.offstage(2, "diff", name, *["--profile=standard"] * 3).stderr)
        self.assertIn("standard input", self.offstage(2, "diff", "-", "--profile=standard").stderr)
        self.scenario("a", tolerance={"absolute": 99, "fields": {"actions": 1}})
        self.offstage(0, "diff", name, "--profile", "cocos2d-x-4.0")

    def test_colour_is_for_terminals(self) -> None:
        def on_terminal(**variables: str) -> bytes:
            main, side = pty.openpty()
            self.addCleanup(os.close, main)
            self.addCleanup(os.close, side)
            self.offstage(1, "test", stdout=side, env=setting(**{"TERM": "xterm", **variables}))
            shown = b""
            while b"failed" not in shown:
                shown += os.read(main, 4096)
            return shown
        self.change("a")
        self.assertIn(b"\x1b[31mFAIL\x1b[0m", on_terminal())
        self.assertNotIn(b"\x1b", on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", on_terminal(TERM="dumb"))
        self.assertNotIn("\x1b", self.offstage(1, "test", env=setting(TERM="xterm")).stdout)


if __name__ == "__main__":
    unittest.main()
