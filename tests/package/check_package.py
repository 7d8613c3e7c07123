"""Checks what the headers and the built libraries promise to a program that embeds them.

usage: check_package.py INCLUDE_FOLDER headers c|c++ COMPILER...
       check_package.py INCLUDE_FOLDER exports UMBRELLA_HEADER LIST SHARED_LIBRARY STATIC_LIBRARY [INNER_LIST]
       check_package.py INCLUDE_FOLDER imports|globals LIBRARY
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# Anything else could be a file, a clock, a thread, an abort, or a function whose result differs between systems.
ALLOWED_IMPORTS = re.compile(
    r"""
    malloc | realloc | free | qsort | bsearch | bcmp | mem(chr|cmp|cpy|move|set) | str(chr|cmp|len|ncmp) | v?snprintf
    | (ceil|copysign|fabs|floor|fmax|fmin|fmod|frexp|ldexp|l*rint|l*round|nearbyint|nextafter|remainder|sqrt|trunc)f?
    | __stack_chk_(fail|guard) | __(mem(cpy|move|set)|v?snprintf)_chk  # Added by compilers that harden by default.
    """,
    re.VERBOSE,
)
WRITABLE_SECTION = re.compile(r"\.[st]?(data|bss)(?!\.rel\.ro)|\*COM\*")


def declared_functions(headers: list[Path]) -> set[str]:
    return {name for path in headers for name in re.findall(r"^OFS_API [^(;]*?(\w+)\(", path.read_text("utf-8"), re.M)}


def headers_under(include: Path, umbrella: str) -> list[Path]:
    path = include / "offstage" / umbrella
    return [path, *(include / name for name in re.findall(r"#include <(offstage/.+)>", path.read_text("utf-8")))]


def symbols(library: str, *options: str) -> dict[str, str]:
    """Maps each symbol's name to its section."""
    table = subprocess.check_output(["nm", "--format=sysv", *options, library], text=True)
    rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines() if "|" in line]
    if not rows:
        sys.exit(f"nm lists no symbols in {library}")
    return {row[0].partition("@")[0]: row[-1] for row in rows if row[2] not in "wv"}


def header_faults(include: Path, language: str, compiler: list[str]) -> Iterator[str]:
    """Each header comes first and twice. In C++, declaring a function again fails if it lacked C linkage."""
    flags = ["-x", language, f"-std={language}11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    for header in sorted(include.glob("offstage/*.h")):
        source = f"#include <offstage/{header.name}>\n" * 2
        if language == "c++":
            source += "".join(f'extern "C" decltype({name}) {name};\n' for name in declared_functions([header]))
        if subprocess.run([*compiler, *flags, f"-I{include}", "-"], input=source, text=True).returncode:
            yield f"{header.name} does not compile by itself as {language}"


def export_faults(include: Path, umbrella: str, listing: str, shared: str, static: str, *inner: str) -> Iterator[str]:
    """The list is the promise: a name may join it, and never leaves. The shared library also has the inner list."""
    listed = set(Path(listing).read_text("utf-8").split())
    table = subprocess.check_output(["readelf", "--syms", "--wide", static], text=True)
    linkable = re.findall(r"(?:FUNC|OBJECT) +GLOBAL +(\w+) +\d+ ([a-zA-Z]\w*)$", table, re.M)
    others = {"_init", "_fini", *(name for path in inner for name in Path(path).read_text("utf-8").split())}
    found = {
        "the headers": declared_functions(headers_under(include, umbrella)),
        "the shared library": set(symbols(shared, "--dynamic", "--defined-only")) - others,
        "the static library": {name for visibility, name in linkable if visibility == "DEFAULT"},
    }
    for place, names in found.items():
        yield from (f"{name} is in {place}, but not in {listing}" for name in names - listed)
        yield from (f"{name} is in {listing}, but not in {place}" for name in listed - names)
    # Hidden names still take part in a static link.
    yield from (f"{name} could clash with a host's name" for _, name in linkable if not name.startswith("ofs_"))


def faults(include: Path, check: str, arguments: list[str]) -> list[str]:
    if check == "headers":
        return list(header_faults(include, arguments[0], arguments[1:]))
    if check == "exports":
        return list(export_faults(include, *arguments))
    if check == "imports":
        imported = symbols(arguments[0], "--dynamic", "--undefined-only")
        return [f"the core imports {name}" for name in imported if not ALLOWED_IMPORTS.fullmatch(name)]
    if check == "globals":
        sections = symbols(arguments[0], "--defined-only")
        return [f"{name} is a writable global" for name in sections if WRITABLE_SECTION.match(sections[name])]
    sys.exit(__doc__)


if __name__ == "__main__":
    sys.exit("\n".join(sorted(faults(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))) or 0)
