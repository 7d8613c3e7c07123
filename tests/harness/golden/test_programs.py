"""`offstage test` and `diff` for traces that other programs write."""
import json
import os
import sys
import unittest
from xml.etree import ElementTree

from user import User, setting, slide

HEADER = {"offstage_trace": 1, "host": "tween", "fps": 60}
COPY = "import sys; sys.stdout.write(open('source.txt').read())"


def trace(*ticks, **header):
    lines = [{**HEADER, **header}, *({"tick": tick, **line} for tick, line in enumerate(ticks))]
    lines.append({"end": len(ticks) + 4})
    return "".join(json.dumps(line) + "\n" for line in lines)


def box(**fields):
    return {"nodes": {"box": fields}}


class Programs(User):
    def program(self, text, code=COPY, **keys):
        (self.folder / "sub").mkdir(exist_ok=True)
        (self.folder / "sub/source.txt").write_text(text)
        (self.folder / "sub/a.program.json").write_text(json.dumps({"command": [sys.executable, "-c", code], **keys}))

    def allowed(self, status, *options, **more):
        return self.offstage(status, "test", "--allow-commands", *options, **more).stdout

    def test_a_command_runs_only_when_allowed(self):
        self.program("", "open('ran', 'w')")
        self.assertIn("give --allow-commands", self.offstage(2, "test", "--update").stderr)
        self.assertFalse((self.folder / "sub/ran").exists())

    def test_the_whole_workflow(self):
        self.program(trace(box(x=1), box(x=2)))
        self.assertIn("no golden trace", self.allowed(1))
        self.assertIn("wrote sub/a.trace.jsonl", self.allowed(0, "--update"))
        self.allowed(0)
        self.program(trace(box(x=1), box(x=2.5)))
        self.allowed(0, "--within", "0.5")
        report = self.allowed(1, "--junit", "j.xml", "--report", "r.html", "--github", env=setting(CI="1"))
        self.assertIn("tick 1: box.x is 2.5 in this run, but 2 in the golden", report)
        self.assertIn("::error file=sub/a.program.json", report)
        self.assertIn("box.x is 2.5", ElementTree.parse(self.folder / "j.xml").find(".//failure").text)
        self.assertIn("box.x is 2.5", (self.folder / "r.html").read_text())
        self.allowed(1)
        self.assertIn("1 accepted", self.offstage(0, "review", "--accept").stdout)
        self.allowed(0)

    def test_expectations_read_own_fields_and_events(self):
        text = trace(box(opacity=0.5, at=[1, 2]), {**box(opacity=1), "events": [{"event": "done", "score": 3}]},
                     own_fields=["opacity"])
        holding = [{"tick": 0, "node": "box", "field": "opacity", "equals": 0.5},
                   {"tick": 3, "node": "box", "field": "at", "equals": [1, 2.05], "within": 0.1},
                   {"tick": "end", "node": "box", "field": "x", "equals": 0},
                   {"node": "box", "field": "opacity", "min": 0, "max": 1, "only": "rises"},
                   {"event": "done", "score": 3, "count": 1}]
        self.program(text, expect=holding)
        self.assertIn("ok 1 - sub/a.program.json (expectations only)", self.allowed(0, "--tap"))
        self.program(text, expect=[{"node": "box", "field": "opacity", "max": 0.9},
                                   {"tick": 2, "node": "bux", "field": "x", "equals": 0}])
        report = self.allowed(1, "--update")
        self.assertIn("expect[0]: tick 1: box.opacity is 1, expected at most 0.9", report)
        self.assertIn('the node "bux" is not there; did you mean "box"?', report)
        self.assertFalse((self.folder / "sub/a.trace.jsonl").exists())

    def test_the_trace_may_go_to_the_file_in_the_variable(self):
        self.program(trace(box(x=1)), "import os, shutil; print('hello'); "
                                      "shutil.copy('source.txt', os.environ['OFFSTAGE_TRACE'])")
        self.allowed(0, "--update")
        self.assertEqual((self.folder / "sub/a.trace.jsonl").read_text(), trace(box(x=1)))

    def test_a_command_that_goes_wrong_fails_and_keeps_the_golden(self):
        self.program(trace(box(x=1)))
        self.allowed(0, "--update")
        for code, cause in [(COPY + "; sys.exit('no display')", "exit status 1\n      - no display"),
                            ("import time; time.sleep(100)", "stopped after 0.5 seconds"), ("pass", "wrote no trace")]:
            self.program(trace(box(x=2)), code, timeout=0.5 if "sleep" in code else 100)
            self.assertIn(cause, self.allowed(1, "--update"))
        self.program(trace(box(x=2))[:-12])
        self.assertIn("cut short", self.offstage(2, "test", "--allow-commands", "--update").stderr)
        self.assertEqual((self.folder / "sub/a.trace.jsonl").read_text(), trace(box(x=1)))


