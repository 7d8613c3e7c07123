"""Tests of `offstage verify` and `offstage replay`, as a user runs them. Usage: test_command.py OFFSTAGE FIXTURES"""
import json
import os
import pty
import select
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
FIXTURES = Path(sys.argv.pop(1)).resolve()
VERIFY = ["verify", "--scenarios", "games"]
PUSH = {"params": {"by": {"type": "point", "min": [0, 0], "max": [9, 9]}},
        "commands": [{"do": "run", "node": "puck", "action": {"type": "MoveBy", "duration": 0.1, "by": "$by"}}]}
GAME = {"ticks": 200000, "scenes": [{"name": "rink", "children": [{"name": "puck"}]}], "inputs": {"push": PUSH},
        "outcome": {"x": {"node": "puck", "field": "x"}}, "replay": {"min_ticks": 100}}
INPUTS = [{"tick": 70, "input": "push", "with": {"by": [3, 0]}}]
PATIENCE = 120


def changed(log: bytes, **keys: object) -> bytes:
    return json.dumps({**json.loads(log), **keys}).encode() + b"\n"


class Command(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.games = self.folder / "games"
        self.games.mkdir()
        (self.games / "hockey.scenario.json").write_text(json.dumps(GAME))
        self.log = self.record(ticks=130)
        self.forged = self.log.replace(b"[3,0]", b"[4,0]")

    def offstage(self, status: int, *arguments: str, **options: Any) -> "subprocess.CompletedProcess[bytes]":
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([OFFSTAGE, *arguments], cwd=self.folder, timeout=PATIENCE, check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def record(self, *options: str, **keys: object) -> bytes:
        draft = json.dumps({"scenario": "hockey", "inputs": INPUTS, **keys}, indent=2).encode()
        return self.offstage(0, "replay", "--record", "--scenarios", "games", *options, "-", input=draft).stdout

    def verify(self, status: int, logs: bytes, *options: str) -> list[dict[str, Any]]:
        done = self.offstage(status, *VERIFY, *options, input=logs)
        self.assertEqual(done.stderr, b"")
        return [json.loads(line.decode()) for line in done.stdout.splitlines()]

    def start(self, *options: str) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen([OFFSTAGE, *VERIFY, *options], cwd=self.folder, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, bufsize=0)
        self.addCleanup(process.__exit__, None, None, None)
        return process

    def ask(self, process: "subprocess.Popen[bytes]", log: bytes) -> Any:
        assert process.stdin and process.stdout
        process.stdin.write(log)
        self.assertTrue(select.select([process.stdout], [], [], PATIENCE)[0], "no result while the pipe is open")
        return json.loads(process.stdout.readline())

    def mixed_logs(self, count: int) -> bytes:
        """The first log is slow, so that the others finish before it."""
        kinds = [self.log, self.forged, changed(self.log, ticks=-1)]
        slow = self.record("--every", "1000")
        return b"".join(changed(kinds[i % 3] if i else slow, id=str(i)) for i in range(count))

    def test_a_stored_log_of_version_1_keeps_its_verdict(self) -> None:
        done = self.offstage(0, "verify", "--scenarios", str(FIXTURES), str(FIXTURES / "version-1.log.jsonl"))
        self.assertEqual(done.stdout, (FIXTURES / "version-1.verdict.jsonl").read_bytes())

    def test_results_keep_their_order_with_any_number_of_jobs(self) -> None:
        logs = self.mixed_logs(1500)
        results = self.verify(1, logs, "--jobs", "1")
        self.assertEqual([result["id"] for result in results], [str(i) for i in range(1500)])
        self.assertEqual([result["result"] for result in results], ["ok", "diverged", "rejected"] * 500)
        self.assertEqual(results[0]["outcome"], {"x": 3})
        self.assertEqual((results[1]["last_good"], results[1]["first_bad"]), (60, 120))
        for jobs in ("2", "7"):
            self.assertEqual(self.verify(1, logs, "-j", jobs), results)

    def test_a_result_does_not_wait_for_the_next_log(self) -> None:
        for jobs in ("1", "3"):
            process = self.start("--jobs", jobs, "--max-bytes", "1000")
            self.assertEqual(self.ask(process, self.log + self.forged[:50])["result"], "ok")
            self.assertEqual(self.ask(process, self.forged[50:])["result"], "diverged")
            self.assertEqual(self.ask(process, b" " * 2000)["reason"], "limit")
            self.assertEqual(self.ask(process, self.log + self.forged)["result"], "diverged")

    def test_a_scenario_is_read_once_and_a_new_one_is_found(self) -> None:
        process = self.start("--jobs", "1")
        later = changed(self.log, scenario="later")
        self.assertEqual(self.ask(process, later)["reason"], "unknown_scenario")
        self.assertEqual(self.ask(process, self.log)["result"], "ok")
        (self.games / "hockey.scenario.json").rename(self.games / "later.scenario.json")
        self.assertEqual(self.ask(process, self.log)["result"], "ok")
        self.assertEqual(self.ask(process, later)["result"], "ok")

    def test_bad_lines_stop_nothing(self) -> None:
        bad = [b"\0", b"\xff\xfe{\0", self.log.strip() + b"\0", b"[" * 100000, b"7", self.log[:99],
               b"x" * (33 << 20), self.log.strip() + b" " * (4 << 20) + b"x", b'{"id":"\xc3"}',
               changed(self.log, **{"a" + "\u00e9" * 300: 1}).strip(), changed(self.log, scenario="x" * 201).strip()]
        results = self.verify(1, b"".join(line + b"\n" + self.log for line in bad))
        self.assertEqual([result["result"] for result in results], ["rejected", "ok"] * len(bad))

    def test_an_hour_of_real_frames_is_accepted(self) -> None:
        hour = 3600 * 60
        game = {**GAME, "ticks": hour, "replay": {"dt": [0.004, 0.1]}}
        (self.games / "hockey.scenario.json").write_text(json.dumps(game))
        log = self.record(dts=" ".join(repr(1 / (59 + tick % 1009 / 503)) for tick in range(hour)))
        self.assertGreater(len(log), 4 << 20)
        self.assertEqual(self.verify(0, log)[0]["ticks"], hour)

    def test_a_log_that_cannot_be_parsed_keeps_its_id(self) -> None:
        name = 'a "match"\\'
        first = changed(b'{"id":0,' + self.log[1:], id=name)
        last = changed(self.log, inputs=[{"id": "inner"}] * 99, dts='"id":"text"', id=name)
        logs = [first[:-30] + b"\n", first[:-2] + b',"x":"\xff"}\n', changed(first, dts=" " * 999), last,
                changed(self.log, dts=" " * 999), changed(last, id=7), self.log]
        results = self.verify(1, b"".join(logs), "--max-bytes", "600")
        self.assertEqual([result.get("id") for result in results], [name] * 4 + [None] * 3)
        self.assertEqual([result.get("reason") for result in results], ["invalid"] * 2 + ["limit"] * 4 + [None])

    def test_a_long_log_cannot_be_all_values(self) -> None:
        result = self.verify(1, b'{"id":"a","dts":[' + b"0," * (3 << 20) + b"0]}", "--max-bytes", str(8 << 20))[0]
        self.assertEqual((result["id"], result["cause"]), ("a", "a log can have at most 2048576 values"))

    def test_a_players_text_stays_text(self) -> None:
        text = '"}\n\x1b[2J\x9b\\ \u65e5'
        output = self.offstage(1, *VERIFY, input=changed(self.log, id=text, scenario=text.replace("\\", ""))).stdout
        self.assertEqual(json.loads(output)["id"], text)
        self.assertNotRegex(output.decode()[:-1], "[\x00-\x1f\x7f-\x9f]")

    def test_files_as_people_save_them(self) -> None:
        (self.folder / "windows").write_bytes(b"\xef\xbb\xbf" + self.log.replace(b"\n", b"\r\n\r\n \r\n") * 2)
        (self.folder / "unended").write_bytes(self.log.strip())
        (self.games / "hockey.scenario.json").write_text("\ufeff" + json.dumps(GAME, indent=2).replace("\n", "\r\n"),
                                                         encoding="utf-8")
        results = self.verify(0, self.log, "--max-bytes", str(len(self.log) - 1), "unended", "windows", "-")
        self.assertEqual(results, self.verify(0, self.log) * 4)

    def test_a_file_that_cannot_be_read_stops_no_other(self) -> None:
        done = self.offstage(2, *VERIFY, "missing", "games", "-", input=self.log)
        self.assertEqual(json.loads(done.stdout)["result"], "ok")
        self.assertRegex(done.stderr, b"missing: cannot read.*\n.*games: cannot read")

    def test_names_stay_within_the_folder(self) -> None:
        outside = self.folder / "games-private"
        for folder in (outside, self.games / "season"):
            folder.mkdir()
            shutil.copy(self.games / "hockey.scenario.json", folder)
        (self.games / "door").symlink_to(outside)
        (self.games / "again").symlink_to(".")
        (self.games / "leak.scenario.json").symlink_to(outside / "hockey.scenario.json")
        (self.games / "alias.scenario.json").symlink_to("season/hockey.scenario.json")
        (self.games / "loop.scenario.json").symlink_to("loop.scenario.json")
        (self.games / "broken.scenario.json").write_text("{")
        os.mkfifo(self.games / "pipe.scenario.json")
        reasons = {"season/hockey": None, "alias": None, "again/again/hockey": None, "broken": "server",
                   "../games-private/hockey": "invalid", str(outside / "hockey"): "invalid", "./hockey": "invalid",
                   **dict.fromkeys(["door/hockey", "leak", "loop", "pipe", "season", "nothing"], "unknown_scenario")}
        results = self.verify(1, b"".join(changed(self.log, scenario=name) for name in reasons) * 2, "-j", "1")
        self.assertEqual([result.get("reason") for result in results], [*reasons.values()] * 2)

    def test_a_terminal_gets_a_line_of_progress(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        done = self.offstage(1, *VERIFY, input=self.log * 2 + self.forged, stderr=terminal,
                             env={**os.environ, "TERM": "xterm"})
        self.assertEqual(len([json.loads(line) for line in done.stdout.splitlines()]), 3)
        shown = b""
        while b"\n" not in shown and select.select([screen], [], [], PATIENCE)[0]:
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"\r\x1b\[K2 ok, 1 diverged, 0 rejected; \d+ logs a second\r\n$")

    def test_a_closed_pipe_ends_the_run(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = self.offstage(2, *VERIFY, "-j", "3", input=self.log * 2000, stdout=writer)
        self.assertEqual(done.stderr.count(b"cannot write to standard output"), 1)

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_gnu_parallel_gives_the_same_results(self) -> None:
        logs = self.mixed_logs(600)
        (self.folder / "logs.jsonl").write_bytes(logs)
        alone = self.offstage(1, *VERIFY, input=logs).stdout
        for source in (["--pipe"], ["--pipepart", "--arg-file", "logs.jsonl"]):
            command = ["parallel", *source, "--keep-order", "--block", "40k", "--jobs", "2",
                       shlex.join([OFFSTAGE, *VERIFY, "--jobs", "1"])]
            done = subprocess.run(command, cwd=self.folder, input=logs, capture_output=True, timeout=PATIENCE,
                                  check=False, env={**os.environ, "PARALLEL_HOME": str(self.folder)})
            self.assertEqual(done.stdout, alone, done.stderr)
            self.assertGreater(done.returncode, 1, "the logs should have been split")

    def test_replay_writes_the_trace_of_the_same_inputs_in_a_timeline(self) -> None:
        (self.games / "a.log").write_bytes(self.log)
        timeline = [{"do": "input", **given} for given in INPUTS]
        (self.folder / "a.scenario.json").write_text(json.dumps({**GAME, "ticks": 130, "timeline": timeline}))
        for options in ([], ["--full", "--hashes"]):
            self.assertEqual(self.offstage(0, "replay", "games/a.log", *options).stdout,
                             self.offstage(0, "run", "a.scenario.json", *options).stdout)

    def test_replay_keeps_the_trace_of_a_log_that_fails(self) -> None:
        for log, cause in ((self.forged, b"diverged: the hash at tick 120"), (self.record(ticks=80), b"stops at")):
            done = self.offstage(1, "replay", "--scenarios", "games", "-o", "trace", "-", input=log)
            self.assertIn(cause, done.stderr)
            self.assertRegex((self.folder / "trace").read_text(), r'{"end":\d+}\n$')

    def test_a_draft_left_by_a_killed_process_is_not_in_the_way(self) -> None:
        """In a container, every run may have the same process number."""
        (self.games / "a.log").write_bytes(self.log)
        script = 'touch .offstage-$$-0.tmp && exec "$0" replay games/a.log -o trace'
        subprocess.run(["sh", "-c", script, OFFSTAGE], cwd=self.folder, timeout=PATIENCE, check=True)
        self.assertEqual((self.folder / "trace").read_bytes(), self.offstage(0, "replay", "games/a.log").stdout)
        self.assertEqual([path.stat().st_size for path in self.folder.glob(".offstage-*")], [0])

    def test_logs_that_are_not_one_to_a_line_say_so(self) -> None:
        pretty = json.dumps(json.loads(self.log), indent=2).encode()
        self.assertIn("a log must be one line", self.verify(1, pretty)[0]["cause"])
        self.assertIn("CR alone", self.verify(1, self.log.replace(b"\n", b"\r") * 2)[0]["cause"])
        self.assertIn(b"only one is taken", self.offstage(2, "replay", "-", input=self.log * 2).stderr)

    def test_bad_usage_loses_nothing(self) -> None:
        (self.games / "a.log").write_bytes(self.log)
        (self.games / "bad.log").write_bytes(changed(self.log, ticks="x"))
        before = {path: path.read_bytes() for path in self.games.iterdir()}
        cases = [
            (["verify"], "needs --scenarios DIR"),
            (["verify", "--scenarios", "games/a.log"], "this is not a folder"),
            ([*VERIFY, "--jobs", "0"], "--jobs must be"),
            (VERIFY, "there is no log to verify"),
            (["replay", "missing"], "missing: cannot read"),
            (["replay", "games/bad.log", "-o", "games/a.jsonl"], "games/bad.log: ticks: must be a whole number"),
            (["replay", "games/a.log", "--scenarios", "."], "is not in the folder of scenarios"),
            (["replay", "games/a.log", "-o", "games/a.log"], "would overwrite the log"),
            (["replay", "games/a.log", "-o", "games/hockey.scenario.json"], "the name of a scenario"),
            (["replay", "games/hockey.scenario.json"], "this is a scenario, not a replay log"),
            (["replay", "games/a.log", "--every", "5"], "--every is for --record"),
            (["replay", "games/a.log", "--record", "--full"], "neither --full nor --hashes"),
        ]
        for arguments, cause in cases:
            self.assertIn(cause, self.offstage(2, *arguments, input=b"").stderr.decode())
        self.assertEqual({path: path.read_bytes() for path in self.games.iterdir()}, before)


if __name__ == "__main__":
    unittest.main()
