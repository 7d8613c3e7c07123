"""Joins the viewer's files into one page, and writes that as C: embed.py OUT.c PAGE.html STYLE.css... MODULE.js...

A page that needs no other file cannot import, so the modules become one, in the order given.
"""

import base64
import hashlib
import re
import sys
from pathlib import Path


def joined(paths: list[Path], suffix: str) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in paths if path.suffix == suffix)


def policy_source(text: str) -> str:
    """What lets exactly this script or style, and no other, pass the content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def c_array(name: str, text: str) -> str:
    return f"const unsigned char {name}[] = {{{','.join(map(str, [*text.encode(), 0]))}}};\n"


def main() -> None:
    output, *sources = map(Path, sys.argv[1:])
    style = joined(sources, ".css")
    script = re.sub(r"^import [^;]*;\n|^export ", "", joined(sources, ".js"), flags=re.MULTILINE)
    parts = {"style": style, "script": script, "style_hash": policy_source(style), "script_hash": policy_source(script)}
    page = re.sub(r"\{\{(\w+)\}\}", lambda match: parts[match[1]], joined(sources, ".html"))
    head, tail = page.split("<!-- cases -->\n")
    output.write_text(c_array("page_head", head) + c_array("page_tail", tail), encoding="ascii")


if __name__ == "__main__":
    main()
