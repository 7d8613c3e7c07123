"""Writes a text file as a C array with a terminator: embed_client.py NAME FILE OUT.c"""
import sys
from pathlib import Path

name, source, target = sys.argv[1:]
numbers = ",\n".join(",".join(map(str, line)) for line in Path(source).read_bytes().splitlines(keepends=True))
declaration = f"const unsigned char {name}[]"
Path(target).write_text(f"extern {declaration};\n{declaration} = {{\n{numbers},\n0}};\n", encoding="ascii")
