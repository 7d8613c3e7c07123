"""Fails on an #include that goes against the order of the folders in layers.txt.

usage: check_includes.py ROOT
"""
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)
BASE = "src/core/base"


class Layers:
    def __init__(self, text: str) -> None:
        self.places: dict[str, tuple[str, int]] = {}
        part = ""
        for row, line in enumerate(text.splitlines()):
            words = line.partition("#")[0].split()
            if words and not line.startswith(" "):
                part = words[0]
            else:
                self.places |= {str(Path(part, word)): (part, row) for word in words}

    def objection(self, source: str, included: str) -> str | None:
        if source not in self.places or included not in self.places:
            return f"{included if source in self.places else source} is not in tests/layers/layers.txt"
        (source_part, source_row), (included_part, included_row) = self.places[source], self.places[included]
        if source == included or (included_row < source_row and self.may_cross(source_part, included_part, included)):
            return None
        return f"{source} may not use {included}"

    @staticmethod
    def may_cross(source_part: str, included_part: str, included: str) -> bool:
        """Between parts there are the public headers, the shared containers, and the harness for the Lua library."""
        return source_part == included_part or included == BASE or included_part == "src/harness"


def resolve(root: Path, source: Path, name: str) -> Path | None:
    folders = [*source.parents[:-2], *(Path("src", part) for part in ("harness", "core", "lua")), Path("src")]
    found = [(root / folder / name).resolve() for folder in folders if (root / folder / name).is_file()]
    return found[0].relative_to(root) if found else None


def faults_in(root: Path, layers: Layers) -> list[str]:
    faults = []
    for path in sorted(path for top in ("src", "tools/cli") for path in (root / top).rglob("*.[ch]")):
        source = path.relative_to(root)
        for name in INCLUDE.findall(path.read_text("utf-8")):
            included = resolve(root, source, name)  # None for a header that the build generates.
            if included and (objection := layers.objection(str(source.parent), str(included.parent))):
                faults.append(objection if "layers.txt" in objection else f"{source} includes {name}: {objection}")
    return sorted(set(faults))


if __name__ == "__main__":
    order = Layers(Path(__file__).with_name("layers.txt").read_text("utf-8"))
    assert order.objection("src/core/scene", "src/core/action"), "the check must be able to fail"
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve(), order)) or None)
