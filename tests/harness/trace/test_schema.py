"""Holds the schema and docs/traces.md to the tables in the code, and the repository's traces to the schema.

usage: test_schema.py SOURCE_FOLDER TABLES_PROGRAM
"""
import importlib
import importlib.util
import json
import re
import subprocess
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

if not importlib.util.find_spec("jsonschema"):
    print("skipped: this Python has no jsonschema")
    sys.exit(77)

ROOT = Path(sys.argv[1])
SCHEMA = json.loads((ROOT / "schemas/trace.schema.json").read_text("utf-8"))
DEFINITIONS = SCHEMA["$defs"]
VALIDATOR = importlib.import_module("jsonschema").Draft202012Validator(SCHEMA)
TABLES, *HOST_LINES = map(json.loads, subprocess.check_output([sys.argv[2]], text=True).splitlines())
PAGE = (ROOT / "docs/traces.md").read_text("utf-8")


def smallest_lines(line: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Splits a line into ones with a single field or event, most of which repeat and need validating only once."""
    if "tick" not in line:
        yield line
        return
    yield {key: value for key, value in line.items() if key not in ("nodes", "events")}
    for node in line.get("nodes", {}).values():
        for part in [{key: value} for key, value in node.items()] if node else [node]:
            yield {"tick": 0, "nodes": {"": part}}
    for event in line.get("events", []):
        yield {"tick": 0, "events": [event]}


def typical_float(text: str) -> float:
    """Fractions of an ordinary size are all alike to the schema."""
    return float(text) if "e" in text else 0.5


def table_rows(heading: str) -> Iterator[list[list[str]]]:
    """The words in backticks in each cell of the table under a heading."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    for row in re.findall(r"^\|(.*)\|$", section, re.M)[2:]:
        yield [re.findall(r"`(\w+)`", cell) for cell in row.split("|")]


class TraceSchema(unittest.TestCase):
    def test_is_a_schema(self) -> None:
        VALIDATOR.check_schema(SCHEMA)

    def test_has_the_fields_with_their_kinds_and_defaults(self) -> None:
        stated = {}
        for name, field in DEFINITIONS["node"]["properties"].items():
            definition = DEFINITIONS[field["$ref"].split("/")[-1]]
            kind = definition.get("items", field)["$ref"].split("/")[-1]
            stated[name] = [kind, definition.get("maxItems", 1), field["default"]]
        self.assertEqual(stated, TABLES["fields"])

    def test_has_the_events(self) -> None:
        self.assertEqual(DEFINITIONS["event"]["properties"]["event"]["examples"], list(TABLES["events"]))

    def test_the_page_has_the_fields_and_events(self) -> None:
        self.assertCountEqual([name for row in table_rows("Fields") for name in row[0]], TABLES["fields"])
        events = {name: row[1] for row in table_rows("Events") for name in row[0]}
        self.assertEqual(events, {name: event["keys"] for name, event in TABLES["events"].items()})

    def test_takes_every_trace_in_the_repository(self) -> None:
        paths = [
            path
            for pattern in ("fixtures/**/*.trace.jsonl", "examples/**/*.trace.jsonl", "examples/**/*.golden.jsonl")
            for path in ROOT.glob(pattern)
        ]
        self.assertGreater(len(paths), 100)
        seen = set()
        for path in paths:
            for line in path.read_text("utf-8").splitlines():
                for part in smallest_lines(json.loads(line, parse_float=typical_float)):
                    if repr(part) not in seen:
                        seen.add(repr(part))
                        self.assertTrue(VALIDATOR.is_valid(part), f"{path}: {part}")

    def test_takes_a_hosts_trace(self) -> None:
        for line in HOST_LINES:
            VALIDATOR.validate(line)

    def test_refuses_wrong_lines(self) -> None:
        nodes: list[Any] = [{"x": "far"}, {"x": 1e39}, {"opacity": 256}, {"color": [1, 2]}, {"own": [[1]]}, 5]
        ticks: list[Any] = [{"hash": "abc"}, {"node": {}}, {"events": [{"name": "e"}]}, {"end": 1}]
        ticks += [{"nodes": {"a": node}} for node in nodes]
        others = [{}, {"offstage_trace": 2}, {"offstage_trace": 1, "every": 0}, {"end": -1}]
        for line in others + [{"tick": 0, **keys} for keys in ticks]:
            self.assertFalse(VALIDATOR.is_valid(line), line)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
