"""Tests of `offstage ease --check`. Usage: test_ease_check.py OFFSTAGE Check|Example"""

import json
import math
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Callable

from command import OFFSTAGE, CommandTest
from programs import find_program

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/tween-js"


def by_easing(output: str) -> dict[str, str]:
    return dict(block.split(" ", 1) for block in re.split(r"\n(?! )", output.rstrip())[:-1])


class Check(CommandTest):
    def check(self, easings: dict[str, Callable[[float], object]], status: int = 0, steps: int = 200) -> dict[str, str]:
        samples = {name: [ease(i / steps) for i in range(steps + 1)] for name, ease in easings.items()}
        return by_easing(self.output("ease", "--check", "-", input=json.dumps(samples), status=status))

    def test_each_easing_is_named_with_its_parameter(self) -> None:
        found = self.check({"a": lambda t: t, "b": lambda t: t * t, "c": lambda t: t**2.7, "d": lambda t: t**0.25,
                            "e": lambda t: round(math.sin(t * math.pi / 2), 3), "f": lambda t: math.sqrt(t * (2 - t))})
        self.assertEqual(found, {"a": "is linear", "b": "is EaseQuadraticActionIn", "c": "is EaseIn with rate 2.7",
                                 "d": "is EaseIn with rate 0.25", "e": "is EaseSineOut", "f": "is EaseCircleActionOut"})

    def test_a_departure_is_placed(self) -> None:
        found = self.check({"bump": lambda t: t**3 + 0.02 * math.exp(-((t - 0.3) / 0.03)**2),
                            "hill": lambda t: t + 0.4 * math.sin(3 * math.pi * t) * t * (1 - t) + 0.1 * t * (1 - t)})
        self.assertEqual(found["bump"], "is close to EaseCubicActionIn\n"
                         "    departs: by up to 2% at t = 0.3, mostly from t = 0.255 to 0.345")
        self.assertRegex(found["hill"], "^is none of ours; the nearest is ")

    def test_faults_are_found(self) -> None:
        found = self.check({"hole": lambda t: None if 0.5 <= t < 1 else t * t, "short": lambda t: 0.99 * t,
                            "leap": lambda t: 0.9 * t * t + 0.1 * (t > 0.4), "void": lambda t: "NaN",
                            "easeInQuad": lambda t: t * t, "easeOutQuad": math.sqrt, "In-Out": lambda t: t**3}, 1)
        for name, finding in [("hole", "is EaseQuadraticActionIn\n    not finite: it is NaN from t = 0.5 to just"),
                              ("short", "missed end: it stops at 99%"), ("leap", "jumps ahead by 10% at t = 0.4"),
                              ("void", "not finite: it is NaN from t = 0 to 1"), ("In-Out", "of its other half"),
                              ("easeOutQuad", "% from the mirror image of easeInQuad")]:
            self.assertIn(finding, found[name])
        self.assertEqual(found["easeInQuad"], "is EaseQuadraticActionIn")

    def test_few_samples_at_any_times_do(self) -> None:
        text = json.dumps({"a\x1b": [[t, 1 - (1 - t)**3] for t in (0, 0.01, 0.02, 0.4, 0.45, 0.9, 1)]}, indent=1)
        (self.folder / "a.json").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
        self.assertEqual(self.output("ease", "--check", "a.json"),
                         "a\\u001b is EaseCubicActionOut\n1 checked, 0 with faults\n")

    def test_refusals_name_the_cause(self) -> None:
        for text, cause in [("[]", "must be an object"), ('{"a": [0, 1]}', "a list of 5 to"), ('{"a": [0,', "-:1"),
                            ('{"a": [0, 0, "x", 1, 1]}', "a[2]: a position must be"),
                            ('{"a": [[0, 0], [1, 1], [1, 1], 1, 1]}', "a[2]: times must rise")]:
            self.assertIn(cause, self.output("ease", "--check", "-", input=text, status=2))
        self.assertIn("no easing's name", self.output("ease", "SineIn", "--check", "a.json", status=2))
        self.assertIn("cannot read", self.output("ease", "--check", "a.json", status=2))


class Example(CommandTest):
    def test_tween_js(self) -> None:
        npm = find_program("NPM", "npm")
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)
        subprocess.run([npm, "install", "--silent", "--ignore-scripts", "--no-audit"], cwd=self.folder, check=True)
        path = f"{Path(OFFSTAGE).parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run([npm, "run", "--silent", "check"], cwd=self.folder, capture_output=True, text=True,
                              env={**os.environ, "PATH": path}, check=False)
        found = by_easing(done.stdout)
        self.assertEqual((done.returncode, len(found)), (1, 34), done)
        self.assertEqual(found["Bounce.InOut"], "is EaseBounceInOut")
        self.assertRegex(found["Elastic.InOut"], "^is close to EaseElasticInOut with period 0.4\n")
        self.assertEqual({name.split(".")[0] for name in found if "jump" in found[name]}, {"Exponential", "Elastic"})


if __name__ == "__main__":
    unittest.main()
