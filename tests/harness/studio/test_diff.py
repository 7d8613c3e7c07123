"""What `offstage diff` says of two Studio files. Usage: test_diff.py OFFSTAGE"""
import unittest

from project import Project, csd, node, resource


def positions(*keys: tuple[int, int], tag: int = 1, easing: int = 0) -> str:
    frames = "".join(f'<PointFrame FrameIndex="{frame}" X="{x}"><EasingData Type="{easing}"/></PointFrame>'
                     for frame, x in keys)
    return f'<Timeline ActionTag="{tag}" Property="Position">{frames}</Timeline>'


def clip(name: str, start: int, end: int) -> str:
    return f'<AnimationInfo Name="{name}" StartIndex="{start}" EndIndex="{end}"/>'


def inside(*nodes: str) -> str:
    return f"<Children>{''.join(nodes)}</Children>"


class Diff(Project):
    def changes(self, before: str, after: str, *options: str, status: int = 1) -> list[str]:
        files = self.write("old.csd", before), self.write("new.csd", after)
        return self.offstage(status, "diff", *files, *options).stdout.splitlines()

    def test_the_tree(self) -> None:
        before = node("bar", 1, inside=inside(node("coin", 2), node("gem", 3))) + node("old", 4, inside=inside(
            node("part", 5))) + node("x", 6) + node("y", 7)
        after = node("top", 1, inside=inside(node("coin", 2))) + node("gem", 3) + node("y", 7) + node("x", 6) + node(
            "new", 8, "Sprite")
        self.assertEqual(self.changes(csd(before), csd(after)), [
            "old: removed (SingleNode, with 1 node inside)",
            "new: added (Sprite)",
            "x: the order has changed, and it now comes after y",
            'top: name changed from "bar" to "top"',
            "gem: moved here from bar",
        ])

    def test_fields(self) -> None:
        before = node("go", 1, "Button", '<Position X="1" Y="2"/>', 'ButtonText="Go" LeftMargin="1"')
        after = node("go", 1, "Button", '<Position X="1.5" Y="2"/><NormalFileData Type="Normal" Path="up.png"/>',
                     'ButtonText="Play" LeftMargin="1.5" Alpha="9"')
        self.assertEqual(self.changes(csd(before), csd(after)), [
            "go: opacity changed from 255 to 9",
            "go: position changed from (1, 2) to (1.5, 2)",
            'go: normal picture changed from none to "up.png"',
            'go: title changed from "Go" to "Play"',
        ])

    def test_keys_and_clips(self) -> None:
        before = csd(node("a", 1), positions((0, 0), (10, 5), (20, 9), (30, 1)), clip("in", 0, 10) + clip("x", 0, 1))
        after = csd(node("a", 1), positions((0, 0), (12, 5), (20, 8), (35, 4)), clip("in", 0, 12), duration=35)
        self.assertEqual(self.changes(before, after), [
            "timeline: duration changed from 30 to 35 frames",
            'clip "in": changed from frames 0-10 to 0-12',
            'clip "x": removed (frames 0-1)',
            "a: position key (5, 0) moved from frame 10 to 12",
            "a: position at frame 20 changed from (9, 0) to (8, 0)",
            "a: position key removed at frame 30: (1, 0)",
            "a: position key added at frame 35: (4, 0)",
        ])
        self.assertEqual(self.changes(before, after, "--clip", "in"), [
            'clip "in": changed from frames 0-10 to 0-12', "a: position key (5, 0) moved from frame 10 to 12"])

    def test_easings_and_whole_tracks(self) -> None:
        nodes = node("a", 1) + node("b", 2)
        after = positions((0, 0), easing=26) + positions((0, 0), (5, 5), tag=2)
        self.assertEqual(self.changes(csd(nodes, positions((0, 0))), csd(nodes, after)), [
            "a: position easing after frame 0 changed from linear to back out",
            "b: position track added, with 2 keys from frame 0 to 5",
        ])

    def test_a_node_with_a_new_tag_keeps_its_track(self) -> None:
        before, after = (csd(node("a", tag), positions((0, 0), tag=tag)) for tag in (1, 2))
        self.assertEqual(self.changes(before, after), ["a: action tag changed from 1 to 2"])

    def test_with_a_size_the_files_are_played(self) -> None:
        before, after = (csd(node("a", 1, "Sprite", resource(""), edge)) for edge in ("", 'HorizontalEdge="RightEdge"'))
        self.assertIn("a.x", self.changes(before, after, "--size", "800x600")[0])
        self.assertEqual(self.changes(before, before, "--size", "800x600", status=0), [])

    def test_one_file_under_two_profiles(self) -> None:
        self.assertIn("clock.x", self.offstage(1, "diff", "res/Clock.csb", "--profile", "cocos2d-x-3.17").stdout)

    def test_mistakes(self) -> None:
        for arguments, cause in [(["res/Clock.csb", "a.trace.jsonl"], "compared with another"),
                                 (["res/Clock.csb", "absent.csb"], "absent.csb"),
                                 (["res/Clock.csb", "res/Clock.csd", "--clip", "no"], 'unknown clip "no"')]:
            self.assertIn(cause, self.offstage(2, "diff", *arguments).stderr)


if __name__ == "__main__":
    unittest.main()
