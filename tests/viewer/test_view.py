"""Tests of `offstage view` that need no browser. Usage: test_view.py OFFSTAGE"""

import base64
import itertools
import json
import resource
import struct
import unittest
import zlib
from html.parser import HTMLParser
from typing import Any, Iterator

from command import CommandTest

PREDICTORS = [[0, 0, 0, 0], [1, 0, 0, 0], [2, -1, 0, 0], [3, -3, 1, 0], [4, -6, 4, -1]]
# How a page of release 0.1.0 starts.
RELEASED_HEAD = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'sha256-a'; style-src 'sha256-b'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Offstage</title>
"""
Changes = dict[tuple[str, str, int], Any]  # By node, field and tick.


def as_floats(value: Any) -> Any:
    if isinstance(value, list):
        return [as_floats(part) for part in value]
    return struct.unpack("f", struct.pack("f", value))[0] if isinstance(value, float) else value


def changes_in_trace(text: str) -> Changes:
    return {(name, field, line["tick"]): as_floats(value) for line in map(json.loads, text.splitlines()[1:])
            for name, fields in line.get("nodes", {}).items() for field, value in (fields or {}).items()}


def read_floats(stream: Iterator[int], count: int) -> list[float]:
    weights, floats = PREDICTORS[next(stream)], [0.0] * 4
    for _ in range(count):
        miss, shift = 0, 0
        while (byte := next(stream)) > 127:
            miss, shift = miss | (byte & 127) << shift, shift + 7
        miss |= byte << shift
        a, b, c, d = (weight * past for weight, past in zip(weights, floats[:-5:-1]))
        bits, = struct.unpack("I", struct.pack("f", a + b + c + d))
        floats += struct.unpack("f", struct.pack("I", (bits + (miss >> 1 ^ -(miss & 1))) % 2**32))
    return floats[4:]


def changes_in_page(data: str) -> Changes:
    """A second reader of the format, beside the page's."""
    index, packed = zlib.decompress(base64.b64decode(data)).split(b"\n", 1)
    stream, changes = iter(packed), {}
    for name, field, runs, values, *size in json.loads(index)["trace"]["columns"]:
        ticks = list(itertools.accumulate(gap for gap, count in zip(runs[::2], runs[1::2]) for _ in range(count)))
        if size:
            parts = [read_floats(stream, len(ticks)) for _ in range(values)]
            values = list(map(list, zip(*parts))) if len(parts) > 1 else parts[0]
        changes.update({(name, field, tick): as_floats(value) for tick, value in zip(ticks, values) if field})
    return changes


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[tuple[str, dict[str, str | None]]] = []
        self.traces: list[Changes] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        if data.strip() and self.tags[-1][1].get("class") == "trace":
            self.traces.append(changes_in_page(data))


