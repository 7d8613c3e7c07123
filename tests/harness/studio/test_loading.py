"""Loading and playing Studio files with no scenario. Usage: test_loading.py OFFSTAGE"""
import json
import unittest

from project import FIXTURES, Project, csd, node, resource


class Formats(Project):
    def test_a_csd_gives_the_trace_of_its_csb(self) -> None:
        paths = sorted(FIXTURES.glob("own/*.csb"))
        self.assertGreater(len(paths), 15)
        for path in paths:
            published, source = f"res/{path.name}", f"res/{path.stem}.csd"
            self.assertEqual(self.records(published), self.records(source), path.name)
            self.assertEqual(self.offstage(0, "diff", published, source).stdout, "")

    def test_a_csd_as_editors_save_it(self) -> None:
        text = (self.folder / "res/Events.csd").read_text("utf-8")
        plain = self.records("res/Events.csd")
        for content in [b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(), text.encode("utf-16"),
                        text.replace("GameFile", "GameProjectFile").encode()]:
            self.assertEqual(self.records(self.write("res/Saved.CSD", content)), plain)

    def test_other_files_are_named_for_what_they_are(self) -> None:
        whole = (self.folder / "res/Widgets.csb").read_bytes()
        for name, content, cause in [
            ("a.csb", b"Cocostudio-UI" + bytes(90), "Cocos Studio 1.x"),
            ("a.csb", b'{"widgetTree": {}}', "Cocos Studio 1.x"),
            ("a.csb", b"\x12\x033.xJ\x06\x0a\x04Node", "Cocos Studio 2.0"),
            ("a.csd", csd(version="2.0.6.0"), "Cocos Studio 2.0.6.0"),
            ("a.csb", whole[:len(whole) // 2], "truncated"),
            ("a.csd", csd()[:-40], "cut short"),
            ("a.csb", b"", "empty"),
            ("a.csb", csd(), "must end with .csd"),
            ("a.csd", whole, "must end with .csb"),
            ("a.csd", "<plist/>", "not a .csd"),
            ("a.csb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
            ("a.csb", (self.folder / "res/ball.png").read_bytes(), "a PNG"),
        ]:
            message = self.offstage(2, "run", self.write(name, content)).stderr
            self.assertIn(name, message)
            self.assertIn(cause, message)


class Nodes(Project):
    def test_a_file_that_nests_itself(self) -> None:
        self.write("b.csd", csd(node("back", 1, "ProjectNode", resource("a.csd"))))
        done = self.offstage(2, "run", self.write("a.csd", csd(node("on", 1, "ProjectNode", resource("b.csd")))))
        self.assertIn('a.csd: the file nests itself, through the node "back"', done.stderr)

    def test_nesting_that_doubles_at_each_level_is_refused(self) -> None:
        for level in range(40):
            self.write(f"{level}.csd", csd(node("n", 1, "ProjectNode", resource(f"{level + 1}.csd")) * 2))
        self.assertIn("at most 32 levels", self.offstage(2, "run", "0.csd").stderr)

    def test_classes_that_we_lack_load_with_a_warning(self) -> None:
        place = '<Position X="5" Y="6"/>'
        self.write("res/a.csd", csd(node("hero", 1, "Sprite", resource("ball.png"), 'CustomClassName="Hero"') +
                                    node("bones", 2, "ArmatureNode", place + f"<Children>{node('hat', 3)}</Children>")))
        warnings = self.offstage(0, "run", "res/a.csd").stderr
        self.assertIn('"hero" has the custom class "Hero", and loads as its base class, Sprite', warnings)
        self.assertIn('"bones" is of the class ArmatureNode, and loads as a plain node', warnings)
        nodes = self.last("res/a.csd")
        self.assertGreater(nodes["hero"]["width"], 0)
        self.assertEqual((nodes["bones"]["x"], nodes["hat"]["parent"]), (5, "bones"))

    def test_a_picture_that_is_packed_at_publishing(self) -> None:
        self.write("res/a.csd", csd(node("packed", 1, "Sprite", resource("ball.png", "absent.plist"))))
        self.assertEqual(self.offstage(0, "run", "res/a.csd").stderr, "")
        self.assertGreater(self.last("res/a.csd")["packed"]["width"], 0)

    def test_the_project_folder_is_found_from_any_folder(self) -> None:
        self.write("res/ui/deep/a.csd", csd(node("ball", 1, "Sprite", resource("ball.png"))))
        width = self.last("res/ui/deep/a.csd")["ball"]["width"]
        self.assertGreater(width, 0)
        self.folder /= "res/ui/deep"
        self.assertEqual(self.last("a.csd")["ball"]["width"], width)

    def test_size_lays_the_file_out(self) -> None:
        pinned = 'HorizontalEdge="RightEdge" RightMargin="10"'
        self.write("a.csd", csd(node("pin", 1, inside='<Position X="390"/>', attributes=pinned)))
        self.assertEqual(self.last("a.csd")["pin"]["x"], 390)
        self.assertEqual(self.last("a.csd", "--size", "1000x500")["pin"]["x"], 990)
        self.assertIn("such as 1136x640", self.offstage(2, "run", "a.csd", "--size", "1000").stderr)
        self.assertIn("only for a .csb or .csd", self.offstage(2, "run", self.scenario("s"), "--size", "9x9").stderr)


class Standard(Project):
    def test_a_clip_plays_once(self) -> None:
        self.assertEqual(self.events("res/Events.csb", "--clip", "head"), [(0, "first"), (2, "last_frame")])
        self.assertIn('did you mean "middle"', self.offstage(2, "run", "res/Events.csb", "--clip", "midle").stderr)

    def test_every_rate_gives_every_event(self) -> None:
        names = [[name for _, name in self.events("res/Events.csb", "--fps", fps)] for fps in ("7", "24", "144")]
        self.assertEqual(names[0], names[1])
        self.assertEqual(names[0], names[2])
        self.assertEqual(names[0].count("last_frame"), 1)

    def test_nodes_that_share_a_tag(self) -> None:
        def moved(profile: str) -> set[str]:
            return {name for record in self.records("res/SharedTag.csb", "--profile", profile)[1:]
                    for name in record.get("nodes", {})}
        self.assertEqual(moved("cocos2d-x-3.17"), {"twin_b", "hand"})
        self.assertEqual(moved("standard"), {"twin_a", "twin_b", "meant"})

    def test_a_centred_anchor_is_kept(self) -> None:
        self.write("a.csd", csd(node("n", 1, inside='<AnchorPoint ScaleX="0.5" ScaleY="0.5"/>')))
        self.assertEqual(self.last("a.csd")["n"]["anchor_x"], 0.5)
        self.assertEqual(self.last("a.csd", "--profile", "cocos2d-x-3.17")["n"]["anchor_x"], 0)


class Commands(Project):
    def test_view_writes_a_page(self) -> None:
        self.offstage(0, "view", "res/Events.csb", "--clip", "middle", "--against", "res/Events.csd", "-o", "a.html")
        self.assertIn("<html", (self.folder / "a.html").read_text("utf-8"))

    def test_no_output_replaces_the_file(self) -> None:
        before = (self.folder / "res/Inner.csb").read_bytes()
        self.offstage(2, "run", "res/Outer.csb", "-o", "res/Inner.csb")
        self.assertEqual((self.folder / "res/Inner.csb").read_bytes(), before)

    def test_init_puts_a_folder_under_goldens(self) -> None:
        self.write("res/ui/a.csd", csd(node("ball", 1, "Sprite", resource("ball.png"))))
        self.assertIn("17 written, 0 kept", self.offstage(0, "init", "res/").stdout)
        self.offstage(0, "test", "--update", "res/")
        self.offstage(0, "test")
        scenario = json.loads((self.folder / "res/Events.scenario.json").read_text("utf-8"))
        self.assertEqual([command["clip"] for command in scenario["timeline"]],
                         ["head", "middle", "between", "beyond", "still"])
        self.edit("res/ui/a.csd", ("ball.png", "wide.png"))
        self.assertIn("FAIL res/ui/a.scenario.json", self.offstage(1, "test").stdout)

    def test_init_replaces_nothing_and_can_write_elsewhere(self) -> None:
        self.write("tests/ui/Events.scenario.json", "mine")
        self.write("res/Cut.csb", b"\x14\0\0\0")
        done = self.offstage(2, "init", "res", "-o", "tests/ui")
        self.assertIn("15 written, 1 kept", done.stdout)
        self.assertIn("res/Cut.csb: the file is truncated", done.stderr)
        self.assertEqual((self.folder / "tests/ui/Events.scenario.json").read_text("utf-8"), "mine")
        self.assertEqual(self.last("tests/ui/Widgets.scenario.json"), self.last("res/Widgets.csb"))


if __name__ == "__main__":
    unittest.main()
