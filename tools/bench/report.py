"""Measure Offstage beside its peers in one run, and print the tables of docs/performance.md."""
import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Optional

from programs import RELEASE, ROOT, Result, bench, built, core_bench, measure, measure_peer, release_bench

STANDARD, ENGINE = "standard", "cocos2d-x-3.17"
SMALL, LARGE, HUGE = 1_000, 100_000, 1_000_000
REPEATS = {SMALL: 30, LARGE: 12, HUGE: 2}
LONG_RUN_NS = 250  # At 100,000 nodes such a run takes seconds, which evens out the noise by itself.
BATTLE_SIZES = (20, 200, 2_000, 20_000)
LARGEST_ALL_PAIRS = 2_000


@dataclass
class Figure:
    """Times are CPU nanoseconds for a node in a tick."""

    workload: str
    profile: str
    nodes: int
    ns: float
    peer: str = ""
    peer_ns: Optional[float] = None


@dataclass
class Row:
    cells: list[str]
    figures: list[Figure]


def number(value: Optional[float]) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def beside_release(workload: str, profile: str, nodes: int) -> tuple[Result, Result]:
    """The two take turns, so that a spell of noise on the machine falls on both."""
    ours: list[Result] = []
    theirs: list[Result] = []
    for _ in range(30 if nodes == SMALL else 3):
        for program, results in ((core_bench(), ours), (release_bench(), theirs)):
            if not results or nodes == SMALL or results[0].ns < LONG_RUN_NS:
                results.append(measure(program, workload, profile, nodes))
    if ours[0].hash != theirs[0].hash:
        sys.exit(f"tools/bench/run: {workload} under {profile} ends on another hash than in release {RELEASE}")
    return min(ours), min(theirs)


def games_table() -> Iterator[Row]:
    yield Row(["workload", "profile", "1,000 nodes", "100,000", "bytes a node", f"release {RELEASE}: 1,000", "100,000",
               "bytes", "times faster at 100,000"], [])
    for profile in (STANDARD, ENGINE):
        for workload in ("loops", "paths", "popups", "eased", "move", "mixed"):
            pairs = {nodes: beside_release(workload, profile, nodes) for nodes in (SMALL, LARGE)}
            sides = [(pairs[SMALL][side].ns, pairs[LARGE][side].ns, pairs[LARGE][side].bytes) for side in (0, 1)]
            yield Row([f"`{workload}`", f"`{profile}`", *map(number, sides[0] + sides[1]),
                       f"{sides[1][1] / sides[0][1]:.1f}"],
                      [Figure(workload, profile, nodes, ours.ns, f"release {RELEASE}", theirs.ns)
                       for nodes, (ours, theirs) in pairs.items()])


