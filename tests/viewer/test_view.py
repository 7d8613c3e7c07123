"""Tests of `offstage view` that need no browser. Usage: test_view.py OFFSTAGE"""

import json
import resource
import unittest
from html.parser import HTMLParser

from command import CommandTest


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[tuple[str, dict[str, str | None]]] = []
        self.traces: list[str] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        if data.strip() and self.tags[-1][1].get("class") == "trace":
            self.traces.append(data)


class View(CommandTest):
    def page(self, *arguments: str, stdin: str = "") -> Page:
        return Page(self.output("view", *arguments, "-o", "-", input=stdin))

    def test_a_scenario_and_its_trace_show_the_same(self) -> None:
        trace = self.output("run", self.scenario("a"))
        (self.folder / "odd name.json").write_bytes(b"\xef\xbb\xbf\r\n" + trace.replace("\n", "\r\n").encode())
        self.assertEqual(self.page("a.scenario.json").traces, [trace])
        self.assertEqual(self.page("odd name.json").traces, [trace])
        self.assertEqual(self.page("-", stdin=trace).traces, [trace])
        self.assertEqual(self.page("a.scenario.json", "--against", "-", stdin=trace).traces, [trace, trace])

    def test_options_change_the_run_but_not_the_golden(self) -> None:
        name = self.scenario("a")
        options = ["--profile", "cocos2d-x-2.2", "--fps", "30", "--ticks", "9"]
        self.assertEqual(self.page(name, "--against", name, *options).traces,
                         [self.output("run", name), self.output("run", name, *options)])

    def test_full_shows_what_the_scenario_does_not_record(self) -> None:
        whole = self.output("run", self.scenario("a"))
        self.scenario("a", record={"fields": ["y"], "every": 10})
        self.assertNotEqual(self.page("a.scenario.json").traces, [whole])
        self.assertEqual(self.page("a.scenario.json", "--full").traces, [whole])

    def test_names_add_no_markup(self) -> None:
        name = "</script><script>alert(1)</script><!--<script \"'\n\x1b&amp;"
        plain = self.page(self.scenario("a", {"name": "a"}))
        hostile = self.page(self.scenario(name.replace("/", ""), {"name": name}))
        self.assertEqual(hostile.tags, plain.tags)
        self.assertIn(name, json.loads(hostile.traces[0].splitlines()[1])["nodes"])

    def test_the_page_refers_to_nothing_else(self) -> None:
        tags = self.page(self.scenario("a")).tags
        self.assertEqual([tag for tag in tags if {"src", "href"} & set(tag[1])], [])
        policy = next(keys["content"] for _, keys in tags if keys.get("http-equiv") == "Content-Security-Policy")
        self.assertRegex(str(policy), r"^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+';")

    def test_refusals_name_the_cause_and_lose_nothing(self) -> None:
        name = self.scenario("a")
        self.output("run", name, "-o", "a.jsonl")
        self.output("run", name, "-o", "trace.html")
        self.trace("cut.jsonl", {}, {"tick": 0})
        self.scenario("stops", timeline=[{"tick": 5, "do": "attach", "node": "hero", "parent": "stage"}])
        self.scenario("loads", timeline=[{"tick": 5, "do": "load_texture", "path": "old.html"}])
        (self.folder / "old.html").write_text("old")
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