class View(CommandTest):
    def page(self, *arguments: str, stdin: str = "") -> Page:
        return Page(self.output("view", *arguments, "-o", "-", input=stdin))

    def changes(self, *arguments: str) -> Changes:
        return changes_in_trace(self.output("run", *arguments))

    def test_a_scenario_and_its_trace_show_the_same(self) -> None:
        trace = self.output("run", self.scenario("a"))
        changes = changes_in_trace(trace)
        (self.folder / "odd name.json").write_bytes(b"\xef\xbb\xbf\r\n" + trace.replace("\n", "\r\n").encode())
        self.assertEqual(self.page("a.scenario.json").traces, [changes])
        self.assertEqual(self.page("odd name.json").traces, [changes])
        self.assertEqual(self.page("-", stdin=trace).traces, [changes])
        self.assertEqual(self.page("a.scenario.json", "--against", "-", stdin=trace).traces, [changes, changes])

    def test_packing_loses_no_value(self) -> None:
        values = [1.5, -1e-40, 7e-45, 123456.7, 16777216, -3, 2**53 - 1, 16777217, "NaN", True, 'a,"}]\\', None, 0.1]
        for count in (6, 7, len(values)):
            lines = [{"tick": 3 * i * i, "nodes": {'":{': {"own": value}}} for i, value in enumerate(values[:count])]
            path = self.folder / self.trace("a.jsonl", {"host": "game"}, *lines, {"end": 999})
            self.assertEqual(self.page("a.jsonl").traces, [changes_in_trace(path.read_text())])

    def test_a_page_grows_by_less_than_a_tenth_of_its_trace(self) -> None:
        def turning(number: int) -> dict[str, Any]:
            move = {"type": "EaseSineInOut", "action": {"type": "MoveBy", "duration": 10, "by": [number + 50, -70]}}
            return {"name": f"n{number}", "position": [9 * number, 200], "size": [7, 7], "anchor": [0.5, 0.5],
                    "run": [move, {"type": "RotateBy", "duration": 10, "by": 700 + number}]}
        name = self.scenario("a", *map(turning, range(20)), ticks=600)
        empty, whole = (len(self.output("view", name, "--ticks", ticks, "-o", "-")) for ticks in ("0", "600"))
        self.assertLess(whole - empty, len(self.output("run", name)) / 10)

    def test_options_change_the_run_but_not_the_golden(self) -> None:
        name = self.scenario("a")
        options = ["--profile", "cocos2d-x-1.0", "--fps", "30", "--ticks", "19"]
        self.assertEqual(self.page(name, "--against", name, *options).traces,
                         [self.changes(name), self.changes(name, *options)])

    def test_the_run_is_shown_in_full_and_the_golden_as_it_is_recorded(self) -> None:
        whole = self.changes(self.scenario("a"))
        name = self.scenario("a", record={"fields": ["y"], "every": 10})
        self.assertEqual(self.page(name, "--against", name).traces, [self.changes(name), whole])
        self.assertEqual(self.page(name, "--against", name, "--full").traces, [whole, whole])

    def test_a_run_that_is_too_large_is_shown_as_it_is_recorded(self) -> None:
        spin = {"type": "RepeatForever", "action": {"type": "RotateBy", "duration": 1, "by": 360}}
        nodes = [{"name": str(number).ljust(200, "n"), "run": [spin]} for number in range(100)]
        name = self.scenario("a", *nodes, ticks=6000, record={"fields": ["rotation"], "every": 1000})
        self.assertEqual(self.page(name).traces, [self.changes(name)])

    def test_names_add_no_markup(self) -> None:
        name = "</script><script>alert(1)</script><!--<script \"'\n\x1b&amp;"
        plain = self.page(self.scenario("a", {"name": "a"}))
        hostile = self.page(self.scenario(name.replace("/", ""), {"name": name}))
        self.assertEqual(hostile.tags, plain.tags)
        self.assertIn((name, "parent", 0), hostile.traces[0])

    def test_the_page_refers_to_nothing_else(self) -> None:
        tags = self.page(self.scenario("a")).tags
        self.assertEqual([tag for tag in tags if {"src", "href"} & set(tag[1])], [])
        policy = next(keys["content"] for _, keys in tags if keys.get("http-equiv") == "Content-Security-Policy")
        self.assertRegex(str(policy), r"^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+';")

    def test_a_page_replaces_only_a_page_of_offstage_or_an_empty_file(self) -> None:
        name, page = self.scenario("a", expect=[{"finite": True}]), self.folder / "index.html"
        for command in (["view", name, "-o"], ["test", name, "--report"]):
            for text in ("<!DOCTYPE html>\n<title>Offstage</title>", "<p>Mine</p>", "notes"):
                page.write_text(text)
                self.assertIn("would overwrite", self.output(*command, "index.html", status=2))
                self.assertEqual(page.read_text(), text)
            for text in ("", RELEASED_HEAD, self.output("view", name, "-o", "-")):
                page.write_text(text)
                self.output(*command, "index.html")
                self.assertIn('class="summary"', page.read_text())

    def test_refusals_name_the_cause_and_lose_nothing(self) -> None:
        name = self.scenario("a")
        self.output("run", name, "-o", "a.jsonl")
        self.output("run", name, "-o", "trace.html")
        self.trace("cut.jsonl", {}, {"tick": 0})
        self.scenario("stops", timeline=[{"tick": 5, "do": "attach", "node": "hero", "parent": "stage"}])
        self.scenario("loads", timeline=[{"tick": 5, "do": "load_texture", "path": "old.html"}])
        (self.folder / "old.html").write_text(RELEASED_HEAD)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for arguments, cause in [
            (["missing.json"], "missing.json: cannot"),
            (["cut.jsonl"], "no end line"),
            (["stops.scenario.json"], "tick 5"),
            (["loads.scenario.json"], "the page would"),
            ([name, "--against", "cut.jsonl"], "no end line"),
            ([name, "--against", "missing.jsonl"], "missing.jsonl: cannot"),
            ([name, "--against", "a.jsonl", "--within", "xx=1"], 'did you mean "x"'),
            ([name, "--within", "1"], "give --against"),
            (["a.jsonl", "--fps", "30"], "are for a scenario"),
            (["-", "--against", "-"], "only one"),
            ([name, "-o", f"./{name}"], "another kind of file"),
            ([name, "--against", "a.jsonl", "-o", "a.jsonl"], "another kind of file"),
            (["trace.html", "-o", "./trace.html"], "would overwrite"),
            ([name, "-o", "no/folder.html"], "cannot write"),
        ]:
            self.assertIn(cause, self.output("view", "-o", "old.html", *arguments, status=2))
        self.assertIn("-o page.html", self.output("view", name, status=2))
        self.assertIn("cannot write", self.output("view", name, "-o", "old.html", status=2,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))))
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)


if __name__ == "__main__":
    unittest.main()