def ticks_table(sizes: tuple[int, ...] = (SMALL, LARGE, HUGE)) -> Iterator[Row]:
    def row(workload: str, profile: str, share: int, peers: dict[int, Optional[float]]) -> Row:
        figures = [Figure(workload, profile, nodes,
                          measure(core_bench(), workload, profile, nodes, -(-REPEATS[nodes] // share)).ns,
                          "tween.js" if peers else "", peers.get(nodes)) for nodes in sizes]
        return Row([f"`{workload}`", f"`{profile}`", *(number(figure.ns) for figure in figures)], figures)

    yield Row(["workload", "played by", *(f"{nodes:,} nodes" for nodes in sizes)], [])
    for workload in ("move", "mixed"):
        peers = {nodes: measure_peer(workload, nodes, -(-REPEATS[nodes] // 4)) for nodes in sizes}
        yield Row([f"`{workload}`", "tween.js 25.0.0", *map(number, peers.values())], [])
        yield row(workload, STANDARD, 1, peers)
        yield row(workload, ENGINE, 4, peers)
    for workload in ("mixed+world", "churn", "varied", "floor", "idle"):
        yield row(workload, STANDARD, 4, {})


def actors_table() -> Iterator[Row]:
    yield Row(["profile", *(f"{size:,} actors" for size in BATTLE_SIZES)], [])
    for profile in (STANDARD, ENGINE):
        turns = [{size: measure(core_bench(), "battle", profile, size) for size in BATTLE_SIZES} for _ in range(3)]
        figures = []
        for size in BATTLE_SIZES:
            best = min(turn[size] for turn in turns)
            figures.append(Figure("battle", profile, size, best.ns))
            if size <= LARGEST_ALL_PAIRS:
                peer = measure(built("tools/bench/offstage-bench-all-pairs"), "battle", profile, size)
                figures[-1].peer, figures[-1].peer_ns = "all pairs", peer.ns
                if peer.hash != best.hash:
                    sys.exit(f"tools/bench/run: with all pairs, the battle of {size} under {profile} ends otherwise")
        yield Row([f"`{profile}`", *(number(figure.ns) for figure in figures)], figures)
        yield Row(["the same, comparing all pairs", *(number(figure.peer_ns) for figure in figures)], [])


def studio_table() -> Iterator[Row]:
    yield Row(["what", f"`{STANDARD}`", f"`{ENGINE}`"], [])
    for workload, count, what in [("keys", LARGE, "ns for a track in a tick, 12 tracks to a player"),
                                  ("lone-keys", LARGE, "ns for a track in a tick, with a player for each"),
                                  ("load-csb", SMALL, "`.csb` files loaded in a second"),
                                  ("load-csd", SMALL, "`.csd` files loaded in a second")]:
        figures = [Figure(workload, profile, count, measure(bench(), workload, profile, count, 3).ns)
                   for profile in (STANDARD, ENGINE)]
        yield Row([what, *(number(figure.ns if count == LARGE else 1e9 / figure.ns) for figure in figures)], figures)


def suite_row(count: int = 1000) -> Row:
    """Time `offstage test` by the clock on the wall, on copies of the example."""
    command = built("tools/cli/offstage")
    example = (ROOT / "examples/ease-in-out.scenario.json").read_text()
    with tempfile.TemporaryDirectory() as folder:
        for index in range(count):
            Path(folder, f"{index}.scenario.json").write_text(example)
        subprocess.run([command, "test", "--update", folder], check=True, stdout=subprocess.DEVNULL)
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run([command, "test", folder], check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
    ns = min(seconds) * 1e9 / count / json.loads(example)["ticks"]
    return Row([f"`offstage test` on {count:,} copies of the example", f"{min(seconds):.2f} s on all cores"],
               [Figure("test", STANDARD, count, ns)])


def other_table() -> Iterator[Row]:
    yield Row(["what", "figure"], [])
    for profile in (STANDARD, ENGINE):
        saved, tick = (measure(bench(), workload, profile, SMALL, 10) for workload in ("rollback", "mixed"))
        yield Row([f"saving and restoring `mixed`, 1,000 nodes, under `{profile}`",
                   f"{saved.ns * SMALL / 1e6:.2f} ms, as long as {saved.ns / tick.ns:.0f} of its ticks; "
                   f"{saved.bytes:.0f} bytes a node"], [Figure("rollback", profile, SMALL, saved.ns)])
    advance, ticks = (measure(bench(), workload, STANDARD, SMALL, 2).ns for workload in ("hour-advance", "hour-ticks"))
    yield Row(["an hour of `mixed`, 1,000 nodes, as one advance",
               f"{ticks / advance:.1f} times faster than its 216,000 ticks, to the same bits"],
              [Figure("hour-advance", STANDARD, SMALL, advance, "its ticks", ticks)])
    trace, peer = (measure(bench(), workload, STANDARD, SMALL, 4) for workload in ("trace", "trace-cjson"))
    yield Row(["playing `mixed` and writing its trace, 1,000 nodes",
               f"{1000 * trace.bytes / trace.ns:.0f} MB/s; {peer.ns / trace.ns:.0f} times faster than cJSON only "
               "printing the same records"], [Figure("trace", STANDARD, SMALL, trace.ns, "cJSON", peer.ns)])
    idle = measure(bench(), "idle+trace", STANDARD, LARGE).ns
    yield Row(["a traced tick of 100,000 idle nodes", f"{idle * LARGE / 1000:.1f} µs in all"],
              [Figure("idle+trace", STANDARD, LARGE, idle)])
    yield suite_row()


TABLES: dict[str, Callable[[], Iterator[Row]]] = {
    "games": games_table,
    "ticks": ticks_table,
    "studio": studio_table,
    "actors": actors_table,
    "other": other_table,
}


def print_table(rows: Iterator[Row], as_json: bool) -> None:
    for index, row in enumerate(rows):
        if as_json:
            lines = [json.dumps(vars(figure)) for figure in row.figures]
        else:
            lines = [f"| {' | '.join(row.cells)} |"]
            lines = ["", *lines, "|---" * len(row.cells) + "|"] if index == 0 else lines
        print("".join(line + "\n" for line in lines), end="", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench/run", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)}; the default is all")
    parser.add_argument("--quick", action="store_true", help="only the ticks of 100,000 nodes")
    parser.add_argument("--battle", action="store_true", help="the same as the table `actors`")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each figure, in place of the tables")
    args = parser.parse_args()
    names = ["actors"] if args.battle else args.tables or list(TABLES)
    if unknown := set(names) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    try:
        for rows in [ticks_table((LARGE,))] if args.quick else [TABLES[name]() for name in names]:
            print_table(rows, args.json)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"tools/bench/run: {failure}")


if __name__ == "__main__":
    main()
