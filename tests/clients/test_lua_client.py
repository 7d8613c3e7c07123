"""Tests of offstage_client.lua, with Offstage standing in for the device. Usage: test_lua_client.py OFFSTAGE"""
import json
import shutil
import unittest
from pathlib import Path

from lua_game import INPUTS, LuaGame, tap, touch, uneven_frames

# The log and the trace get out of the device as its last prints.
SWITCH_ON = """
offstage_match = {inside_offstage = true, id = "m\\n1", seed = %s, trace = "trace", on_log = function(log)
    print(log)
    print(io.open("/writable/trace"):read("*a"))
end}"""


def prints(trace):
    events = [event for line in trace.splitlines() for event in json.loads(line).get("events", [])]
    assert not [event for event in events if event["event"] == "error"], events[-3:]
    return [event["text"] for event in events if event["event"] == "print"]


class LuaClient(LuaGame):
    def make_device(self, seed, **keys):
        (self.folder / "device").mkdir(exist_ok=True)
        (self.folder / "device/on.lua").write_text(SWITCH_ON % seed)
        scenario = {**self.scenario, "script": "../game/src/main.lua", "prelude": ["on.lua"], **keys}
        (self.folder / "device/moles.scenario.json").write_text(json.dumps(scenario))

    def play_on_device(self, seed=77, **keys):
        """Returns the client's log and its trace."""
        self.make_device(seed)
        session = self.record("device", **{"dts": uneven_frames(600), **keys})
        log, trace = prints(self.offstage("replay", "--scenarios", "device", "-", given=json.dumps(session)).stdout)
        return json.loads(log), trace

    def test_the_server_accepts_what_the_client_records(self):
        log, trace = self.play_on_device(size=[600, 400], arrivals=[29])
        self.assertEqual((log["ticks"], log["size"], log["arrivals"]), (130, [600, 400], [29]))
        self.assertEqual([float(dt) for dt in log["dts"].split()], uneven_frames(130))
        self.assertEqual(log["inputs"][2:], INPUTS[2:-1])
        verdict = self.verify(log)
        self.assertEqual((verdict["result"], verdict.get("seed"), verdict["id"]), ("ok", 77, "m\n1"), verdict)
        self.assertEqual(verdict["outcome"], log["checkpoints"][-1]["outcome"])
        self.assertNotIn("warning", verdict)

        (self.folder / "device.jsonl").write_text(trace)
        self.offstage("replay", "--scenarios", "game", "-", "-o", "server.jsonl", given=json.dumps(log))
        self.offstage("diff", "device.jsonl", "server.jsonl")

    def test_a_changed_game_is_caught(self):
        main = self.game / "src/main.lua"
        honest = main.read_text()
        main.write_text(honest.replace("math.random(9)", "math.random(9) + 50"))
        log, _ = self.play_on_device()
        main.write_text(honest)
        verdict = self.verify(log)
        self.assertEqual([verdict[key] for key in ("result", "value", "first_bad")], ["diverged", "score", 60])

    def test_a_finger_that_goes_down_during_a_transition_is_known_to_the_server(self):
        (self.game / "src/main.lua").write_text((self.game / "src/main.lua").read_text() + """
            dispatcher:removeEventListenersForType(2)
            local all = cc.EventListenerTouchAllAtOnce:create()
            all:registerScriptHandler(function(touches) game.stray = touches[1]:getStartLocation().x end, 45)
            dispatcher:addEventListenerWithFixedPriority(all, 1)""")
        self.change_scenario()
        inputs = [*tap(5, 9, 9), touch(9, "began", 3, 3), touch(30, "moved", 4, 4), touch(31, "ended", 4, 4),
                  *INPUTS[2:]]
        verdict = self.verify(self.play_on_device(inputs=inputs)[0])
        self.assertEqual(verdict.get("outcome", {}).get("state", {}).get("stray"), 3, verdict)

    def test_a_game_may_pause_the_director(self):
        (self.game / "src/bonus.lua").write_text("""local director = cc.Director:getInstance()
            if director:isPaused() then director:resume() else director:pause() end""")
        self.change_scenario()
        self.assertEqual(self.verify(self.play_on_device()[0])["result"], "ok")

    def test_odd_values_are_written_as_the_server_writes_them(self):
        (self.game / "src/bonus.lua").write_text(r"""game.odd = {"\0a", "\1\"\\\230\151\165\165\237\160\128\255", 0 / 0,
            -1 / 0, 0.1, {}, {[2] = 1}, {[99] = 1, a = false}, print, cc.Node:create():retain()}""")
        self.change_scenario()
        verdict = self.verify(self.play_on_device()[0])
        self.assertEqual(len(verdict.get("outcome", {}).get("state", {}).get("odd", [])), 10, verdict)

    def test_an_order_that_the_client_cannot_know_is_reported(self):
        (self.game / "src/bonus.lua").write_text("for _ in pairs {[{}] = 1, [{}] = 2} do end")
        self.change_scenario()
        self.assertIn("pairs()", self.verify(self.play_on_device()[0])["warning"])

    def test_the_client_has_the_servers_numbers_clock_and_order(self):
        shutil.copy(Path(__file__).with_name("same_rules.lua"), self.game / "src/main.lua")
        for seed, lua_seed in ((3, "3"), (2 ** 53 - 1, "2^53 - 1"), ("0xfedcba9876543210", '"0xfedcba9876543210"')):
            self.change_scenario(seed=seed)
            self.make_device(lua_seed, ticks=1)
            device = prints(self.offstage("run", "device/moles.scenario.json").stdout)
            server = prints(self.offstage("run", "game/moles.scenario.json").stdout)
            self.assertGreater(len(server), 7000)
            self.assertEqual([pair for pair in zip(device, server, strict=True) if pair[0] != pair[1]][:5], [])

    def test_a_scenario_that_a_client_cannot_serve_is_refused(self):
        cases = {"timeline": {"timeline": [{"tick": 1, "do": "key", "code": 1}]}, '"dt"': {"replay": {}},
                 'needs an "outcome"': {"outcome": {}}, '"frame"': {"outcome": {"f": {"node": "a", "field": "frame"}}}}
        for cause, keys in cases.items():
            (self.game / "bad.scenario.json").write_text(json.dumps({**self.scenario, **keys}))
            self.assertIn(cause, self.offstage("client", "game/bad.scenario.json", status=2).stderr)
        self.assertIn("must be called", self.offstage("client", "game/moles.scenario.json", "-o", "game/src/main.lua",
                                                      status=2).stderr)


if __name__ == "__main__":
    unittest.main()
