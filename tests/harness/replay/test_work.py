"""Checks that a unit of `--max-work` is cheap whatever a log does, by counting instructions with Callgrind.

Usage: test_work.py OFFSTAGE [SEED [SIZE]]. The command must be optimised. With a seed, it prints every log's cost.
"""
import json
import os
import plistlib
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = str(Path(sys.argv.pop(1)).resolve())
IS_BY_HAND = len(sys.argv) > 1
SEED = int(sys.argv.pop(1)) if IS_BY_HAND else 1
SIZE = int(sys.argv.pop(1)) if len(sys.argv) > 1 else 600  # Of every list that a log can make Offstage walk.
PICTURE = Path(__file__).resolve().parents[3] / "fixtures/replay/moles/res/dot.png"
MAX_WORK = 25 * SIZE
TICKS = 400
MAX_INSTRUCTIONS_PER_UNIT = 900  # About 100 ns, with room for other compilers.
INSTRUCTIONS_OF_VERDICT = 100000
HAS_LUA = b"cc.Node" in subprocess.run([OFFSTAGE, "list", "lua"], capture_output=True, check=False).stdout


def command(do, node=None, **keys):
    return {"do": do, **({"node": node} if node else {}), **keys}


def run(node, kind, **keys):
    return command("run", node, action={"type": kind, **keys})


def move(seconds, tag=0):
    return {"type": "MoveBy", "duration": seconds, "by": [1, 0], "tag": tag}


def write_assets(folder):
    shutil.copy(PICTURE, folder / "sheet.png")
    frame = {"frame": "{{0,0},{1,1}}", "offset": "{0,0}", "rotated": False, "sourceSize": "{1,1}"}
    (folder / "sheet.plist").write_bytes(plistlib.dumps({"frames": {f"f{i}": frame for i in range(SIZE)},
                                                         "metadata": {"format": 2, "textureFileName": "sheet.png"}}))
    frames = [{"spriteframe": f"f{i}", "delayUnits": 1 + i % 2} for i in range(SIZE)]
    (folder / "moves.plist").write_bytes(plistlib.dumps({
        "animations": {"long": {"delayPerUnit": 0.01, "frames": frames}},
        "properties": {"format": 2, "spritesheets": ["sheet.plist"]}}))


# What a player can do again and again. Each is one input.
KINDS = {
    "reorder": [command("set", "child1", z_order=1), command("set", "child1", z_order=-1)],
    "cascade": [command("set", "crowd", opacity=9), command("set", "crowd", color=[1, 2, 3])],
    "fade": [run("crowd", "FadeTo", duration=0.05, to=9)],
    "hide": [command("set", "crowd", visible=False), command("set", "crowd", visible=True)],
    "reattach": [command("remove", "crowd", cleanup=False), command("attach", "crowd", parent="stage")],
    "reattach_deep": [command("remove", "leaf"), command("attach", "leaf", parent="level99")],
    "reattach_busy": [command("remove", "busy", cleanup=False), command("attach", "busy", parent="stage")],
    "switch": [command("push_scene", scene="other"), command("pop_scene")],
    "transition": [command("push_scene", scene="other", transition={"type": "Fade", "duration": 0.02})],
    "stop_absent": [command("stop", "busy", tag=7)],
    "stop_last": [command("run", "busy", action=move(9, 8)), command("stop", "busy", tag=8)],
    "set_speed": [command("set_speed", "busy", tag=7, speed=2)],
    "pause": [command("pause", "busy"), command("resume", "busy")],
    "pause_timers": [command("pause", "clock"), command("resume", "clock")],
    "set_busy": [command("set", "busy", position=[1, 1])],
    "pile_up": [command("run", "busy", action=move(0.02))],
    "reschedule": [command("schedule", "clock", name="t0", interval=9), command("unschedule", "clock", name="t0")],
    "time_scale": [command("time_scale", scale=2), command("pause_director"), command("resume_director")],
    "animate": [run("hero", "Animate", frames=[f"f{i}" for i in range(SIZE)], delay=0.01), command("stop_all", "hero")],
    "animate_named": [run("hero", "Animate", animation="long"), command("stop_all", "hero")],
    "animate_many": [run("hero", "Animate", animation="long")],
    "sequence": [run("hero", "Sequence", actions=[move(1 + i) for i in range(60)]), command("stop_all", "hero")],
    "spline": [run("hero", "CatmullRomBy", duration=1, points=[[i, i] for i in range(SIZE)]),
               command("stop_all", "hero")],
    "repeat": [run("hero", "Repeat", times=SIZE, action=move(0.00001))],
    "atlas": [command("load_atlas", path="sheet.plist")],
    "animations": [command("load_animations", path="moves.plist")],
    "texture": [command("load_texture", path="sheet.png"), command("unload_texture", path="sheet.png")],
    "cancel": [command("unload_texture", path="sheet.png"),
               *[command("load_texture", path="sheet.png", latency=999, name="kept", **{"async": True})] * 4,
               command("load_texture", path="sheet.png", name="late", **{"async": True}),
               command("cancel_load", name="late")],
}
NEEDS = {"busy": ("reattach_busy", "stop_absent", "stop_last", "set_speed", "pause", "set_busy", "pile_up"),
         "clock": ("pause_timers", "reschedule")}


