"""Build and run the programs that take the measurements."""
import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple, Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-bench"
RELEASE, RELEASE_COMMIT = "0.1.0", "a8dfd43"
PEER_PACKAGE = "@tweenjs/tween.js@25.0.0"


class Result(NamedTuple):
    ns: float  # CPU time for a node in a tick.
    bytes: float
    hash: str


def compile_target(source: Path, folder: Path, target: str, *options: str) -> Path:
    if not (folder / "build.ninja").exists():
        setup = ["meson", "setup", str(folder), str(source), "-Dtests=disabled", *options]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ninja", "--quiet", "-C", folder, target], check=True, stdout=sys.stderr)
    return folder / target


@cache
def built(target: str) -> Path:
    return compile_target(ROOT, BUILD, target)


def bench() -> Path:
    return built("tools/bench/offstage-bench")


def link_with_core(source: Path, library: Path, program: Path) -> Path:
    """Build the workloads that need only the core, on the headers of `source`."""
    sources = [ROOT / "tools/bench" / name for name in ("battle.c", "lifelike.c", "main.c", "workloads.c")]
    flags = ["-std=c11", "-O3", "-ffp-contract=off", "-DCORE_ONLY", f"-I{source}/include"]
    subprocess.run([*os.environ.get("CC", "cc").split(), *flags, *sources, library, "-lm", "-o", program], check=True)
    return program


@cache
def core_bench() -> Path:
    return link_with_core(ROOT, built("src/core/liboffstage.a"), BUILD / "offstage-core-bench")


@cache
def release_bench() -> Path:
    """Today's workloads, linked with the core of the release, which is taken from git."""
    source = BUILD / f"release-{RELEASE}"
    if not (source / "meson.build").exists():
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE_COMMIT, ":!fixtures"])
        source.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    library = compile_target(source, source / "build", "src/liboffstage.a", "-Dharness=disabled")
    return link_with_core(source, library, source / "offstage-bench")


def measure(program: Path, workload: str, profile: str, nodes: int, repeats: int = 1) -> Result:
    return Result(**json.loads(subprocess.check_output([program, workload, profile, str(nodes), str(repeats)])))


@cache
def has_peer() -> bool:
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


def measure_peer(workload: str, nodes: int, repeats: int) -> Optional[float]:
    if not has_peer():
        return None
    script = ROOT / "tools/bench/peer.cjs"
    command = ["node", "--max-old-space-size=8192", str(script), workload, str(nodes), str(repeats)]
    output = subprocess.check_output(command, env={**os.environ, "NODE_PATH": str(BUILD / "node_modules")})
    return float(json.loads(output)["ns"])
