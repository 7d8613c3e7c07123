#!/usr/bin/env python3
"""Measures `offstage worker` on matches of the example game: matches a second with one worker and with two.

Usage: tools/bench/worker.py OFFSTAGE [--matches N] [--rounds N]. It needs redis-server, and an optimised build.
"""
import argparse
import itertools
import json
import math
import random
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
DIFFERENT_LOGS = 20
MAX_TICKS = 1500
MATCHES_A_DAY = 10_000_000


def install_game(offstage: str, folder: Path) -> None:
    for name in ("fireflies", "server"):
        shutil.copytree(EXAMPLES / name, folder / name)
    main = folder / "fireflies/src/main.lua"
    main.write_text('require "offstage_client"\n' + main.read_text())
    subprocess.run([offstage, "client", "server/fireflies.scenario.json", "-o", main.with_name("offstage_client.lua")],
                   cwd=folder, check=True)


def tap(tick: int, x: float, y: float) -> list[dict[str, Any]]:
    return [{"tick": tick + 3 * i, "input": "touch", "with": {"phase": phase, "at": [x, y]}}
            for i, phase in enumerate(("began", "ended"))]


def play(offstage: str, folder: Path, seed: int) -> bytes:
    """The log of a player who catches every firefly. A first match, with no taps, shows where they fly."""
    def replay(given: Any, *options: str) -> list[Any]:
        command = [offstage, "replay", *options, "--scenarios", "server", "-"]
        done = subprocess.run(command, cwd=folder, input=json.dumps(given).encode(), stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    dice = random.Random(seed)
    inputs = tap(50, 240, 120)
    draft = {"scenario": "fireflies", "id": f"match-{seed}", "seed": seed, "ticks": MAX_TICKS, "inputs": inputs,
             "dts": [round(dice.uniform(0.015, 0.0183), 6) for _ in range(MAX_TICKS)]}
    watched = replay(draft, "--record")[0]
    caught = set()
    for line in replay(watched, "--full")[1:-10]:
        insects = {name: node for name, node in line["nodes"].items() if node and node.get("parent") == "field"}
        wasps = [(node["x"], node["y"]) for name, node in insects.items() if name.startswith("wasp")]
        for name, node in insects.items():
            is_safe = all(math.dist(wasp, (node["x"], node["y"])) > 50 for wasp in wasps)
            if name not in caught and is_safe and 100 < node["x"] < 380 and line["tick"] > inputs[-1]["tick"] + 9:
                caught.add(name)
                inputs += tap(line["tick"], node["x"], node["y"])
    log = replay(draft, "--record")[0]
    for checkpoint in log["checkpoints"]:
        del checkpoint["hash"]  # A client on the real engine has none.
    return json.dumps(log, separators=(",", ":")).encode()


def redis(folder: Path, *words: str, given: bytes = b"") -> bytes:
    return subprocess.run(["redis-cli", "-s", "redis.sock", *words], cwd=folder, input=given, capture_output=True,
                          check=False).stdout


def drain(offstage: str, folder: Path, logs: list[bytes], count: int, workers: int) -> tuple[float, float]:
    """Returns the matches a second, and the workers' processor seconds for each."""
    redis(folder, "FLUSHALL")
    entry = b"*5\r\n$4\r\nXADD\r\n$13\r\noffstage:logs\r\n$1\r\n*\r\n$3\r\nlog\r\n$%d\r\n%s\r\n"
    queued = itertools.islice(itertools.cycle(logs), count)
    redis(folder, "--pipe", given=b"".join(entry % (len(log), log) for log in queued))
    command = [offstage, "worker", "--scenarios", "server", "--socket", "redis.sock", "--drain", "--delete"]
    start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    running = [subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) for _ in range(workers)]
    accepted = sum(json.loads(worker.communicate()[0].splitlines()[-1])["ok"] for worker in running)
    if accepted != count:
        raise SystemExit(f"only {accepted} of {count} matches were ok")
    return count / (time.perf_counter() - start), (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used) / count


def measure(offstage: str, folder: Path, count: int, rounds: int) -> None:
    install_game(offstage, folder)
    logs = [play(offstage, folder, seed) for seed in range(DIFFERENT_LOGS)]
    read = [json.loads(log) for log in logs]
    print(f"a match has {statistics.mean(log['ticks'] for log in read):,.0f} ticks, "
          f"{statistics.mean(len(log['inputs']) for log in read):.0f} inputs and "
          f"{statistics.mean(map(len, logs)):,.0f} bytes", flush=True)
    turns = [[drain(offstage, folder, logs, count, workers) for workers in (1, 2)] for _ in range(rounds)]
    one, two = (statistics.median(turn[i][0] for turn in turns) for i in (0, 1))
    seconds = statistics.median(turn[0][1] for turn in turns)
    print(f"1 worker: {one:,.0f} matches a second; 2 workers: {two:,.0f}, which is {two / one:.2f} times as many")
    print(f"{1000 * seconds:.1f} ms of processor time a match: {MATCHES_A_DAY:,} a day keep "
          f"{MATCHES_A_DAY / 86400 * seconds:.1f} cores busy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("offstage", type=Path)
    parser.add_argument("--matches", type=int, default=600, help="in each timed run")
    parser.add_argument("--rounds", type=int, default=3, help="timed runs, of which the median counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = ["redis-server", "--port", "0", "--unixsocket", "redis.sock", "--save", "", "--appendonly", "yes"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                measure(str(options.offstage.resolve()), Path(folder), options.matches, options.rounds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
