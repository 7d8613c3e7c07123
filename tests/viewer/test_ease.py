"""Tests of `offstage ease` and `offstage list`. Usage: test_ease.py OFFSTAGE"""

import json
import math
import unittest
from xml.etree import ElementTree

from command import CommandTest

OLDEST = ("--profile", "cocos2d-x-1.0")


class Ease(CommandTest):
    def table(self, *arguments: str) -> list[list[float]]:
        return [[float(word) for word in line.split()]
                for line in self.output("ease", *arguments).split("\n\n")[1].splitlines()[1:]]

    def findings(self, *arguments: str) -> list[str]:
        return self.output("ease", *arguments).split("\n\n")[2].splitlines()

    def test_the_table_has_the_curve_and_its_derivatives(self) -> None:
        for profile in ("standard", "cocos2d-x-3.17"):
            rows = self.table("SineInOut", "--profile", profile, "--steps", "8")
            self.assertEqual([row[0] for row in rows], [i / 8 for i in range(9)])
            for t, position, velocity, acceleration in rows:
                self.assertAlmostEqual(position, (1 - math.cos(math.pi * t)) / 2, delta=1e-6)
                self.assertAlmostEqual(velocity, math.pi / 2 * math.sin(math.pi * t), delta=1e-3)
                self.assertAlmostEqual(acceleration, math.pi**2 / 2 * math.cos(math.pi * t), delta=0.06)

    def test_the_curve_is_what_a_node_does(self) -> None:
        move = {"type": "MoveBy", "duration": 1, "by": [1, 0]}
        name = self.scenario("a", {"name": "a", "run": [{"type": "EaseElasticOut", "period": 0.4, "action": move}]})
        lines = [json.loads(line) for line in self.output("run", name, "--full").splitlines()[1:62]]
        for line, row in zip(lines, self.table("ElasticOut", "--period", "0.4", "--steps", "60"), strict=True):
            self.assertAlmostEqual(line["nodes"]["a"]["x"], row[1], delta=1e-6)

    def test_the_nan_is_found_only_where_it_is(self) -> None:
        self.assertEqual(self.findings("EaseInOut", "--rate", "3.5", *OLDEST),
                         ["not finite: it is NaN from t = 0.5 to just before 1"])
        self.assertEqual(self.findings("EaseInOut", "--rate", "3", *OLDEST), ["no findings"])
        self.assertEqual(self.findings("EaseInOut", "--rate", "3.5", "--profile", "cocos2d-x-2.2"), ["no findings"])
        self.assertIn("not finite: it is infinite at t = 0", self.findings("EaseIn", "--rate", "-1", *OLDEST))

    def test_the_lopsided_out_is_found_unless_it_is_a_line(self) -> None:
        # The greatest value of sqrt(t) - (2t - t * t).
        self.assertRegex(self.findings("EaseOut", *OLDEST)[0], r"^not a mirror: it is 12\.9\d*% from .* of EaseIn,")
        self.assertEqual(self.findings("EaseOut", "--rate", "1", *OLDEST), ["no findings"])

    def test_missed_ends_and_jumps(self) -> None:
        self.assertIn("missed end: it stops at 99.9%, not at 100%", self.findings("ExponentialIn", *OLDEST))
        self.assertIn("jump: it jumps ahead by 0.0977% at t = 1", self.findings("ExponentialOut", *OLDEST))  # 2^-10
        self.assertEqual(self.findings("Bezier", "--points", "0.25,0.5,0.5,1", "--profile", "cocos2d-x-4.0"),
                         ["missed end: it starts at 25%, not at 0%"])

    def test_an_in_that_slows_down(self) -> None:
        self.assertEqual(self.findings("EaseIn", "--rate", "0.5"),
                         ["slows down: an In should speed up, but this one is at 70.71% by half time"])

    def test_standard_has_only_the_overshoots_that_are_meant(self) -> None:
        easing = ""
        overshooting = set()
        for line in self.output("ease", "all").splitlines():
            if not line.startswith(" "):
                easing = line.replace(",", " ").split()[0]
            elif line != "    no findings":
                self.assertRegex(line, "^    overshoot: ", easing)
                overshooting.add(easing)
        self.assertEqual(overshooting, {f"Ease{a}{b}" for a in ("Back", "Elastic") for b in ("In", "Out", "InOut")})

    def test_a_steep_curve_is_no_jump(self) -> None:
        for rate in ("0.02", "0.3", "1", "7.5", "2000"):
            for name in ("EaseOut", "EaseInOut"):
                self.assertEqual(self.findings(name, "--rate", rate), ["no findings"], (name, rate))
        self.assertEqual(self.findings("CircleInOut", "--profile", "cocos2d-x-3.17"), ["no findings"])

    def test_a_plot_is_svg_with_the_findings(self) -> None:
        self.assertEqual(self.output("ease", "EaseInOut", "--rate", "3.5", *OLDEST, "-o", "a.svg"), "")
        picture = ElementTree.parse(self.folder / "a.svg").getroot()
        curves = [path.attrib["d"] for path in picture.findall("*[@class='curve']")]
        self.assertEqual(len(curves), 3)
        for curve in curves:
            self.assertRegex(curve, r"^M[M\d. ]{500,}$")
        self.assertIn("not finite: it is NaN from t = 0.5", "".join(picture.itertext()))

    def test_names_may_be_short(self) -> None:
        for name in ("EaseCubicActionIn", "cubicin", "EASECUBICIN"):
            self.assertRegex(self.output("ease", name), "^EaseCubicActionIn, under standard\n")

    def test_refusals_name_the_cause_and_keep_the_file(self) -> None:
        (self.folder / "a.svg").write_text("old")
        for arguments, cause in [
            (["EaseSinIn"], 'did you mean "EaseSineIn"'),
            (["MoveBy"], "unknown easing"),
            (["\x1b[2J"], "\\u001b[2J"),
            (["SineIn", "--rate", "2"], "EaseSineIn takes no --rate"),
            (["EaseIn", "--rate", "0"], "rate must be above 0"),
            (["EaseIn", "--rate", "2,5"], "--rate must be a number"),
            (["Bezier", "--points", "0,1,1"], "--points must be four numbers"),
            (["CubicIn", *OLDEST], "does not exist in cocos2d-x-1.0"),
        ]:
            self.assertIn(cause, self.output("ease", *arguments, "-o", "a.svg", status=2))
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()}, {"a.svg": "old"})


class List(CommandTest):
    def names(self, *arguments: str) -> list[str]:
        return [line.split()[0] for line in self.output("list", *arguments).splitlines() if line]

    def test_each_kind_has_its_names(self) -> None:
        examples = {"actions": "MoveBy", "easings": "EaseBackOut", "transitions": "PageTurn", "profiles": "standard"}
        for kind in examples:
            self.assertEqual([name for name in examples.values() if name in self.names(kind)], [examples[kind]])
        self.assertEqual(self.names(), [name for kind in examples for name in [f"{kind}:", *self.names(kind)]])

    def test_a_profile_leaves_out_what_its_engine_lacks(self) -> None:
        lacking = set(self.names()) - set(self.names(*OLDEST))
        self.assertLess({"ResizeTo", "EaseCubicActionIn", "ProgressInOut"}, lacking)
        self.assertNotIn("MoveBy", lacking)

    def test_an_unknown_kind_is_refused(self) -> None:
        self.assertIn('did you mean "easings"', self.output("list", "easing", status=2))


if __name__ == "__main__":
    unittest.main()
