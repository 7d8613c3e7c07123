"""Holds the man page and the shells' completions to what the command's help says.

usage: test_manuals.py OFFSTAGE FOLDER_OF_MANUALS [UNITTEST_OPTION...]
"""
import re
import shlex
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

OFFSTAGE, FOLDER = sys.argv.pop(1), Path(sys.argv.pop(1)).resolve()


def output(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode or done.stderr:
        raise AssertionError(f"{command[0]} ended with {done.returncode}: {done.stderr}")
    return done.stdout


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


# Read in another way than the generator reads them: every option in a usage line, or at the start of a line.
HELP = {name: output(OFFSTAGE, "help", name) for name in re.findall(r"(?m)^  ([a-z]+) ", output(OFFSTAGE, "help"))}
OPTIONS = {
    name: set(re.findall(r"--[a-z-]+", text.partition("\n\n")[0]) + re.findall(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", text))
    for name, text in HELP.items()
}


def bash_offers(line):
    script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _offstage; echo "${COMPREPLY[@]}"'
    return set(output("bash", "-c", script, FOLDER / "offstage", *line.split(" ")).split())


def fish_offers(line):
    script = f"source {shlex.quote(str(FOLDER / 'offstage.fish'))}; complete -C {shlex.quote(line)}"
    return {offer.partition("\t")[0] for offer in output("fish", "--no-config", "-c", script).splitlines()}


class Manuals(unittest.TestCase):
    def check_completion(self, offers):
        self.assertLessEqual({"run", "test", "diff"}, HELP.keys())
        self.assertLessEqual(HELP.keys(), offers("offstage "))
        for name, options in OPTIONS.items():
            self.assertEqual(offers(f"offstage {name} --") - {"--help"}, options - {"--help"}, name)
        self.assertEqual(offers("offstage run --profile s"), {"standard"})
        self.assertEqual(offers("offstage ease --profile cocos2d-x-3"), {"cocos2d-x-3.17"})
        self.assertEqual(offers("offstage ease EaseSineI"), {"EaseSineIn", "EaseSineInOut"})
        self.assertEqual(offers("offstage list tr"), {"transitions"})

    def test_bash(self):
        self.check_completion(bash_offers)
        self.assertEqual(bash_offers("offstage run sl"), set(), "files are left to the shell")

    @needs("fish")
    def test_fish(self):
        self.check_completion(fish_offers)

    @needs("zsh")
    def test_zsh(self):
        script = '_arguments() { print -rl -- "$@" }; words=(offstage $1 --); CURRENT=3; source $0'
        for name, options in OPTIONS.items():
            specs = output("zsh", "-fc", script, FOLDER / "_offstage", name)
            self.assertEqual(set(re.findall(r"(?m)^\*?(--[a-z-]+)", specs)), options | {"--help"}, name)

    @needs("groff")
    def test_the_man_page_has_every_word_of_the_help(self):
        page = output("groff", "-man", "-ww", "-Tutf8", "-P-cbou", FOLDER / "offstage.1")
        sections = dict(re.findall(r"(?ms)^   offstage (\w+)$(.*?)(?=^ {0,3}\S)", page))
        for name, text in HELP.items():
            missing = set(re.findall(r"\w+", text)) - set(re.findall(r"\w+", sections[name]))
            self.assertEqual(missing - {"Usage", "or"}, set(), name)


if __name__ == "__main__":
    unittest.main()
