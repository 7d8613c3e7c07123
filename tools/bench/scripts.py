#!/usr/bin/env python3
"""Time Lua games with no trace written, and print the table of docs/performance.md."""
import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from programs import ROOT, built

EXAMPLE = ROOT / "examples/fireflies/tests/match.scenario.json"
TICKS_IN_AN_HOUR = 60 * 60 * 60
REPEATS = 5


def print_row(name: str, scenario: Path, *ticks: str) -> None:
    command = [str(built("tools/bench/offstage-bench-script")), str(scenario), *ticks]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
    best = {key: min(run[key] for run in runs) for key in runs[0]}
    cells = [name, f"{best['ticks']:,}", f"{best['start_ms']:.1f}", f"{1000 * best['tick_ms']:.1f}",
             f"{best['worst_ms']:.2f}", f"{1000 / 60 / best['tick_ms']:,.0f}",
             f"{best['early_kb'] / 1024:.1f}, {best['last_kb'] / 1024:.1f}"]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", type=Path, help="more scenarios to time")
    parser.add_argument("--warrior", type=Path, metavar="FOLDER", help="a checkout of chukong/FantasyWarrior3D")
    args = parser.parse_args()
    built("tools/bench/offstage-bench-script")
    print("| game | ticks | start, ms | a tick, µs | slowest tick, ms | times real time "
          "| peak MB after a tenth, and at the end |")
    print("|---" * 7 + "|")
    print_row("Fireflies, one match", EXAMPLE)
    print_row("Fireflies, an hour", EXAMPLE, str(TICKS_IN_AN_HOUR))
    if args.warrior:
        with tempfile.TemporaryDirectory() as name:
            folder = shutil.copytree(Path(__file__).parent / "games", Path(name) / "games")
            (folder / "fantasywarrior3d").symlink_to(args.warrior.resolve())
            print_row("FantasyWarrior3D", folder / "fantasywarrior3d.scenario.json")
    for scenario in args.scenarios:
        print_row(scenario.name.removesuffix(".scenario.json"), scenario)


if __name__ == "__main__":
    main()
