"""Tests of `offstage worker`, each with a Redis of its own on loopback. Usage: test_worker.py OFFSTAGE HAS_HIREDIS"""
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
CAN_RUN = sys.argv.pop(1) == "true" and shutil.which("redis-server")
LOGS, VERDICTS, DEAD, GROUP = "offstage:logs", "offstage:verdicts", "offstage:dead", "offstage"
PASSWORD = "open sesame %s"
PUSH = {"params": {"x": {"type": "whole", "min": 0, "max": 9}},
        "commands": [{"do": "set", "node": "puck", "rotation": "$x"}]}
GAME = {"ticks": 900000, "scenes": [{"name": "rink", "children": [{"name": "puck"}]}], "inputs": {"push": PUSH},
        "outcome": {"x": {"node": "puck", "field": "rotation"}}, "replay": {"min_ticks": 1}}
PATIENCE = 240


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)


class Redis:
    """A server with an append-only file, and the little of a client that the tests need."""

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.stream = None
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder, "--save", "",
             "--appendonly", "yes", "--requirepass", PASSWORD, "--unixsocket", "redis.sock"], stdout=subprocess.DEVNULL)
        wait_for(self.connect)

    def connect(self):
        assert self.process.poll() is None, "redis-server did not start"
        try:
            with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as link:
                self.stream = link.makefile("rwb")
            return self.ask("AUTH", PASSWORD) and self.ask("PING")
        except (OSError, RuntimeError):
            if self.stream:
                self.stream.close()
            return False

    def kill(self):
        self.stream.close()
        self.process.kill()
        self.process.wait()

    def read(self):
        line = self.stream.readline().decode()
        kind, rest = line[0], line[1:-2]
        if kind == "-":
            raise RuntimeError(rest)
        if kind == "+" or rest == "-1":
            return rest if kind == "+" else None
        if kind == "$":
            return self.stream.read(int(rest) + 2)[:-2].decode()
        return int(rest) if kind == ":" else [self.read() for _ in range(int(rest))]

    def ask_all(self, commands):
        for command in commands:
            words = [str(word).encode() for word in command]
            self.stream.write(b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%s\r\n" % (len(w), w) for w in words))
        self.stream.flush()
        return [self.read() for _ in commands]

    def ask(self, *command):
        return self.ask_all([command])[0]

    def entries(self, key):
        return [dict(zip(fields[::2], fields[1::2])) for _, fields in self.ask("XRANGE", key, "-", "+")]


@unittest.skipUnless(CAN_RUN or os.environ.get("CI"), "hiredis or redis-server is not installed")
class Worker(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "hockey.scenario.json").write_text(json.dumps(GAME))
        self.redis = Redis(folder.name)
        self.addCleanup(self.redis.kill)
        self.log = self.record(30)

    def record(self, ticks):
        draft = {"scenario": "hockey", "id": "m", "seed": 255, "ticks": ticks,
                 "inputs": [{"tick": 1, "input": "push", "with": {"x": 3}}]}
        return subprocess.run([OFFSTAGE, "replay", "--record", "--every", "1000", "-"], input=json.dumps(draft),
                              cwd=self.folder, text=True, stdout=subprocess.PIPE, timeout=PATIENCE, check=True).stdout

    def start(self, *options, password=PASSWORD, user=""):
        command = [OFFSTAGE, "worker", "--scenarios", ".", "--port", str(self.redis.port), *options]
        variables = {**os.environ, "OFFSTAGE_REDIS_PASSWORD": password, "OFFSTAGE_REDIS_USER": user}
        worker = subprocess.Popen(command, cwd=self.folder, env=variables, text=True, stdout=subprocess.PIPE,
                                  stderr=subprocess.PIPE)
        self.addCleanup(worker.__exit__, None, None, None)
        self.addCleanup(worker.kill)
        return worker

    def end(self, worker, status=0):
        """Returns the last line of counts, and the messages."""
        output, messages = worker.communicate(timeout=PATIENCE)
        self.assertEqual(worker.returncode, status, messages)
        self.assertNotIn("sesame", output + messages)
        return json.loads(output.splitlines()[-1]) if output else None, messages

    def add(self, *fields):
        return self.redis.ask("XADD", LOGS, "*", *fields)

    def verdicts(self):
        entries = self.redis.entries(VERDICTS)
        by_entry = {entry["entry"]: json.loads(entry["verdict"]) for entry in entries}
        self.assertEqual(len(by_entry), len(entries), "a log has two verdicts")
        return by_entry

    def take_and_die(self):
        self.redis.ask("XGROUP", "CREATE", LOGS, GROUP, "0")
        self.redis.ask("XREADGROUP", "GROUP", GROUP, "ghost", "STREAMS", LOGS, ">")

    def is_playing(self):
        return self.redis.ask("XINFO", "GROUPS", LOGS) and self.redis.ask("XPENDING", LOGS, GROUP)[0]

    def test_each_log_gets_the_verdict_of_verify(self):
        logs = [self.log, self.log.replace('"x":3', '"x":4'), "{}\n"]
        entries = [self.add("log", log) for log in logs]
        counts, messages = self.end(self.start("--drain", "--jobs", "2", "--delete", "--socket", "redis.sock"))
        verify = subprocess.run([OFFSTAGE, "verify", "--scenarios", self.folder], input="".join(logs), text=True,
                                stdout=subprocess.PIPE, timeout=PATIENCE, check=False)
        self.assertEqual(self.verdicts(), dict(zip(entries, map(json.loads, verify.stdout.splitlines()))))
        self.assertEqual(counts, {"ok": 1, "diverged": 1, "rejected": 1, "dead": 0, "claimed": 0, "outages": 0,
                                  "lag": 0, "pending": 0})
        self.assertEqual((messages, self.redis.ask("XLEN", LOGS)), ("", 0))
        self.assertEqual(self.redis.ask("XINFO", "CONSUMERS", LOGS, GROUP), [])

    def test_a_log_must_be_of_the_match_beside_it(self):
        cases = {("id", "m", "seed", "255", "scenario", "hockey"): None, ("seed", "0xFF"): None, ("seed", "0255"): None,
                 ("id", "n"): "other_match", ("seed", "254"): "other_match", ("scenario", "golf"): "other_match",
                 ("id", ""): "other_match", ("seed", "-1"): "server", ("seed", "1e3"): "server",
                 ("seed", "9" * 20): "server", ("id", "m\0n"): "server"}
        expected = {self.add("log", self.log, *fields): reason for fields, reason in cases.items()}
        expected[self.add("Log", self.log)] = "server"
        self.assertEqual(self.end(self.start("--drain"))[0]["dead"], 5)
        self.assertEqual({entry: verdict.get("reason") for entry, verdict in self.verdicts().items()}, expected)

    def test_the_entries_of_a_dead_worker_are_claimed(self):
        entry, trimmed = self.add("log", self.log), self.add("log", self.log)
        self.take_and_die()
        self.redis.ask("XDEL", LOGS, trimmed)
        self.assertEqual(self.end(self.start("--drain", "--claim-after", "0.05"))[0]["claimed"], 1)
        self.assertEqual(self.verdicts()[entry]["outcome"], {"x": 3})

    def test_a_log_that_keeps_failing_goes_to_the_dead_letters(self):
        deadly = self.add("log", self.log, "player", "ann")
        self.take_and_die()
        self.redis.ask("XCLAIM", LOGS, GROUP, "ghost", 0, deadly, "RETRYCOUNT", 3)
        (self.folder / "broken.scenario.json").write_text("{")
        broken = self.add("log", self.log.replace("hockey", "broken"))
        _, messages = self.end(self.start("--drain", "--claim-after", "0.02", "--attempts", "3"))
        self.assertEqual(messages.count("will be tried again"), 2)
        dead = {entry["entry"]: entry for entry in self.redis.entries(DEAD)}
        self.assertEqual((dead[deadly]["log"], dead[deadly]["player"]), (self.log, "ann"))
        self.assertIn("broken.scenario.json", dead[broken]["cause"])
        self.assertEqual([verdict["reason"] for verdict in self.verdicts().values()], ["server"] * 2)

    def test_sigterm_finishes_the_log_in_hand(self):
        entry = self.add("log", self.record(900000))
        worker = self.start()
        wait_for(lambda: self.is_playing() or self.verdicts())
        worker.terminate()
        self.assertEqual(self.end(worker)[0]["pending"], 0)
        self.assertEqual(self.verdicts()[entry]["result"], "ok")

    def test_a_slow_worker_adds_no_second_verdict(self):
        self.add("log", self.record(900000))
        slow = self.start("--drain")
        wait_for(lambda: self.is_playing() or self.verdicts())
        slow.send_signal(signal.SIGSTOP)
        counts = [self.end(self.start("--drain", "--claim-after", "0.01"))[0]]
        slow.send_signal(signal.SIGCONT)
        counts.append(self.end(slow)[0])
        self.assertEqual((len(self.verdicts()), sum(count["ok"] for count in counts)), (1, 1))

    def test_a_worker_waits_for_redis_and_reports(self):
        self.redis.kill()
        worker, impatient = self.start("--report-every", "0.01"), self.start()
        for process in (worker, impatient):
            self.assertIn("trying again", process.stderr.readline())
        impatient.terminate()
        self.assertIsNone(self.end(impatient)[0]["lag"])
        self.redis.start()
        for _ in range(2):
            self.add("log", self.log)
            wait_for(self.verdicts)
            self.redis.ask("FLUSHALL")
        wait_for(lambda: json.loads(worker.stdout.readline())["ok"] == 2)

    def test_a_refusal_ends_the_worker_and_loses_nothing(self):
        self.assertIn("needs a password", self.end(self.start(password=""), 2)[1])
        self.assertIn("refused the password", self.end(self.start(password="shut sesame"), 2)[1])
        self.assertIn("--host takes only", self.end(self.start("--host", "redis://:sesame@127.0.0.1"), 2)[1])
        self.assertIn("three different", self.end(self.start("--dead", LOGS), 2)[1])
        entry = self.add("log", self.log)
        self.redis.ask("SET", VERDICTS, "no stream")
        self.assertIn("WRONGTYPE", self.end(self.start(), 2)[1])
        self.redis.ask("DEL", VERDICTS)
        self.redis.ask("ACL", "SETUSER", "judge", "on", ">sesame", "~offstage:*", "+@stream", "+eval")
        self.end(self.start("--drain", "--claim-after", "0.01", user="judge", password="sesame"))
        self.assertEqual(list(self.verdicts()), [entry])

    def test_no_verdict_is_lost_or_doubled_while_workers_and_redis_are_killed(self):
        count, kills, dice = 10000, 20, random.Random(1)
        kinds = [self.log, self.log.replace('"x":3', '"x":4')]
        entries = self.redis.ask_all([("XADD", LOGS, "*", "log", kinds[i % 2].replace('"m"', f'"{i}"'), "id", i)
                                      for i in range(count)])
        options = ["--drain", "--claim-after", "0.2", "--attempts", "1000"]
        workers = [self.start(*options) for _ in range(3)]
        for kill in range(1, kills + 1):
            wait_for(lambda: self.redis.ask("XLEN", VERDICTS) >= kill * count // (kills + 5))
            victim = workers.pop(dice.randrange(len(workers)))
            victim.kill()
            workers.append(self.start(*options))
            if kill % 8 == 0:
                self.redis.kill()
                self.redis.start()
        self.assertEqual([self.end(worker)[0]["pending"] for worker in workers], [0] * 3)
        self.assertEqual({entry: (verdict["id"], verdict["result"]) for entry, verdict in self.verdicts().items()},
                         {entry: (str(i), ["ok", "diverged"][i % 2]) for i, entry in enumerate(entries)})
        self.assertEqual(self.redis.entries(DEAD), [])


if __name__ == "__main__":
    unittest.main()
