"""Restores the snapshots that release 0.1.0 saved, and plays on to the hashes that it reached.

usage: resume.py FIXTURES worlds WORLDS
       resume.py FIXTURES scenarios OFFSTAGE
"""
import hashlib
import json
import lzma
import subprocess
import sys
import tempfile
from pathlib import Path

RELEASE = "release-0.1.0"
LENGTH_FIELD = slice(12, 16)


def snapshots_in(path: Path) -> list[bytes]:
    rest = memoryview(lzma.decompress(path.read_bytes()))
    snapshots = []
    while rest:
        size = int.from_bytes(rest[LENGTH_FIELD], "little")
        snapshots.append(bytes(rest[:size]))
        rest = rest[size:]
    return snapshots


def check_worlds(fixtures: Path, worlds: str) -> list[str]:
    lines = "".join(snapshot.hex() + "\n" for snapshot in snapshots_in(fixtures / RELEASE / "worlds.snapshots.xz"))
    reached = subprocess.run([worlds, "resume"], input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    pairs = zip((fixtures / RELEASE / "worlds.txt").read_text().splitlines(), reached.splitlines(), strict=True)
    return [f"wanted {wanted}, got {got}" for wanted, got in pairs if wanted != got]


def digest_after(trace: str, tick: int) -> str:
    records = map(json.loads, trace.splitlines())
    hashes = "".join(record["hash"] for record in records if "hash" in record and record["tick"] > tick)
    return hashlib.sha256(hashes.encode()).hexdigest()[:16]


def check_scenarios(fixtures: Path, offstage: str) -> list[str]:
    rows = (fixtures / RELEASE / "scenarios.txt").read_text().splitlines()
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "saved.snapshot")
        for row, snapshot in zip(rows, snapshots_in(fixtures / RELEASE / "scenarios.snapshots.xz"), strict=True):
            scenario, profile, tick, digest = row.split()
            saved.write_bytes(snapshot)
            command = [offstage, "run", fixtures / scenario, "--profile", profile, "--hashes", "--resume", saved]
            result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
            if result.returncode or digest_after(result.stdout, int(tick)) != digest:
                faults.append(f"{scenario} under {profile}, from tick {tick}: {result.stderr or 'other hashes'}")
    return faults


def main() -> list[str]:
    match sys.argv[1:]:
        case [fixtures, "worlds", worlds]:
            return check_worlds(Path(fixtures), worlds)
        case [fixtures, "scenarios", offstage]:
            return check_scenarios(Path(fixtures), offstage)
    sys.exit(__doc__)


if __name__ == "__main__":
    sys.exit("\n".join(main()) or None)
