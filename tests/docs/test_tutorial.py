"""Follows docs/tutorial.md, and checks what it shows. Usage: test_tutorial.py OFFSTAGE"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run(command, folder):
    environment = {key: value for key, value in os.environ.items() if key != "CI"}
    environment["PATH"] = f"{Path(sys.argv[1]).resolve().parent}:{environment['PATH']}"
    command = command.replace("offstage explore", "offstage explore --runs 2")  # To keep the test short.
    return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)


def check_session(session, folder):
    """Each line that the page shows must come, in order. "..." stands for the rest of a line."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
        done = run(command, folder)
        pattern = r"(?:.*\n)*?".join(re.escape(line).replace(r"\.\.\.", ".*") + "\n" for line in shown.splitlines())
        assert re.search(pattern, done.stdout), f"{command} printed:\n{done.stdout}{done.stderr}"


with tempfile.TemporaryDirectory() as temporary:
    game = Path(shutil.copytree(ROOT / "examples/fireflies", Path(temporary) / "game"))
    shutil.rmtree(game / "tests")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"))
    assert len(blocks) > 5
    for kind, block in blocks[1:]:
        if kind == "json":
            (game / "tests/catch.scenario.json").write_text(block)
        elif kind == "console":
            check_session(block, game)
        else:
            result = run(block, game)
            assert result.returncode == 0, block + result.stdout + result.stderr
