"""That the stage shows a game's pictures, texts and touches. in_browser.py runs these tests."""

import json
import plistlib
import struct
import zlib
from pathlib import Path
from typing import Any

from page import AMBER, PageTest

COLOURS = {"R": (255, 0, 0), "G": (0, 255, 0), "B": (0, 0, 255), "W": (255, 255, 255), "Y": (255, 255, 0),
           ".": (0, 0, 0)}
FIREFLIES = str(Path(__file__).resolve().parents[2] / "examples/fireflies/tests/match.scenario.json")
FOUR = ["RG", "BW"]
# The colours at places of the window of 480 by 320, which has a margin of 32 pixels or a thirtieth of the width.
COLOURS_AT = """((places, side, count) => {
    const canvas = document.querySelector(".stage canvas");
    const isStacked = 480 * canvas.height > 320 * canvas.width;
    const [width, height] = [canvas.width / (isStacked ? 1 : count), canvas.height / (isStacked ? count : 1)];
    const scale = Math.min((width - 2 * Math.min(32, width / 30)) / 480, (height - 64) / 320);
    const [left, top] = [side * (canvas.width - width) + width / 2, side * (canvas.height - height) + height / 2];
    const pen = canvas.getContext("2d");
    const at = ([x, y]) => pen.getImageData(left + (x - 240) * scale, top - (y - 160) * scale, 1, 1);
    return places.map(place => [...at(place).data.subarray(0, 3)]);
})"""
PRELUDE = """local scene = cc.Scene:create()
cc.Director:getInstance():runWithScene(scene)
local function put(node, x, y, parent)
    node:setAnchorPoint(0, 0); node:setPosition(x, y); (parent or scene):addChild(node); return node
end
local function layer(r, g, b, size) return cc.LayerColor:create({r = r, g = g, b = b, a = 255}, size, size) end
"""


def png(rows: list[str], scale: int = 20) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack("!I", len(data)) + kind + data + struct.pack("!I", zlib.crc32(kind + data))
    lines = [b"\0" + b"".join(bytes([*COLOURS[letter], 255 * (letter != ".")]) * scale for letter in row)
             for row in rows]
    header = struct.pack("!IIBBBBB", len(rows[0]) * scale, len(rows) * scale, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(line * scale for line in lines))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def frame(rect: str, rotated: bool = False, offset: str = "{0,0}", size: str = "{40,40}") -> dict[str, Any]:
    return {"frame": rect, "rotated": rotated, "offset": offset, "sourceSize": size}