def plain_scenario(profile):
    chain = {"name": "level99", "children": [{"name": "leaf"}]}
    for level in reversed(range(99)):
        chain = {"name": f"level{level}", "children": [chain]}
    crowd = {"name": "crowd", "cascade_opacity": True, "cascade_color": True,
             "children": [{"name": f"child{i}", "z_order": i * 7 % 5} for i in range(SIZE)]}
    inputs = {**KINDS, "busy": [command("run", "busy", action="slow")] * SIZE,
              "clock": [command("schedule", "clock", name=f"t{i}", interval=99) for i in range(SIZE)]}
    return {"profile": profile, "ticks": TICKS, "atlases": ["sheet.plist"], "animations": ["moves.plist"],
            "actions": {"slow": move(999)}, "replay": {"min_ticks": 0},
            "scenes": [{"name": "stage", "children": [crowd, chain, *({"name": n} for n in ("busy", "clock", "hero"))]},
                       {"name": "other"}],
            "inputs": {name: {"commands": commands} for name, commands in inputs.items()}}


# What a key does in a Lua game.
LUA_KINDS = {
    "loop": "for i = 1, SIZE do x = i * i end",
    "tables": "for i = 1, SIZE do x = {i, {}} end",
    "join": "x = text .. count",
    "rep": "x = ('ab'):rep(SIZE * 9 + count)",
    "concat": "x = table.concat(list, ',')",
    "sort": "table.sort({unpack(list)})",
    "shift": "for i = 1, 20 do table.insert(list, 1, i) list[#list] = nil end",
    "find": "x = text:find('b') or text:find('%d') or text:match('b')",
    "gsub": "x = text:gsub('a', 'b')",
    "upper": "x = text:upper():reverse()",
    "format": "for i = 1, 20 do x = ('%d %.3f'):format(i, count / 7) .. count / 3 end",
    "pairs": "for _ in pairs(set) do end",
    "first": "x = next(set)",
    "maths": "for i = 1, 99 do x = math.tan(i * 1e9) + math.pow(i, 0.3) end",
    "compile": "loadstring('return ' .. table.concat(list, '+'))",
    "error": "error('no')",
    "print": "print(text)",
    "collect": "collectgarbage()",
    "children": "x = crowd:getChildren()",
    "by_name": "x = crowd:getChildByName('none') or crowd:getChildByTag(77)",
    "reorder": "child:setLocalZOrder(count % 9)",
    "cascade": "crowd:setOpacity(count % 256)",
    "reattach": "crowd:removeFromParent(false) scene:addChild(crowd)",
    "add": "scene:addChild(cc.Node:create())",
    "listen": "listen(child) dispatcher:removeEventListenersForTarget(child)",
    "dispatch": "child:setLocalZOrder(count % 9) dispatcher:dispatchEvent(cc.EventCustom:new('ping'))",
    "sprite": "x = cc.Sprite:createWithSpriteFrameName('f1')",
    "label": "label:setString(text .. count) x = label:getContentSize()",
    "action": "child:runAction(cc.Sequence:create(cc.MoveBy:create(9, {x = count, y = 0}), cc.Hide:create()))",
    "atlas": "frames:removeSpriteFrames() frames:addSpriteFrames('sheet.plist')",
    "plist": "x = cc.FileUtils:getInstance():getValueMapFromFile('sheet.plist')",
    "missing": "x = cc.FileUtils:getInstance():isFileExist('none' .. count)",
    "save": "cc.UserDefault:getInstance():setStringForKey('k' .. count, text)",
}
SCRIPT = """
SIZE, count, list, set, text = %d, 0, {}, {}, ("a"):rep(%d)
scene, crowd, label = cc.Scene:create(), cc.Node:create(), cc.Label:createWithSystemFont("", "Arial", 9)
dispatcher, frames = scene:getEventDispatcher(), cc.SpriteFrameCache:getInstance()
frames:addSpriteFrames("sheet.plist")
function listen(node)
    dispatcher:addEventListenerWithSceneGraphPriority(cc.EventListenerCustom:create("ping", function() end), node)
end
crowd:retain():setCascadeOpacityEnabled(true)
scene:addChild(crowd):addChild(label)
for i = 1, SIZE do
    list[i], set["k" .. i], child = i * 7 %% 101, i, cc.Node:create()
    crowd:addChild(child, i %% 5)
    listen(child)
end
local kinds, keys = {%s}, cc.EventListenerKeyboard:create()
keys:registerScriptHandler(function(code) count = count + 1 kinds[code]() end, 38)
dispatcher:addEventListenerWithFixedPriority(keys, 1)
cc.Director:getInstance():runWithScene(scene)
"""


