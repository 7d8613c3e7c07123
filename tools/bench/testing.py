#!/usr/bin/env python3
"""Time `offstage test` on large scenarios, passing and failing, and print the table of docs/performance.md."""
import argparse
import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from programs import built

REPEATS = 3


def moving(count: int, ticks: int, changed: int = 0, delay: float = 0, **keys: object) -> dict[str, Any]:
    """Each node moves for the whole run. The first `changed` of them go further, or else start `delay` later."""
    def action(i: int) -> dict[str, object]:
        further = 5 if i < changed and not delay else 0
        move = {"type": "MoveBy", "duration": ticks / 60 - 1, "by": [100 + i + further, 50]}
        wait = {"type": "DelayTime", "duration": 0.5 + (delay if i < changed else 0)}
        return {"type": "Sequence", "actions": [wait, move]}

    nodes = [{"name": f"n{i}", "run": [action(i)]} for i in range(count)]
    return {"ticks": ticks, "scenes": [{"name": "s", "children": nodes}], **keys}


def seconds(command: Path, folder: Path, scenario: dict[str, Any], status: int, *options: str) -> float:
    (folder / "a.scenario.json").write_text(json.dumps(scenario))
    times = []
    for _ in range(REPEATS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run([command, "test", *options], cwd=folder, env={**os.environ, "CI": "1"},
                              capture_output=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode != status:
            raise SystemExit(done)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, help="another build of offstage")
    given = parser.parse_args().command
    command = (given or built("tools/cli/offstage")).resolve()
    print("| `offstage test` of | CPU seconds |\n|---|---|")
    with tempfile.TemporaryDirectory() as name:
        def row(title: str, scenario: dict[str, Any], status: int = 0) -> None:
            print(f"| {title} | {seconds(command, Path(name), scenario, status):.2f} |", flush=True)

        row("3,000 nodes, with a `done_by` for each",
            moving(3000, 120, expect=[{"done_by": 100, "node": f"n{i}"} for i in range(3000)]))
        row("10,000 nodes, with a `count` of events for each",
            moving(10000, 120, expect=[{"event": "enter", "node": f"n{i}", "count": 1} for i in range(10000)]))
        seconds(command, Path(name), moving(1000, 600), 0, "--update")
        row("1,000 moving nodes over 600 ticks, which pass", moving(1000, 600))
        row("the same, with the diagnosis of one node that goes further", moving(1000, 600, 1), 1)
        row("the same, when all go further", moving(1000, 600, 1000), 1)
        row("the same, when all start later", moving(1000, 600, 1000, 0.1), 1)


if __name__ == "__main__":
    main()