class Art(PageTest):
    def setUp(self) -> None:
        super().setUp()
        frames = {"four": frame("{{0,0},{40,40}}"), "turned": frame("{{40,0},{40,40}}", rotated=True),
                  "trimmed": frame("{{80,0},{20,20}}", offset="{10,10}")}
        atlas = {"frames": frames, "metadata": {"format": 2, "textureFileName": "atlas.png"}}
        for name, content in {"four.png": png(FOUR), "unused.png": png(["Y"]), "atlas.plist": plistlib.dumps(atlas),
                              "atlas.png": png(["RGBRY", "BWWG."]), "nine.png": png(["RGR", "GBG", "RGR"])}.items():
            (self.folder / name).write_bytes(content)

    def game(self, code: str, name: str = "game", **keys: Any) -> str:
        (self.folder / f"{name}.lua").write_text(PRELUDE + code)
        scenario = {"script": f"{name}.lua", "ticks": 40, "size": [480, 320], **keys}
        (self.folder / f"{name}.scenario.json").write_text(json.dumps(scenario))
        return f"{name}.scenario.json"

    def colours(self, *places: tuple[float, float], side: int = 0, count: int = 1) -> str:
        """A letter for each place, or ? for another colour."""
        found = self.browser.evaluate(f"{COLOURS_AT}({json.dumps(places)}, {side}, {count})")
        return "".join(next((letter for letter, colour in COLOURS.items()
                             if max(abs(a - b) for a, b in zip(colour, seen)) < 12), "?") for seen in found)

    def quarters(self, x: float, y: float, **where: int) -> str:
        """Of a square of 40, in the order of reading."""
        return self.colours((x + 10, y + 30), (x + 30, y + 30), (x + 10, y + 10), (x + 30, y + 10), **where)

    def files(self) -> int:
        return int(self.browser.evaluate("document.querySelectorAll('script.file').length"))

    def test_frames_are_trimmed_turned_flipped_and_tinted(self) -> None:
        self.view(self.game("""
            cc.SpriteFrameCache:getInstance():addSpriteFrames("atlas.plist")
            for i, name in ipairs {"four", "turned", "trimmed"} do
                put(cc.Sprite:createWithSpriteFrameName(name), 60 * i, 20)
                put(cc.Sprite:createWithSpriteFrameName(name), 60 * i, 80):setFlippedX(true)
                put(cc.Sprite:createWithSpriteFrameName(name), 60 * i, 140):setColor({r = 0, g = 255, b = 255})
            end
            put(cc.Sprite:create("four.png"), 300, 20):setFlippedY(true)
            put(cc.Sprite:create("four.png"), 300, 120):setRotation(90)
            put(cc.Sprite:create("unused.png"), 400, 20):setVisible(false)"""))
        self.assertEqual([[self.quarters(x, y) for x in (60, 120, 180)] for y in (20, 80, 140)],
                         [["RGBW", "RGBW", ".Y.."], ["GRWB", "GRWB", "Y..."], [".GB?", ".GB?", ".G.."]])
        self.assertEqual((self.quarters(300, 20), self.quarters(300, 80)), ("BWRG", "BRWG"))
        self.assertEqual(self.files(), 2)

    def test_a_plain_scenario_shows_its_frames(self) -> None:
        self.view(self.scenario("a", {"name": "a", "frame": "turned", "position": [80, 40]}, atlases=["atlas.plist"]))
        self.assertEqual(self.quarters(60, 20), "RGBW")

    def test_widgets_texts_and_bars_are_drawn(self) -> None:
        self.view(self.game("""
            local button = ccui.Button:create("nine.png")
            button:setScale9Enabled(true); button:setContentSize({width = 200, height = 100}); put(button, 20, 200)
            for i, kind in ipairs {0, 1} do
                local timer = put(cc.ProgressTimer:create(cc.Sprite:create("four.png")), 60 * i, 20)
                timer:setType(kind); timer:setPercentage(kind == 0 and 25 or 50)
                if kind == 1 then timer:setMidpoint({x = 0, y = 0}); timer:setBarChangeRate({x = 1, y = 0}) end
            end
            local label = put(cc.Label:createWithSystemFont("HHH", "Arial", 40), 300, 20)
            label:setTextColor({r = 255, g = 0, b = 255, a = 255})
            """))
        self.assertEqual(self.colours((30, 210), (50, 210), (190, 290), (210, 290), (50, 230), (190, 270)), "RGGRBB")
        self.assertEqual((self.quarters(60, 20), self.quarters(120, 20)), (".G..", "R.B."))
        left, top, right, bottom = self.pixels("r > 250 && g < 5 && b > 250")
        self.assertTrue(2 < (right - left) / (bottom - top) < 4 and left > self.pixels("b == 255 && r == 0")[2])

    def test_clips_and_stencils_hide_what_is_outside(self) -> None:
        self.view(self.game("""
            local view = put(ccui.ScrollView:create(), 20, 20)
            view:setContentSize({width = 20, height = 40}); view:setScrollBarEnabled(false)
            put(cc.Sprite:create("four.png"), 0, 0, view)
            for i, inverted in ipairs {false, true} do
                local clipper = put(cc.ClippingNode:create(layer(255, 255, 0, 20)), 100 * i, 20)
                clipper:setInverted(inverted)
                put(cc.Sprite:create("four.png"), 0, 0, clipper)
            end
            put(cc.Sprite:create("four.png"), 300, 20)"""))
        self.assertEqual([self.quarters(x, 20) for x in (20, 100, 200, 300)], ["R.B.", "..B.", "RG.W", "RGBW"])

    def test_the_order_is_the_engine_s(self) -> None:
        self.view(self.game("""
            local red, green = put(layer(255, 0, 0, 40), 20, 20), put(layer(0, 255, 0, 40), 20, 20)
            red:runAction(cc.Sequence:create(cc.DelayTime:create(0.2),
                                             cc.CallFunc:create(function() scene:reorderChild(red, 0) end)))
            put(layer(0, 0, 255, 60), 0, 0, put(layer(255, 255, 0, 40), 100, 20)):setLocalZOrder(-1)
            put(layer(255, 0, 0, 40), 200, 20):setGlobalZOrder(1); put(layer(0, 255, 0, 40), 200, 20)"""), at="tick=3")
        places = (30, 30), (110, 30), (150, 30), (210, 30)
        self.assertEqual(self.colours(*places), "GYBR")
        self.browser.press("End")
        self.assertEqual(self.colours(*places), "RYBR")

    def test_a_camera_moves_the_picture(self) -> None:
        self.view(self.game("""
            put(cc.Sprite:create("four.png"), 1000, 20)
            scene:getDefaultCamera():setPositionX(240 + 900)"""))
        self.assertEqual(self.quarters(100, 20), "RGBW")

    def test_boxes_come_by_key_or_by_option(self) -> None:
        name = self.game('put(cc.Sprite:create("four.png"), 100, 100); print("hello")')
        self.view(name)
        self.browser.press("b")
        self.assertIsNone(self.pixels("g == 255 && r == 0 && b == 0"))
        self.view(name, "--no-art")
        self.assertEqual((self.files(), self.browser.texts(".tools button")), (0, ["Fit"]))
        self.assertEqual(self.browser.texts(".event .source"), ["game.lua:7"])

    def test_a_golden_has_art_as_a_ghost_and_side_by_side(self) -> None:
        code = """cc.SpriteFrameCache:getInstance():addSpriteFrames("atlas.plist")
            put(cc.Sprite:createWithSpriteFrameName("%s"), %d, 100)
            put(cc.Sprite:createWithSpriteFrameName("four"), 20, 20)"""
        for name in ("one", "two"):
            self.output("test", self.game(code % ("four", 300), name), "--update")
            self.game(code % ("trimmed", 100), name)
        self.report()
        self.assertEqual((self.files(), self.quarters(100, 100), self.quarters(300, 100)), (1, ".Y..", "????"))
        self.assertIsNotNone(self.pixels("g > 80 && g < 130 && r < 45 && b < 20"))
        self.assertIsNotNone(self.pixels(AMBER))
        self.browser.press("s")
        self.assertEqual([self.quarters(x, 100, side=side, count=2) for side in (0, 1) for x in (100, 300)],
                         [".Y..", "....", "....", "RGBW"])
        self.report("--no-art")
        self.assertEqual(self.files(), 0)

    def test_looking_at_a_game_does_not_change_it(self) -> None:
        self.output("run", FIREFLIES, "--ticks", "250", "--hashes", "-o", "a.jsonl")
        self.view(FIREFLIES, "--ticks", "250", "--against", "-", input=(self.folder / "a.jsonl").read_text())
        self.assertEqual(self.badges(), ["same"])

    def test_touches_prints_and_errors_are_shown_with_their_lines(self) -> None:
        touches = [{"tick": tick, "do": "touch", "phase": phase, "at": [200, 100]}
                   for tick, phase in ((5, "began"), (8, "ended"))]
        self.view(self.game("""put(cc.Sprite:create("four.png"), 20, 20)
            local listener = cc.EventListenerTouchOneByOne:create()
            listener:registerScriptHandler(function() print("<b>down", 1); return true end, 40)
            listener:registerScriptHandler(function() error("broken") end, 42)
            scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)""", timeline=touches))
        self.assertEqual(self.events(), ["touch began at 200, 100", "print <b>down  1", "touch ended at 200, 100",
                                         'error [string "game.lua"]:10: broken'])
        printed, failed = self.browser.texts(".event .source")
        self.assertEqual((printed, self.tick()), ("game.lua:9", 8))
        self.assertIn(":10: in function", failed)
        self.assertEqual(self.badges(), ["Lua error"])
        self.assertIn(":10: broken", self.browser.texts(".finding")[0])
        finger = "g == 255 && r == 125"
        self.assertIsNotNone(self.pixels(finger))
        self.browser.press("End")
        self.assertIsNone(self.pixels(finger))
