"""Measure Offstage beside its peers, in one run. docs/performance.md has the method."""
import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-bench"
BENCH = "tools/bench/offstage-bench"
ALL_PAIRS = "tools/bench/offstage-bench-all-pairs"
COMMAND = "tools/cli/offstage"
PEER_PACKAGE = "@tweenjs/tween.js@25.0.0"
STANDARD, ENGINE = "standard", "cocos2d-x-3.17"
REPEATS = {1_000: 30, 100_000: 12, 1_000_000: 2}
QUICK_REPEATS = 6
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
    note: str = ""


def build(targets: list[str]) -> None:
    if not (BUILD / "build.ninja").exists():
        subprocess.run(["meson", "setup", BUILD, ROOT, "-Dtests=disabled"], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ninja", "--quiet", "-C", BUILD, *targets], check=True, stdout=sys.stderr)


def install_peer() -> bool:
    if not shutil.which("node") or not shutil.which("npm"):
        print("tween.js is skipped: it needs node and npm", file=sys.stderr)
        return False
    if (BUILD / "node_modules/@tweenjs/tween.js").exists():
        return True
    install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(BUILD), PEER_PACKAGE]
    installed = subprocess.run(install, check=False, stdout=sys.stderr).returncode == 0
    if not installed:
        print(f"tween.js is skipped: npm could not install {PEER_PACKAGE}", file=sys.stderr)
    return installed


def measure(workload: str, profile: str, nodes: int, repeats: int) -> tuple[float, float]:
    """Return the time and the bytes."""
    result = json.loads(subprocess.check_output([BUILD / BENCH, workload, profile, str(nodes), str(repeats)]))
    return result["ns"], result["bytes"]


def measure_peer(workload: str, nodes: int, repeats: int) -> float:
    script = ROOT / "tools/bench/peer.cjs"
    command = ["node", "--max-old-space-size=8192", str(script), workload, str(nodes), str(repeats)]
    output = subprocess.check_output(command, env={**os.environ, "NODE_PATH": str(BUILD / "node_modules")})
    return float(json.loads(output)["ns"])


def measure_in_turns(workloads: list[str], nodes: int, rounds: int) -> dict[str, tuple[float, float]]:
    """Take turns, so that a spell of noise on the machine falls on all the workloads alike."""
    results = [{workload: measure(workload, STANDARD, nodes, 1) for workload in workloads} for _ in range(rounds)]
    return {workload: min(result[workload] for result in results) for workload in workloads}


def tick_figures(nodes: int, with_peer: bool, quick: bool) -> Iterator[Figure]:
    repeats = QUICK_REPEATS if quick else REPEATS[nodes]
    slow_repeats = 1 if quick else (repeats + 3) // 4
    yield Figure("floor", "none", nodes, measure("floor", STANDARD, nodes, repeats)[0])
    ours = measure_in_turns(["move", "mixed", "churn", "mixed+world"], nodes, repeats)
    for workload in ("move", "mixed"):
        peer_ns = measure_peer(workload, nodes, slow_repeats) if with_peer else None
        engine = measure(workload, ENGINE, nodes, slow_repeats)
        for profile, (ns, size) in ((STANDARD, ours[workload]), (ENGINE, engine)):
            yield Figure(workload, profile, nodes, ns, "tween.js", peer_ns, f"{size:.0f} bytes a node")
    for workload in ("churn", "mixed+world"):
        ns = ours[workload][0]
        yield Figure(workload, STANDARD, nodes, ns, note=f"{ns / ours['mixed'][0]:.2f} times mixed")
    if not quick:
        ns, size = measure("varied", STANDARD, nodes, slow_repeats)
        yield Figure("varied", STANDARD, nodes, ns, note=f"{size:.0f} bytes a node")
    for workload in ("idle", "idle+trace") if nodes <= 100_000 else ("idle",):
        yield Figure(workload, STANDARD, nodes, measure(workload, STANDARD, nodes, 1)[0])


def hour_figure(nodes: int = 1000) -> Figure:
    advance, ticks = (measure(workload, STANDARD, nodes, 2)[0] for workload in ("hour-advance", "hour-ticks"))
    return Figure("hour-advance", STANDARD, nodes, advance, "its ticks", ticks)