class Traces(User):
    def write(self, **texts):
        for name, text in texts.items():
            (self.folder / name.replace("_", ".")).write_text(text)

    def test_the_scene_counts_only_if_both_record_it(self):
        scenario = self.scenario("a", None, ticks=5, record={"nodes": ["hero"], "fields": ["x"], "events": False})
        self.offstage(0, "run", scenario, "-o", "a.jsonl")
        self.write(b_jsonl=trace({"nodes": {"hero": {}}}), c_jsonl=trace({"scene": "other", "nodes": {"hero": {}}}))
        self.offstage(0, "diff", "a.jsonl", "b.jsonl")
        self.assertIn("the scene is", self.offstage(1, "diff", "a.jsonl", "c.jsonl").stdout)
        self.assertIn("the scene is", self.offstage(1, "diff", "b.jsonl", "c.jsonl").stdout)

    def test_own_fields_may_have_any_name_and_be_lists(self):
        own = ["opacity", "state"]
        self.write(a_jsonl=trace(box(opacity=0.5, state=2, v=[1, 2, "NaN"], text=7), own_fields=own),
                   b_jsonl=trace(box(opacity=0.5, state=2, v=[1, 2.25, "NaN"], text=7), own_fields=own),
                   c_jsonl=trace(box(opacity=0.5)))
        self.assertIn('box.v is [1,2,"NaN"] in a.jsonl, but [1,2.25,"NaN"]',
                      self.offstage(1, "diff", "a.jsonl", "b.jsonl").stdout)
        self.offstage(0, "diff", "a.jsonl", "b.jsonl", "--within", "v=0.25")
        self.assertIn('add "own_fields":["opacity"]', self.offstage(2, "diff", "c.jsonl", "c.jsonl").stderr)

    def test_diff_has_the_reports(self):
        self.write(a_jsonl=trace(box(x=1)), b_jsonl=trace(box(x=2)))
        done = self.offstage(1, "diff", "a.jsonl", "b.jsonl", "--junit", "-", "--tap", "--report", "r.html")
        self.assertIn("box.x is 1", ElementTree.fromstring(done.stdout).find(".//failure").get("message"))
        self.assertIn("not ok 1 - b.jsonl", done.stderr)
        self.assertIn("box.x is 1", (self.folder / "r.html").read_text())

    def test_the_goldens_of_a_hosts_own_tests_get_the_reports(self):
        self.write(a_golden_jsonl=trace(box(x=1)), b_golden_jsonl=trace(box(x=1)), b_golden_jsonl_new=trace(box(x=2)),
                   log_jsonl='{"level":"info"}\n')
        self.assertIn("0 passed, 1 failed, 1 skipped", self.offstage(1, "test", ".", "--junit", "j.xml").stdout)
        results = ElementTree.parse(self.folder / "j.xml")
        self.assertEqual([case[0].tag for case in results.iter("testcase")], ["skipped", "failure"])
        self.offstage(0, "test", "--update")
        self.assertEqual((self.folder / "b.golden.jsonl").read_text(), trace(box(x=2)))


