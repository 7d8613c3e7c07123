"""Tests of `replay` and `verify` on a Lua game. Usage: test_lua_replay.py OFFSTAGE"""
import json
import unittest

from lua_game import INPUTS, LuaGame, tap, touch, uneven_frames


class LuaReplay(LuaGame):
    def test_a_match_ends_when_the_scenario_says(self):
        log = self.record(dts=uneven_frames(600))
        verdict = self.verify(log)
        self.assertEqual((verdict["result"], verdict["ticks"], log["ticks"]), ("ok", 130, 130))
        outcome = verdict["outcome"]
        self.assertEqual(outcome["shown"], str(outcome["score"]))
        self.assertEqual([outcome["state"][key] for key in ("misses", "keys", "bonus")], [3, "59 ", 3])
        self.assertAlmostEqual(outcome["state"]["clock"], sum(uneven_frames(129)), 6)
        self.assertEqual(log["checkpoints"][-1]["outcome"], outcome)
        trace = self.offstage("replay", "--scenarios", "game", "-", given=json.dumps(log)).stdout
        self.assertIn(f'"text":"{outcome["score"]}"', trace)

    def test_a_log_that_is_cut_is_unfinished(self):
        log = self.record()
        cut = {**log, "ticks": 120, "inputs": log["inputs"][:-1], "checkpoints": log["checkpoints"][:-1]}
        self.assertEqual(self.verify(cut)["reason"], "unfinished")
        self.assertEqual(self.verify(self.record(inputs=tap(5, 9, 9)))["ticks"], 600)
        self.change_scenario(replay={**self.scenario["replay"], "over": "gmae.over"})
        self.assertIn("gmae", self.verify(self.record(ticks=200))["cause"])

    def test_the_verdict_says_which_value_parted_and_when(self):
        log = self.record()
        score = log["checkpoints"][2]["outcome"]["score"]
        log["checkpoints"][2]["outcome"]["score"] = 1e6
        self.assertEqual(self.verify(log), {"offstage_verdict": 1, "result": "diverged", "scenario": "moles",
                                            "last_good": 60, "first_bad": 120, "value": "score", "claimed": 1e6,
                                            "actual": score})

    def test_touches_and_keys_have_limits(self):
        mashing = [touch(50 + i // 2, "began", 1, 1) for i in range(45)]
        self.assertIn("touches_per_second", self.record(inputs=mashing, status=2))
        self.record(inputs=[touch(50 + 2 * i, "began", 1, 1) for i in range(200)])
        self.assertIn("touches_per_second", self.record(inputs=mashing[:1] + [
            touch(60 + 2 * i, "began", 1, 1) for i in range(50)], dts=[0.001] * 600, status=2))
        self.assertIn("off the screen", self.record(inputs=tap(5, 700, 9), status=2))
        self.assertEqual(self.verify(self.record(inputs=tap(5, 700, 9), size=[720, 400]))["result"], "ok")
        self.assertIn("must be from 480 to 720", self.record(size=[721, 400], status=2))
        dragging = self.record(inputs=[touch(tick, "moved", 1, 1) for tick in range(1, 99)])
        self.assertEqual(self.verify(dragging, "--max-inputs", "5")["result"], "ok")
        self.assertEqual(self.verify(self.record(), "--max-inputs", "5")["reason"], "limit")

    def test_pictures_arrive_when_the_log_says(self):
        self.assertEqual(self.verify(self.record(arrivals=[33]))["outcome"]["state"]["pictures"], [33])

    def test_the_hash_covers_what_logic_can_read_and_no_more(self):
        log = self.record()
        for name in ("src/main.lua", "src/bonus.lua", "res/dot.png", "levels.json"):
            path = self.game / name
            old = path.read_bytes() if path.exists() else None
            path.write_bytes((old or b"[]") + b" ")
            self.assertEqual(self.verify(log).get("reason"), "other_version", name)
            path.write_bytes(old) if old else path.unlink()
        for name, content in {"res/music.mp3": "la", "README.md": "x", "log.json": json.dumps(log), "out.txt": "",
                              "draft.json": '{"scenario": "moles"}', "src/offstage_client.lua": ""}.items():
            (self.game / name).write_text(content)
        main = self.game / "src/main.lua"
        main.write_bytes(b"\xef\xbb\xbf" + main.read_bytes().replace(b"\n", b"\r\n"))
        self.game = self.game.rename(self.folder / "elsewhere")
        self.offstage("verify", "--scenarios", "elsewhere", given=json.dumps(log))

    def test_a_file_that_the_hash_misses_is_the_servers_fault(self):
        (self.game / "maps").mkdir()
        (self.game / "maps/one.map").write_text("1")
        (self.game / "src/bonus.lua").write_text('cc.FileUtils:getInstance():getStringFromFile("maps/one.map")')
        self.assertIn('add it or its folder to "files"', self.record(status=2))
        self.change_scenario(replay={**self.scenario["replay"], "files": ["maps"]})
        log = self.record()
        (self.game / "maps/one.map").write_text("2")
        self.assertEqual(self.verify(log)["reason"], "other_version")

    def test_one_log_cannot_reach_the_next(self):
        (self.game / "src/bonus.lua").write_text("""
            local saved, path = cc.UserDefault:getInstance(), "/writable/best"
            game.found = game.found or {saved:getIntegerForKey("best"), io.open(path) ~= nil, string.best, best}
            saved:setIntegerForKey("best", 7); io.open(path, "w"):close(); string.best, best = 7, 7
            while game.keys == "1 " do pcall(function() while true do end end) end""")
        log = self.record()
        endless = {**log, "inputs": [*INPUTS[:2], {"tick": 30, "input": "key", "with": {"phase": "pressed", "code": 1}},
                                     *tap(40, 1, 1)]}
        verdicts = self.verify_all([log, endless, log], "--max-work", "200000", "--show-work")
        self.assertEqual(verdicts[0]["outcome"]["state"]["found"], [0, False])
        self.assertEqual(verdicts[1]["cause"], "tick 40: a log can take at most 200000 units of work")
        self.assertEqual(verdicts[2], verdicts[0])

    def test_lua_errors_and_odd_values_reach_the_verdict(self):
        (self.game / "src/bonus.lua").write_text('game.odd = {"a\\255", 0 / 0, {}}; error("oops")')
        verdict = self.verify(self.record())
        self.assertEqual(verdict["outcome"]["state"]["odd"], ["a\\xFF", "NaN", {}])
        self.assertEqual(verdict["lua_errors"], 3)
        self.assertRegex(verdict["first_lua_error"], "^tick 40: .*oops")
        self.change_scenario(outcome={"score": "gmae.score"})
        self.assertIn('the Lua of "score" fails', self.verify(self.record())["cause"])


if __name__ == "__main__":
    unittest.main()
