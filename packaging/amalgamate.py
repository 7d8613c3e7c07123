"""Writes the core as one pair of files, offstage.c and offstage.h. `ninja single-file` runs it."""
import argparse
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KERNELS = ROOT / "src/core/math/kernels.c"

INCLUDE = re.compile(r'^#include [<"](.+)[>"].*\n', re.M)
MACRO = re.compile(r"^#define (\w+)", re.M)
ENUM = re.compile(r"^(?:typedef )?enum [\w ]*\{([^}]*)\}.*\n", re.M)
CONSTANTS = re.compile(r"^static const \w+\s+\w+ = [^;]*", re.M)  # One declaration may hold several.
COMMENT_OR_LITERAL = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
ATTRIBUTE = r"(?:__attribute__\(\(.*?\)\) |OUT_OF_LINE )?"
# clang-format puts whatever is declared at file scope at the start of a line.
DECLARATIONS = [
    re.compile(rf"^{ATTRIBUTE}(?:static|LANES_INLINE|PREFETCHING) {ATTRIBUTE}[^=(;{{]*?(\w+)\s*[(=\[;]", re.M),
    re.compile(r"^(?:typedef )?(?:struct|union|enum) (\w+) \{", re.M),
    re.compile(r"^typedef (?:\w+\(.*?\) )?[^(;{]*?(\w+)(?: __attribute__|[(\[;])", re.M),
    re.compile(r"^\} \*?(\w+)(?:\[\w*\])*(?:;| =)", re.M),
]

PROLOGUE = """\
// The same bits on every machine need arithmetic that is done as it is written.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif

// The headers' inline functions are now in the main file, where Clang would miss each that is not called.
#pragma GCC diagnostic ignored "-Wunused-function"

// On Windows, GCC does not align the stack for 32-byte vectors.
#if defined(__x86_64__) && !defined(_WIN32)
#define OFS_HAVE_AVX2
#endif
"""

AVX2_ONLY = """
#ifdef OFS_HAVE_AVX2
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif
{}
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif
"""


def local_names(text: str) -> set[str]:
    """What a file declares at file scope without linkage."""
    code = re.sub(COMMENT_OR_LITERAL, "", text)
    names = {name for pattern in DECLARATIONS for name in pattern.findall(code)}
    names |= {name for body in ENUM.findall(code) for name in re.findall(r"(?:^|,)\s*(\w+)", body)}
    return names | {name for body in CONSTANTS.findall(code) for name in re.findall(r",\s*(\w+) = ", body)}


def rename(text: str, names: set[str], suffix: str) -> str:
    """Adds the suffix to the names, but not in comments, literals or includes, nor where they pick a member."""
    words = re.compile(rf"{COMMENT_OR_LITERAL}|#include.*|(?:\.|->)?\w+")
    return words.sub(lambda word: f"{word[0]}_{suffix}" if word[0] in names else word[0], text)


class Joiner:
    """Puts each of our headers in the place where it is first included."""

    def __init__(self, xxhash: Path) -> None:
        self.xxhash = xxhash
        self.joined: list[Path] = []  # A file comes after all that it includes.

    def join(self, path: Path, text: str) -> str:
        expanded = INCLUDE.sub(lambda line: self.include(path, line), text)
        self.joined.append(path)
        return f"\n// ---- {path.relative_to(ROOT).as_posix()}\n\n{expanded}"

    def include(self, includer: Path, line: re.Match[str]) -> str:
        if line[1] == "xxhash.h":
            if self.xxhash in self.joined:
                return ""
            self.joined.append(self.xxhash)
            return self.xxhash.read_text("utf-8")
        for folder in ROOT / "include", ROOT / "src/core", includer.parent:
            if (header := folder / line[1]).is_file():
                return "" if header in self.joined else self.join(header, header.read_text("utf-8"))
        return line[0]


def join_sources(joiner: Joiner, sources: list[Path]) -> str:
    """Two files may each have a static of one name. In one file those need names of their own."""
    headers = list(ROOT.glob("src/core/**/*.h"))
    texts = {path: path.read_text("utf-8") for path in sources + headers}
    uses = Counter(name for text in texts.values() for name in local_names(text))
    parts = []
    for path in sources:
        shared = {name for name in local_names(texts[path]) if uses[name] > 1}
        parts.append(joiner.join(path, rename(texts[path], shared, f"in_{path.parent.name}_{path.stem}")))
        parts += [f"#undef {name}\n" for name in sorted(set(MACRO.findall(texts[path])))]
    return "".join(parts)


def wider_kernels(joined: list[Path], path_name: str, lane_count: int) -> str:
    """The build compiles kernels.c once for each vector width. Here a width is a copy of all that is made of lanes."""
    texts = [path.read_text("utf-8") for path in joined if path.suffix == ".h" or path == KERNELS]
    text = ENUM.sub("", INCLUDE.sub("", "".join(text for text in texts if "LANES_INLINE" in text)))
    text = f"#define LANE_COUNT {lane_count}\n#define KERNEL_SET ofs_kernels_{path_name}\n{text}"
    names = local_names(text) | set(MACRO.findall(text))
    return f"\n// ---- The kernels again, {lane_count} lanes wide\n\n{rename(text, names, path_name)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--output", required=True, type=Path, help="the folder to write to")
    parser.add_argument("--release", required=True, help="the version of Offstage")
    parser.add_argument("--xxhash", required=True, type=Path, help="the path of xxhash.h, which is copied in")
    options = parser.parse_args()
    if not options.xxhash.is_file():
        parser.error(f"{options.xxhash} is not there: let pkg-config find libxxhash, and set the build up again")

    licence = "".join(f"// {line}".rstrip() + "\n" for line in (ROOT / "LICENSE").read_text("utf-8").splitlines())
    banner = f"// The core of Offstage {options.release}. This file is generated: change its sources.\n//\n{licence}"
    joiner = Joiner(options.xxhash)
    umbrella = ROOT / "include/offstage/offstage.h"
    header = joiner.join(umbrella, umbrella.read_text("utf-8"))
    source = f'\n{PROLOGUE}\n#define OFS_VERSION_TEXT "{options.release}"\n\n#include "offstage.h"\n'
    source += join_sources(joiner, [path.resolve() for path in options.sources] + [KERNELS])
    source += wider_kernels(joiner.joined, "baseline", 2)
    source += AVX2_ONLY.format(wider_kernels(joiner.joined, "avx2", 4))
    (options.output / "offstage.h").write_text(banner + header, "utf-8")
    (options.output / "offstage.c").write_text(banner + source, "utf-8")


if __name__ == "__main__":
    main()
