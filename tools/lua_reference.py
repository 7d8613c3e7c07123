#!/usr/bin/env python3
"""Print docs/lua-reference.md, from the table that binds the methods.

usage: tools/lua_reference.py OFFSTAGE > docs/lua-reference.md
"""
import subprocess
import sys
import textwrap
from collections import defaultdict

INTRODUCTION = """\
# The Lua reference

These are the native classes that a [Lua game](lua.md) finds, and [what each method does](lua.md#three-kinds-of-method).
An object also has the methods of its base classes. The global functions are under `_G`.
`offstage list lua` prints the same list, with the arguments.

This page is written by `tools/lua_reference.py`, from the table that binds the methods."""
HEADINGS = {"simulated": "Simulated", "seen": "Only seen or heard", "unsupported": "Unsupported"}


def paragraph(text: str) -> str:
    return textwrap.fill(text, 120, break_long_words=False, break_on_hyphens=False)


def page(listing: str) -> str:
    classes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    unsupported_classes = []
    for line in listing.splitlines():
        name, kind = line.split()[:2]
        class_name, method = name.split(":")
        if method == "*":
            unsupported_classes.append(class_name)
        else:
            classes[class_name][kind].append(method)
    parts = [INTRODUCTION]
    for class_name, methods in sorted(classes.items()):
        parts.append(f"## {class_name}")
        parts += [paragraph(f"**{heading}:** " + ", ".join(f"`{method}`" for method in methods[kind]))
                  for kind, heading in HEADINGS.items() if kind in methods]
    parts += ["## Classes that are unsupported as a whole", paragraph(", ".join(unsupported_classes))]
    return "\n\n".join(parts)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(page(subprocess.check_output([sys.argv[1], "list", "lua"], encoding="utf-8")))
