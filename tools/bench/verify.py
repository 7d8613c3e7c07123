#!/usr/bin/env python3
"""Measures `offstage verify` on logs of the example race: logs a second with one job and with two, and peak memory.

Usage: tools/bench/verify.py OFFSTAGE [--logs N] [--rounds N]. It needs GNU time, and an optimised build.
"""
import argparse
import itertools
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

SCENARIOS = Path(__file__).resolve().parents[2] / "examples" / "match"
TICKS = 600
DIFFERENT_LOGS = 100


def record(offstage: str, seed: int, real_frames: bool) -> bytes:
    dice = random.Random(seed)
    inputs = [
        {"tick": tick, "input": "run", "with": {
            "who": dice.choice(["hare", "tortoise"]),
            "by": [dice.randint(-50, 50), dice.randint(-20, 20)],
            "seconds": dice.randint(40, 300) / 100,
        }}
        for tick in range(10, TICKS, 30)
    ]
    draft = {"scenario": "race", "id": f"match-{seed}", "seed": seed, "inputs": inputs}
    if real_frames:
        draft["dts"] = [round(dice.uniform(0.015, 0.019), 6) for _ in range(TICKS)]
    command = [offstage, "replay", "--record", "--scenarios", str(SCENARIOS), "-"]
    return subprocess.run(command, input=json.dumps(draft).encode(), stdout=subprocess.PIPE, check=True).stdout


def write_logs(path: Path, logs: list[bytes], count: int) -> None:
    with path.open("wb") as file:
        file.writelines(itertools.islice(itertools.cycle(logs), count))


def verify(offstage: str, path: Path, jobs: int) -> tuple[float, int]:
    """Returns the seconds and the peak KiB. A child of Python would report Python's own peak, hence GNU time."""
    peak = path.with_suffix(".peak")
    command = [shutil.which("time") or "gtime", "-f", "%M", "-o", str(peak),
               offstage, "verify", "--scenarios", str(SCENARIOS), "--jobs", str(jobs), str(path)]
    with path.with_suffix(".verdicts").open("wb") as verdicts:
        start = time.perf_counter()
        subprocess.run(command, stdout=verdicts, check=True)  # The status is 0 only if every log is ok.
        return time.perf_counter() - start, int(peak.read_text())


def report_speed(offstage: str, path: Path, count: int, rounds: int) -> None:
    turns = [[verify(offstage, path, jobs)[0] for jobs in (1, 2)] for _ in range(rounds)]
    one, two = (count / statistics.median(seconds) for seconds in zip(*turns))
    print(f"  1 job: {one:,.0f} logs a second; 2 jobs: {two:,.0f}, which is {two / one:.2f} times as many", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("offstage")
    parser.add_argument("--logs", type=int, default=20000, help="in each timed run")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs, of which the median counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "logs.jsonl"
        for real_frames in (True, False):
            logs = [record(options.offstage, seed, real_frames) for seed in range(DIFFERENT_LOGS)]
            print(f"{TICKS} ticks, 20 inputs, 11 checkpoints, {'real dts' if real_frames else 'a fixed step'}, "
                  f"{statistics.mean(map(len, logs)):,.0f} bytes a log")
            write_logs(path, logs, options.logs)
            report_speed(options.offstage, path, options.logs, options.rounds)
        for count in (1000, 100000):
            write_logs(path, logs, count)
            print(f"  peak memory over {count:,} logs with 2 jobs: {verify(options.offstage, path, 2)[1]:,} KiB")


if __name__ == "__main__":
    main()