def rollback_figures(nodes: int = 1000) -> Iterator[Figure]:
    for profile in (STANDARD, ENGINE):
        ns, size = measure("rollback", profile, nodes, 10)
        ticks = ns / measure("mixed", profile, nodes, 10)[0]
        yield Figure("rollback", profile, nodes, ns, note=f"as long as {ticks:.0f} ticks, {size:.0f} bytes a node")


def trace_figure(nodes: int = 1000) -> Figure:
    ns, size = measure("trace", STANDARD, nodes, 5)
    peer_ns = measure("trace-cjson", STANDARD, nodes, 3)[0]
    return Figure("trace", STANDARD, nodes, ns, "cJSON", peer_ns, f"{1000 * size / ns:.0f} MB/s")


def measure_battle(program: str, profile: str, actors: int) -> tuple[float, str]:
    """Return the time, and the world's hash at the end."""
    result = json.loads(subprocess.check_output([BUILD / program, "battle", profile, str(actors), "1"]))
    return result["ns"], result["hash"]


def battle_figures(rounds: int = 3) -> Iterator[Figure]:
    build([BENCH, ALL_PAIRS])
    for profile in (STANDARD, ENGINE):
        turns = [{size: measure_battle(BENCH, profile, size) for size in BATTLE_SIZES} for _ in range(rounds)]
        best = {size: min(turn[size] for turn in turns) for size in BATTLE_SIZES}
        for size, (ns, world_hash) in best.items():
            figure = Figure("battle", profile, size, ns, note=f"{ns / best[200][0]:.2f} times the cost at 200")
            if size <= LARGEST_ALL_PAIRS:
                figure.peer = "all pairs"
                figure.peer_ns, peer_hash = measure_battle(ALL_PAIRS, profile, size)
                if peer_hash != world_hash:
                    sys.exit(f"tools/bench/run: with all pairs, the battle of {size} under {profile} ends otherwise")
            yield figure


def suite_figure(count: int = 1000) -> Figure:
    """Time `offstage test` by the clock on the wall, on copies of the example."""
    example = (ROOT / "examples/ease-in-out.scenario.json").read_text()
    with tempfile.TemporaryDirectory() as folder:
        for index in range(count):
            Path(folder, f"{index}.scenario.json").write_text(example)
        subprocess.run([BUILD / COMMAND, "test", "--update", folder], check=True, stdout=subprocess.DEVNULL)
        seconds = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run([BUILD / COMMAND, "test", folder], check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
    ns = min(seconds) * 1e9 / count / json.loads(example)["ticks"]
    return Figure("test", STANDARD, count, ns, note=f"{min(seconds):.2f} s for {count} scenarios, all cores")


def all_figures(quick: bool) -> Iterator[Figure]:
    build([BENCH] if quick else [BENCH, COMMAND])
    with_peer = install_peer()
    for nodes in [100_000] if quick else REPEATS:
        yield from tick_figures(nodes, with_peer, quick)
    if not quick:
        yield from battle_figures()
        yield hour_figure()
        yield from rollback_figures()
        yield trace_figure()
        yield suite_figure()


def table_row(figure: Figure) -> str:
    peer = f"{figure.peer} {figure.peer_ns:.4g} ns, {figure.peer_ns / figure.ns:.1f}x" if figure.peer_ns else ""
    return f"{figure.workload:<13}{figure.profile:<15}{figure.nodes:>9,}{figure.ns:>10.3g}  {peer:<28}{figure.note}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench/run", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the ticks of 100,000 nodes")
    parser.add_argument("--battle", action="store_true", help="only the battles of actors")
    parser.add_argument("--json", action="store_true", help="a line of JSON for each figure, in place of the table")
    args = parser.parse_args()
    if not args.json:
        print(f"{'workload':<13}{'profile':<15}{'nodes':>9}{'ns':>10}  peer, and how many times faster we are")
    try:
        for figure in battle_figures() if args.battle else all_figures(args.quick):
            print(json.dumps(vars(figure)) if args.json else table_row(figure).rstrip(), flush=True)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"tools/bench/run: {failure}")


if __name__ == "__main__":
    main()
