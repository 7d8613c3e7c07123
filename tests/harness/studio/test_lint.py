"""`offstage lint`. Usage: test_lint.py OFFSTAGE"""
import shutil
import unittest
from xml.etree import ElementTree

from project import Project, csd, node, resource


class Lint(Project):
    def problems(self, *arguments: str) -> list[str]:
        return [line.strip() for line in self.offstage(1, "lint", *arguments).stdout.splitlines() if line[0] == " "
                and "note:" not in line]

    def test_sound_files_pass(self) -> None:
        self.assertEqual(self.offstage(0, "lint", "res/Widgets.csb", "res/Still.csd").stdout,
                         "ok   res/Still.csd\nok   res/Widgets.csb\n2 passed, 0 failed\n")

    def test_resources(self) -> None:
        frame = (self.folder / "res/sheet.plist").read_text("utf-8").split("<key>")[2].split("<")[0]
        uses = [resource("ball.png"), resource("gone.png"), resource("gone.png"), resource("Ball.PNG"),
                resource("no.png", "sheet.plist"), resource(frame.upper(), "sheet.plist"), resource("x", "no.plist")]
        nodes = "".join(node(f"n{i}", i + 1, "Sprite", use) for i, use in enumerate(uses))
        nested = node("in", 20, "ProjectNode", resource("inner.csd")) + node("no", 21, "ProjectNode", resource("N.csd"))
        self.assertCountEqual(self.problems(self.write("res/ui/a.csd", csd(nodes + nested))), [
            'n1: the picture "gone.png" is missing',
            'n3: the picture "Ball.PNG" differs in letter case from the file, "ball.png"',
            'n4: the frame "no.png" is missing from "sheet.plist"',
            f'n5: the frame "{frame.upper()}" differs in letter case from the atlas\'s, "{frame}"',
            'n6: the atlas "no.plist" is missing',
            'in: the nested file "inner.csd" differs in letter case from the file, "Inner.csd"',
            'no: the nested file "N.csd" is missing',
        ])

    def test_an_atlas_without_its_picture(self) -> None:
        (self.folder / "res/sheet.png").unlink()
        self.assertIn('sheet.plist: the picture "sheet.png" is missing', self.problems("res/Textures.csb"))

    def test_the_root_can_be_given(self) -> None:
        self.write("ui/a.csd", csd(node("n", 1, "Sprite", resource("ball.png"))))
        self.offstage(1, "lint", "ui")
        self.offstage(0, "lint", "ui", "--root", "res")

    def test_clips_and_events(self) -> None:
        self.assertEqual(self.problems("res/Events.csb")[:2], [
            'the clip "beyond" ends at frame 40, past the timeline\'s last frame, 30',
            'the event "first" at frame 0 is skipped at 30 and 60 fps when the clip "head" loops',
        ])

    def test_a_doubled_event(self) -> None:
        keys = "".join(f'<EventFrame FrameIndex="{frame}" Value="e{frame}"/>' for frame in (3, 4, 6, 11))
        self.write("a.csd", csd(tracks=f'<Timeline Property="FrameEvent">{keys}</Timeline>', duration=40,
                                clips='<AnimationInfo Name="c" StartIndex="0" EndIndex="3"/>'))
        self.edit("a.csd", ('Speed="1"', 'Speed="1"'))
        self.assertEqual(self.problems("a.csd"),
                         ['the event "e3" at frame 3 is doubled at 30 fps when the clip "c" plays'])

    def test_the_last_frame_callback_is_only_a_remark(self) -> None:
        self.assertRegex(self.offstage(0, "lint", "res/Clock.csb").stdout,
                         r'note: the last-frame callback of the clip "\w+" is skipped at .*60 fps')

    def test_action_tags(self) -> None:
        self.assertEqual(self.problems("res/SharedTag.csb"), [
            '"twin_a" and "twin_b" have the same action tag, 8, so only the last is animated',
            '"meant" and "hand" of the nested file Inner.csb have the same action tag, 50, so only the last is animated'
        ])

    def test_a_file_that_nests_itself(self) -> None:
        self.write("a.csd", csd(node("n", 1, "ProjectNode", resource("a.csd"))))
        self.assertEqual(self.problems("a.csd"), ['the file "a.csd" nests itself'])

    def test_a_stale_csb(self) -> None:
        change = ('Duration="', 'Duration="1')
        for source, others in [("res/Clock.csd", []), ("cocosstudio/Clock.csd", []), ("art/Clock.csd", ["art"])]:
            shutil.copy(self.folder / "res/Clock.csd", self.folder / "clean")
            (self.folder / "res/Clock.csd").unlink()
            self.edit("clean", change, to=source)
            problems = self.problems("res/Clock.csb", *others)
            self.assertEqual(problems[0], f"it is out of date: publish {source} again, which has these changes")
            self.assertIn("duration changed", problems[1])
            (self.folder / source).unlink()
            shutil.copy(self.folder / "clean", self.folder / "res/Clock.csd")

    def test_reports(self) -> None:
        self.write("res/Cut.csb", b"\x14\0\0\0")
        done = self.offstage(2, "lint", "-k", "Out", "-k", "Cut", "--tap", "--github", "--junit", "a.xml", "--report",
                             "a.html")
        self.assertIn("not ok 2 - res/Outer.csb\n# absent_file: the nested file", done.stdout)
        self.assertIn("::error file=res/Cut.csb,line=1,title=offstage lint::", done.stdout)
        totals = ElementTree.parse(self.folder / "a.xml").getroot().attrib
        self.assertEqual((totals["tests"], totals["failures"], totals["errors"]), ("3", "2", "1"))
        self.assertIn("offstage lint", (self.folder / "a.html").read_text("utf-8"))

    def test_nothing_to_check_is_an_error(self) -> None:
        self.write("empty/a.txt", "")
        self.assertIn("no Cocos Studio file found", self.offstage(2, "lint", "empty").stderr)
        self.assertIn("not a Cocos Studio file", self.offstage(2, "lint", "empty/a.txt").stderr)


if __name__ == "__main__":
    unittest.main()
