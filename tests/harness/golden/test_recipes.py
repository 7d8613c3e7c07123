"""Runs the recipes of the page on CI. Usage: test_recipes.py OFFSTAGE CI_PAGE"""
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from user import OFFSTAGE, User, setting

PAGE = Path(sys.argv.pop(1)).read_text("utf-8")


def recipe(language: str) -> str:
    return PAGE.split(f"```{language}\n")[1].split("```")[0]


class Recipes(User):
    def setUp(self) -> None:
        super().setUp()
        self.change("animations/changed # TODO")
        self.offstage(0, "test", "--update", self.scenario("animations/fine"))

    def tool(self, succeeds: bool, *command: str, **variables: str) -> str:
        environment = setting(PATH=f"{Path(OFFSTAGE).parent}:{setting()['PATH']}", **variables)
        if not shutil.which(command[0], path=environment["PATH"]):
            self.skipTest(f"{command[0]} is not installed")
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode == 0, succeeds, done)
        return done.stdout

    def test_github(self) -> None:
        command = re.findall(r"run: build/tools/cli/(.*)", recipe("yaml"))[0]
        self.assertIn("\n::error file=animations/changed", self.tool(False, *shlex.split(command), CI="true"))
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"animations", "junit.xml", "report.html"})

    def test_meson(self) -> None:
        (self.folder / "meson.build").write_text("project('game')\n" + recipe("meson"))
        self.tool(True, "meson", "setup", "build")
        said = self.tool(False, "meson", "test", "-C", "build", "--verbose")
        self.assertRegex(said, r"animations/changed .*scenario.json +FAIL")
        self.assertRegex(said, r"animations/fine.scenario.json +OK")
        self.assertIn("2 subtests passed", self.tool(True, "meson", "test", "-C", "build", OFFSTAGE_UPDATE="1"))

    def test_ctest(self) -> None:
        (self.folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.20)\nproject(game NONE)\n"
                                                    + recipe("cmake"))
        self.tool(True, "cmake", "-B", "build", "-G", "Ninja")
        said = self.tool(False, "ctest", "--test-dir", "build", "--output-on-failure")
        self.assertRegex(said, r"animations/changed .*Failed[^$]*tick 1: hero.x is 2")
        self.assertRegex(said, r"animations/fine.scenario.json .* Passed")


if __name__ == "__main__":
    unittest.main()
