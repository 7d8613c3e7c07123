"""Scenarios with a script: their keys and commands, and what a test says when the game's Lua changes."""
import base64
import json
import unittest

from user import User

PICTURE = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
                           "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==")

# It is one line, so that the lines of a test's own script count from 2.
START = ("scene = cc.Scene:create(); cc.Director:getInstance():runWithScene(scene) "
         "function add(node, name, x, y, parent) if name then node:setName(name) end node:setPosition(x or 0, y or 0);"
         " (parent or scene):addChild(node) return node end "
         "function label(text) return cc.Label:createWithSystemFont(text, 'Arial', 20) end "
         "function later(seconds, f) scene:runAction(cc.Sequence:create(cc.DelayTime:create(seconds),"
         " cc.CallFunc:create(f))) end "
         "function button(text, x, y, parent) local item = cc.MenuItemLabel:create(label(text));"
         " item:setName(text:lower());"
         " item:registerScriptTapHandler(function() print(text) end); item:setPosition(x, y);"
         " add(cc.Menu:create(item), nil, 0, 0, parent) return item end "
         "function listen(node, f) local l = cc.EventListenerTouchOneByOne:create(); l:setSwallowTouches(true)"
         " for phase = 0, 2 do l:registerScriptHandler(function(t) f(phase, t:getLocation()) return true end,"
         " 40 + phase) end node:getEventDispatcher():addEventListenerWithSceneGraphPriority(l, node) end\n")


class Game(User):
    def game(self, lua, **keys):
        (self.folder / "src").mkdir(exist_ok=True)
        (self.folder / "src/main.lua").write_bytes((START + lua).encode("utf-8", "surrogateescape"))
        (self.folder / "a.scenario.json").write_text(json.dumps({"script": "src/main.lua", "ticks": 30, **keys}))
        return "a.scenario.json"

    def lines(self, lua, **keys):
        return [json.loads(line) for line in self.offstage(0, "run", self.game(lua, **keys)).stdout.splitlines()]

    def prints(self, lua, **keys):
        return [(line["tick"], event["text"]) for line in self.lines(lua, **keys) for event in line.get("events", [])]

    def report(self, before, after, **keys):
        self.offstage(0, "test", "--update", self.game(before, **keys))
        return self.offstage(1, "test", self.game(after, **keys)).stdout