@unittest.skipUnless(shutil.which("valgrind") or os.environ.get("CI"), "valgrind is not installed")
class Work(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.dice = random.Random(SEED)
        write_assets(self.folder)

    def offstage(self, *arguments, given, tool=()):
        done = subprocess.run([*tool, OFFSTAGE, *arguments, "--scenarios", "."], cwd=self.folder, input=given,
                              text=True, capture_output=True, timeout=1200, check=False)
        self.assertLess(done.returncode, 2, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def record(self, name, scenario, ticks=0):
        (self.folder / f"{name}.scenario.json").write_text(json.dumps(scenario))
        draft = json.dumps({"scenario": name, "ticks": ticks})
        return self.offstage("replay", "--record", "--every", "1", "-", given=draft)[0]

    def repeating(self, log, first, inputs):
        """A legal log, though with a false hash at its end."""
        gap, burst = self.dice.choice([(1, 1), (1, 8), (20, 120)])
        repeated = [{"tick": tick, **self.dice.choice(inputs)} for tick in range(2, TICKS, gap) for _ in range(burst)]
        return {**log, "ticks": TICKS, "inputs": [{"tick": 1, "input": name} for name in first] + repeated[:800],
                "checkpoints": [{"tick": TICKS, "hash": "0" * 16}]}

    def check(self, logs, max_work, idle_log):
        """Every log also pays for the first ticks, which `idle_log` shows. The rest must be cheap by itself."""
        tool = ["valgrind", "--tool=callgrind", "--callgrind-out-file=count", "--toggle-collect=ofs_replayer_finish",
                "--dump-after=ofs_replayer_finish"]
        given = "".join(json.dumps(log) + "\n" for log in [idle_log, idle_log, *logs.values()])
        verdicts = self.offstage("verify", "-j1", "--show-work", "--max-work", str(max_work), given=given, tool=tool)
        counts = [int(re.search(r"^totals: (\d+)", (self.folder / f"count.{i + 1}").read_text(), re.M)[1])
                  for i in range(len(verdicts))]
        costly = {}
        for name, verdict, count in zip(logs, verdicts[2:], counts[2:], strict=True):
            self.assertIn(verdict.get("reason", "limit"), ("limit", "unplayable"), (name, verdict))
            self.assertLess(verdict["work"], 2 * max_work, name)
            cost = (count - counts[1] - INSTRUCTIONS_OF_VERDICT) // max(verdict["work"] - verdicts[1]["work"], 1)
            if IS_BY_HAND:
                print(f"{name:40} {cost:6} instructions a unit, {verdict['work']:7} units", verdict.get("cause", ""))
            if cost > MAX_INSTRUCTIONS_PER_UNIT:
                costly[name] = cost
        self.assertEqual(costly, {})

    def check_profile(self, profile):
        log = self.record("plain", plain_scenario(profile))
        logs = {"checkpoints": self.record("plain", plain_scenario(profile), 40)}
        for kinds in [[kind] for kind in KINDS] + [self.dice.sample(sorted(KINDS), 3) for _ in range(4)]:
            first = [name for name, users in NEEDS.items() if set(users) & set(kinds)]
            logs["+".join(kinds)] = self.repeating(log, first, [{"input": kind} for kind in kinds])
        self.check(logs, 3 * MAX_WORK, log)

    def test_standard(self):
        self.check_profile("standard")

    def test_an_engine_profile(self):
        self.check_profile("cocos2d-x-3.17")

    @unittest.skipUnless(HAS_LUA, "the command was built without Lua")
    def test_lua(self):
        functions = ", ".join(f"function() {code} end" for code in LUA_KINDS.values())
        (self.folder / "main.lua").write_text(SCRIPT % (SIZE, 9 * SIZE, functions))
        log = self.record("game", {"script": "main.lua", "ticks": TICKS,
                                   "replay": {"min_ticks": 0, "keys_per_second": 9999}})
        start = self.offstage("verify", "--show-work", given=json.dumps(log))[0]["work"]
        logs = {kind: self.repeating(log, [], [{"input": "key", "with": {"phase": "pressed", "code": number + 1}}])
                for number, kind in enumerate(LUA_KINDS)}
        self.check(logs, start + MAX_WORK, log)


if __name__ == "__main__":
    unittest.main()