class Suites(User):
    """Ways in which a changed scenario could pass, or a run could hang or mislead."""

    def test_a_golden_is_found_under_other_names(self):
        for old, new in [("a.scenario.json", "a.json"), ("a.trace.jsonl", "a.Trace.jsonl")]:
            self.change("a", expect=[{"finite": True}])
            (self.folder / old).rename(self.folder / new)
            for paths in ([], ["a.json" if new == "a.json" else "a.scenario.json"]):
                self.assertIn("hero.x is", self.offstage(1, "test", *paths, env=setting(CI="1")).stdout)
            (self.folder / new).unlink()

    def test_a_golden_that_cannot_be_used_is_an_error(self):
        self.scenario("a", expect=[{"finite": True}])
        golden = self.folder / "a.trace.jsonl"
        golden.symlink_to("gone")
        self.assertIn("a link to a file that is not there", self.offstage(2, "test").stderr)
        golden.unlink()
        golden.write_text("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n")
        for options in ([], ["--update"]):
            self.assertRegex(self.offstage(2, "test", *options).stderr, "Git LFS pointer.*`git lfs pull`\n")

    def test_a_pipe_is_not_opened(self):
        os.mkfifo(self.folder / "a.scenario.json")
        self.assertIn("must be an ordinary file", self.offstage(2, "test").stderr)

    def test_a_golden_with_no_value_is_not_written(self):
        for record in ({"fields": ["hp"]}, {"nodes": []}, {"fields": []}):
            self.assertIn("no value", self.offstage(2, "test", "--update", self.scenario("a", record=record)).stderr)
            self.assertFalse((self.folder / "a.trace.jsonl").exists())
        calling = self.scenario("a", {"type": "CallFunc", "name": "c"}, record={"nodes": []})
        self.assertIn("only events", self.offstage(0, "test", "--update", calling).stdout)

    def test_a_command_for_a_node_that_is_no_actor_warns(self):
        scenario = self.scenario("a", timeline=[{"tick": 2, "do": "turn_to", "node": "hero", "facing": 9}])
        self.assertIn('"hero" is not an actor', self.offstage(0, "test", "--update").stdout)
        done = self.offstage(0, "run", scenario)
        self.assertIn('tick 2: the command "turn_to" does nothing', done.stderr)
        self.assertNotIn("warning", done.stdout)

    def test_junit_on_standard_output_is_only_xml(self):
        self.scenario("a", expect=[{"finite": True}])
        done = self.offstage(0, "test", "--junit", "-")
        self.assertIn("expectations only", ElementTree.fromstring(done.stdout).find(".//system-out").text)
        self.assertIn("1 passed", done.stderr)

    def test_the_tenth_annotation_counts_the_rest(self):
        for count, last in [(10, "::error file=j."), (13, "::error title=offstage test::4 more tests failed")]:
            for name in "abcdefghijklm"[:count]:
                self.scenario(name, slide(1), expect=[{"finite": False}])
            lines = [line for line in self.offstage(1, "test", "--github").stdout.splitlines() if line[:2] == "::"]
            self.assertEqual(len(lines), 10)
            self.assertTrue(lines[-1].startswith(last), lines[-1])

    def test_patterns_and_subtrees_choose_what_is_recorded(self):
        tree = [{"name": "s", "children": [{"name": "box", "children": [{"name": "lid"}]}, {"name": "coin1"},
                                           {"name": "bag", "children": [{"name": "gem"}]}, {"name": "rock"}]}]
        move = [{"tick": 2, "do": "remove", "node": "bag"}, {"tick": 2, "do": "attach", "node": "bag", "parent": "lid"}]
        scenario = self.scenario("a", scenes=tree, timeline=move, record={"nodes": ["box/**", "coin?"]})
        lines = [json.loads(line) for line in self.offstage(0, "run", scenario).stdout.splitlines()[1:-1]]
        self.assertEqual([list(line["nodes"]) for line in lines], [["box", "lid", "coin1"], ["bag", "gem"]])
        self.assertEqual({event["node"] for event in lines[0]["events"]}, {"box", "lid", "coin1"})
        wrong = self.scenario("a", scenes=tree, record={"nodes": ["con*"]})
        self.assertIn('no node fits the pattern "con*"', self.offstage(2, "run", wrong).stderr)


if __name__ == "__main__":
    unittest.main()