class Playing(Game):
    def test_names_are_never_used_twice(self):
        lines = self.lines("""a = add(cc.Node:create()); add(cc.Node:create(), 'Node#3'); b = add(cc.Node:create())
            b:retain(); later(0.1, function() a:removeFromParent(); b:removeFromParent() end)
            later(0.2, function() add(cc.Node:create()); add(cc.Node:create(), 'Node#2'); scene:addChild(b) end)""")
        self.assertEqual(lines[0]["profile"], "cocos2d-x-3.17")
        changes = [{name: record is not None for name, record in line["nodes"].items() if name != "Scene"}
                   for line in lines[1:-1]]
        self.assertEqual([change for change in changes if change],
                         [{"Node": True, "Node#3": True, "Node#2": True}, {"Node": False, "Node#2": False},
                          {"Node#4": True, "Node#2#2": True, "Node#2": True}])

    def test_every_way_to_record_agrees_while_nodes_come_and_go(self):
        lua = """local nodes, count = {}, 0
            cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
                local i = math.random(12); count = count + 1
                if nodes[i] then nodes[i]:removeFromParent() end
                nodes[i] = add(cc.Node:create(), nil, count); add(label('a'), 'l', 0, 0, nodes[i])
                local other = nodes[math.random(12)]
                if other then other:getChildren()[1]:setString(count); other:setRotation(count) end
            end, 0, false)"""
        self.offstage(0, "run", self.game(lua, ticks=200), "-o", "plain.jsonl")
        self.offstage(0, "run", "a.scenario.json", "--full", "-o", "other.jsonl")
        self.offstage(0, "diff", "plain.jsonl", "other.jsonl")
        for record in ({"every": 7}, {"nodes": ["l*"], "every": 3}, {"nodes": ["Node#1*/**"], "fields": ["text", "x"]}):
            self.offstage(0, "run", self.game(lua, ticks=200, record=record), "-o", "other.jsonl")
            self.assertIn('"text":"1', (self.folder / "other.jsonl").read_text())
            self.offstage(0, "diff", "plain.jsonl", "other.jsonl")

    def test_text_is_traced_and_stays_valid(self):
        lines = self.lines("l = add(label('a'), 'l'); later(0.1, function() l:setString('') end); print('\udcff')",
                           record={"fields": ["text"], "nodes": ["l"]})
        self.assertEqual([line["nodes"] for line in lines[1:-1]], [{"l": {"text": "a"}}, {"l": {"text": ""}}])
        self.assertEqual(lines[1]["events"], [{"event": "print", "text": "\\xFF"}])

    def test_keys_set_up_the_game(self):
        (self.folder / "save.txt").write_text("gold")
        lua = """d = cc.Director:getInstance(); print(d:getWinSize().width, d:getContentScaleFactor())
            u = cc.UserDefault:getInstance(); print(u:getIntegerForKey('level'), u:getBoolForKey('music'))
            print(io.open('/writable/save.txt'):read('*a'))
            r = cc.XMLHttpRequest:new(); r:open('GET', 'http://game.example/top')
            r:registerScriptHandler(function() print(r.status, r.response) end); r:send()"""
        found = self.prints(lua, size=[1200, 600], design_resolution={"size": [480, 320], "policy": "fixed_height"},
                            content_scale=2, user_defaults={"level": 7, "music": True},
                            saved_files={"save.txt": {"file": "save.txt"}},
                            http=[{"url": "*/top", "status": 404, "body": "none", "ticks": 5}])
        self.assertEqual([text for _, text in found], ["640\t2", "7\ttrue", "gold", "404\tnone"])

    def test_a_plain_scenario_has_a_design_resolution_too(self):
        scenario = self.scenario("p", size=[1200, 600], design_resolution={"size": [480, 320], "policy": "fixed_width"})
        self.assertIn('"width":480,"height":240', self.offstage(0, "run", scenario).stdout)

    def test_what_cannot_be_done_is_refused(self):
        for keys, cause in [({"scenes": []}, "cannot have this key"), ({"paths": ["art"]}, "there is no folder art"),
                            ({"prelude": "x.lua"}, "prelude: there is no file x.lua")]:
            self.assertIn(cause, self.offstage(2, "run", self.game("", **keys)).stderr)
        self.assertIn("state of Lua", self.offstage(2, "test", "--rollback", "2", self.game("")).stderr)
        self.assertIn("state of Lua", self.offstage(2, "run", self.game(""), "--save-at=1", "--snapshot=s").stderr)
        endless = self.game("later(0.1, function() while true do end end)", limits={"instructions": 100000})
        self.assertRegex(self.offstage(2, "run", endless).stderr, r"^[^\\]*main.lua:2[^\\]*$")


class Commands(Game):
    def test_taps_find_their_nodes(self):
        lua = "button('Play', 50, 50); button('Quit', 50, 150, add(cc.Node:create(), 'dialog'))"
        targets = [{"node": "play"}, {"text": "Quit"}, {"path": "dialog/quit"}, {"at": [50, 50], "ticks": 3}]
        timeline = [{"tick": 1 + i, "do": "tap", **target} for i, target in enumerate(targets)]
        self.assertEqual(self.prints(lua, timeline=timeline), [(2, "Play"), (3, "Quit"), (4, "Quit"), (7, "Play")])

    def test_a_drag_moves_in_each_tick(self):
        lua = "add(cc.Node:create(), 'goal', 30, 20); listen(scene, function(phase, at) print(phase, at.x, at.y) end)"
        found = self.prints(lua, timeline=[{"tick": 1, "do": "drag", "from": [10, 10], "to": "goal", "ticks": 2}])
        self.assertEqual(found, [(1, "0\t10\t10"), (2, "1\t20\t15"), (3, "1\t30\t20"), (4, "2\t30\t20")])

    def test_typing_and_a_line_of_lua(self):
        lua = "field = add(ccui.TextField:create('Your name', 'Arial', 20), 'name', 100, 100)"
        timeline = [{"tick": 1, "do": "type", "node": "name", "text": "Bob"},
                    {"tick": 2, "do": "lua", "code": "print(field:getString())"}]
        self.assertEqual(self.prints(lua, timeline=timeline), [(2, "Bob")])

    def test_a_target_that_no_player_could_tap(self):
        play = "button('Play', 50, 50, add(cc.Node:create(), 'panel'))"
        for lua, target, cause in [
            (play, {"node": "paly"}, 'the scene has no node "paly"; did you mean "play"?'),
            (play, {"text": "Start game"}, 'it shows "Play"'),
            (play + "; scene:getChildByName('panel'):setVisible(false)", {"node": "play"}, 'its ancestor "panel"'),
            ("button('Play', -90, 50)", {"node": "play"}, "off the screen: its middle is at [-90, 50]"),
            (play + "; button('Other', 50, 50)", {"node": "play"}, '"play" is covered by "other"'),
            (play + "; listen(add(cc.Node:create(), 'modal'), print)", {"node": "play"}, 'a listener of "modal"'),
            (play + "; button('Play', 200, 50)", {"text": "Play"}, "2 nodes fit"),
        ]:
            scenario = self.game(lua, timeline=[{"tick": 1, "do": "tap", **target}])
            self.assertIn(cause, self.offstage(2, "run", scenario).stderr)


class Testing(Game):
    def test_an_error_fails_unless_it_is_expected(self):
        for lua in ["later(0.1, function() error('boom') end)",
                    "function __G__TRACKBACK__(m) print(m) end xpcall(function() error('boom') end, __G__TRACKBACK__)"]:
            report = self.offstage(1, "test", "--update", self.game(lua)).stdout
            self.assertRegex(report, r"Lua error: .*main\.lua.*:2: boom")
            self.assertFalse((self.folder / "a.trace.jsonl").exists())
            self.offstage(0, "test", self.game(lua, expect=[{"event": "error", "contains": "boom", "count": 1}]))

    def test_expectations_read_text_and_lua(self):
        lua = ("score, t = 0, {0.1}; l = add(label('0'), 'l');"
               "later(0.1, function() score = 5; l:setString('5') end)")
        self.offstage(0, "test", self.game(lua, expect=[
            {"tick": "end", "node": "l", "field": "text", "equals": "5"}, {"lua": "score >= 0"},
            {"lua": "score", "min": 0, "max": 5, "only": "rises"}, {"tick": "all", "lua": "t", "equals": [0.1]},
            {"from": 20, "lua": "score", "equals": 5}]))
        report = self.offstage(1, "test", self.game(lua, expect=[
            {"lua": "score < 5"}, {"tick": "all", "node": "l", "field": "text", "equals": "0"},
            {"tick": 3, "lua": "nothing.x", "equals": 1}, {"done_by": 3, "node": "k"}])).stdout
        self.assertRegex(report, r"expect\[0\]: tick \d+: `score < 5` is false, expected it to be true")
        self.assertRegex(report, r'l.text is "5", expected "0"\n +written +by setString, at src/main.lua:2')
        self.assertIn("tick 3: `nothing.x` fails: ", report)
        self.assertIn('the node "k" is not there', report)

    def test_the_diagnosis_names_the_line(self):
        lua = """a, b = add(cc.Node:create(), 'a'), add(cc.Node:create(), 'b')
            move = cc.EaseInOut:create(cc.MoveBy:create(0.2, {x = 100, y = 0}), 2)
            a:runAction(move)
            b:runAction(move:clone())
            b:setOpacity(9)
            a:runAction(cc.Sequence:create(cc.DelayTime:create(0.3), cc.CallFunc:create(function()
                print('done') end)))"""
        for old, new, said in [
            ("0.2,", "0.25,", "written  by MoveBy in EaseInOut, at src/main.lua:3"),
            (":clone()", "", "src/main.lua:5: this cc.EaseInOut is still running on another node"),
            ("(9)", "(8)", "written  by setOpacity, at src/main.lua:6"),
            ("'done'", "'over'", "given    at src/main.lua:8"),
            (", cc.CallFunc:create(function()\n                print('done') end)", "", "src/main.lua:7"),
        ]:
            self.assertIn(said, self.report(lua, lua.replace(old, new)))

    def test_a_deleted_callfunc_fails_even_if_nothing_shows_what_it_did(self):
        lua = """add(cc.Node:create(), 'a'):runAction(cc.Sequence:create(
            cc.FadeOut:create(0.2), cc.CallFunc:create(function() busy = false end), cc.FadeIn:create(0.2)))"""
        report = self.report(lua, lua.replace("cc.CallFunc:create(function() busy = false end),", ""))
        self.assertIn("a.callfuncs is 0 in this run, but 1 in the golden", report)
        self.assertIn("in Sequence, at src/main.lua:3", report)

    MANY = """\nlocal dialog = add(cc.Node:create(), 'dialog')
        for i = 1, 9 do add(cc.Node:create(), nil, i, 0, add(cc.Node:create(), nil, 0, i, dialog)) end"""

    def test_one_more_node_is_one_difference(self):
        report = self.report(self.MANY, "add(cc.Node:create(), nil, 77)" + self.MANY)
        self.assertIn('tick 0: the node "Node" is only in this run', report)
        self.assertIn("spread   1 of 21 nodes", report)
        self.assertIn("18 other nodes have only a new number", report)
        self.assertIn('"Node" in tick 0, at src/main.lua:2', report)
        report = self.report("add(cc.Node:create(), nil, 77)" + self.MANY, self.MANY)
        self.assertIn('the node "Node (old)" is only in the golden', report)

    def test_a_subtree_does_not_mind_the_rest(self):
        record = {"nodes": ["dialog/**"]}
        self.offstage(0, "test", "--update", self.game(self.MANY, record=record))
        self.offstage(0, "test", self.game("add(cc.Node:create())" + self.MANY, record=record))
        changed = self.game("add(cc.Node:create())" + self.MANY.replace("1, 9", "1, 10"), record=record)
        self.assertIn("is only in this run", self.offstage(1, "test", changed).stdout)
        self.assertIn("1 accepted", self.offstage(0, "review", "--accept").stdout)
        (self.folder / "a.trace.jsonl").unlink()
        self.assertIn("no value", self.offstage(2, "test", "--update", self.game("", record=record)).stderr)

    def test_an_entry_of_record_that_fits_nothing_is_a_warning(self):
        scenario = self.game(self.MANY, record={"nodes": ["dialog", "Node#?", "dailog/**"]})
        self.assertEqual(self.offstage(0, "test", "--update", scenario).stdout.splitlines()[1:-1],
                         ['    warning: record.nodes: no node of this run fits "dailog/**"'])

    def test_another_picture_of_the_same_size_is_a_difference(self):
        for name in ("black.png", "white.png"):
            (self.folder / name).write_bytes(PICTURE)
        for made in ("cc.Sprite:create('black.png')", "ccui.Button:create('black.png')",
                     "cc.ProgressTimer:create(cc.Sprite:create('black.png'))"):
            report = self.report(f"add({made}, 'a')", f"add({made}, 'a')".replace("black", "white"))
            self.assertIn('a.picture is "white.png" in this run, but "black.png"', report)

    def test_a_failed_tap_names_an_earlier_error(self):
        scenario = self.game("error('boom')", timeline=[{"tick": 1, "do": "tap", "node": "play"}])
        self.assertRegex(self.offstage(2, "test", scenario).stderr, "no node.*in tick 0, there was a Lua error.*boom")

    def test_what_checks_nothing_is_pointed_out(self):
        report = self.offstage(0, "test", self.game("", timeline=[{"tick": 31, "do": "tap", "node": "play"}],
                                                    expect=[{"event": "click", "node": "paly", "count": 0}])).stdout
        self.assertIn("a command in tick 31, which never runs", report)
        self.assertIn('the run never has a node "paly"', report)
        impossible = self.game("", expect=[{"event": "exit", "count": 0}])
        self.assertIn('a game gives no "exit" events', self.offstage(2, "test", impossible).stderr)
        twins = self.game("add(label('a'), 'l'); add(label('b'), 'l')",
                          expect=[{"tick": 1, "node": "l", "field": "text", "equals": "b"}])
        self.assertIn('there is also a node "l#2"', self.offstage(1, "test", twins).stdout)

    def test_a_failure_can_be_viewed(self):
        self.report("add(label('old'))", "add(label('new'))")
        self.offstage(1, "test", "--report", "report.html")
        self.assertIn("at src/main.lua:2", (self.folder / "report.html").read_text().replace("\\/", "/"))
        self.offstage(0, "view", "a.scenario.json", "--against", "a.trace.jsonl", "-o", "view.html")

    def test_profiles_can_be_compared(self):
        scenario = self.game("add(cc.Node:create(), 'a'):runAction(cc.MoveBy:create(0.2, {x = 9, y = 0}))")
        report = self.offstage(1, "diff", scenario, "--profile", "standard").stdout
        self.assertIn("by MoveBy, at src/main.lua:2", report)


if __name__ == "__main__":
    unittest.main()
