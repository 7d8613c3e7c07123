"""`offstage atlas`, and `offstage run --workers`. The argument is the command."""

import json
import plistlib
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

OFFSTAGE = Path(sys.argv.pop(1)).resolve()
HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[2] / "examples" / "loading"


class AtlasCommand(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(EXAMPLE / "art" / "hero.png", self.folder / "sheet.png")  # 48 by 40

    def offstage(self, *arguments: object, piped: str = "") -> tuple[int, str, str]:
        done = subprocess.run([OFFSTAGE, *map(str, arguments)], cwd=self.folder, capture_output=True, encoding="utf-8",
                              input=piped)
        return done.returncode, done.stdout, done.stderr

    def check(self, frames: dict[str, tuple[str, bool]], **metadata: str) -> tuple[int, list[str]]:
        entries = {name: {"frame": rect, "rotated": rotated} for name, (rect, rotated) in frames.items()}
        atlas = {"frames": entries, "metadata": {"format": "2", **metadata}}
        (self.folder / "sheet.plist").write_bytes(plistlib.dumps(atlas))
        status, output, errors = self.offstage("atlas", "sheet.plist", "--check")
        self.assertEqual(self.offstage("atlas", "sheet.plist"), (0, output, ""))
        self.assertEqual(len(output.splitlines()), len(frames))
        return status, [line.removeprefix("offstage: sheet.plist: ") for line in errors.splitlines()]

    def test_no_output_replaces_a_file_that_the_scenario_reads(self) -> None:
        self.check({})
        moves = {"animations": {}, "properties": {"spritesheets": ["sheet.plist"]}}
        (self.folder / "moves.plist").write_bytes(plistlib.dumps(moves))
        scenario = {"ticks": 1, "scenes": [{"name": "s"}], "animations": [r"x\..\moves.plist"],
                    "timeline": [{"tick": 9, "do": "load_texture", "path": "late.png"}]}
        (self.folder / "a.scenario.json").write_text(json.dumps(scenario))
        (self.folder / "late.png").write_text("")  # Only the scenario says what this is.
        (self.folder / "draft").write_text('{"scenario": "a"}')
        self.assertEqual(self.offstage("replay", "--record", "draft", "-o", "log")[0], 0)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for command in ("run a.scenario.json -o", "run a.scenario.json --save-at 0 --snapshot", "replay log -o",
                        "replay --record draft -o"):
            for name in ("moves.plist", "sheet.plist", "sheet.png", "late.png"):
                status, _, errors = self.offstage(*command.split(), name)
                self.assertEqual(status, 2)
                self.assertRegex(errors, rf"{name}: .+ would overwrite a (plist|PNG|file that the scenario reads)")
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_frames_that_are_read_in_the_wrong_format_are_reported(self) -> None:
        problem = """frame "a" is empty; is the atlas's "format" missing or wrong?"""
        self.assertEqual(self.check({"a": ("{{0,0},{8,8}}", False)}, format="0"), (1, [problem]))

    def test_what_is_piped_finds_its_files_in_the_working_folder(self) -> None:
        self.check({"a": ("{{0,0},{8,8}}", False)}, textureFileName="sheet.png")
        atlas = (self.folder / "sheet.plist").read_text()
        scenario = json.dumps({"ticks": 0, "atlases": ["sheet.plist"], "scenes": [{"name": "s", "frame": "a"}]})
        for path in ("-", "/dev/fd/0"):
            self.assertEqual(self.offstage("atlas", "--check", path, piped=atlas)[::2], (0, ""))
            self.assertEqual(self.offstage("run", path, piped=scenario)[::2], (0, ""))

    def test_each_fixture_gives_its_frames(self) -> None:
        atlases = list((HERE / "atlases").glob("*.plist"))
        self.assertEqual(len(atlases), 5)
        for atlas in atlases:
            frames = atlas.with_suffix(".frames.jsonl").read_text(encoding="utf-8")
            self.assertEqual(self.offstage("atlas", atlas), (0, frames, ""))

    def test_a_name_that_is_not_utf8_is_spelled_out(self) -> None:
        frames = b"<key>frames</key><dict><key>\xb0\xa1\xc3\xa9</key><dict/></dict>"
        (self.folder / "old.plist").write_bytes(b"<plist><dict>" + frames + b"</dict></plist>")
        status, output, _ = self.offstage("atlas", "old.plist")
        self.assertEqual((status, output.split(",")[0]), (0, r'{"name":"\\xB0\\xA1é"'))

    def test_frames_that_touch_the_edges_are_inside(self) -> None:
        self.assertEqual(self.check({"a": ("{{0,0},{48,40}}", False), "b": ("{{0,0},{40,48}}", True)}), (0, []))

    def test_frames_outside_are_reported(self) -> None:
        frames = {"a": ("{{0,0},{48,40}}", True), "b": ("{{-1,0},{2,2}}", False), "c": ("{{1,1},{2,2}}", False)}
        problem = 'frame "{}" lies outside the texture: it reaches from {}, and the picture is 48 by 40'
        expected = [problem.format("a", "0,0 to 40,48"), problem.format("b", "-1,0 to 1,2")]
        self.assertEqual(self.check(frames, size="{99,99}"), (1, expected))

    def test_a_missing_or_damaged_picture_is_reported(self) -> None:
        self.assertEqual(self.check({}, textureFileName="x.png"), (1, ["the picture x.png: there is no such file"]))
        picture = self.folder / "sheet.png"
        picture.write_bytes(picture.read_bytes()[:-20])
        self.assertEqual(self.check({}), (1, ["the picture sheet.png: the PNG is cut short"]))

    def test_a_pvr_is_checked_by_its_own_size(self) -> None:
        (self.folder / "x.pvr").write_bytes(b"PVR\3" + bytes(20) + b"\4\0\0\0\x08\0\0\0" + bytes(20))
        status, problems = self.check({"a": ("{{0,0},{8,8}}", False)}, textureFileName="x.pvr", size="{8,8}")
        self.assertEqual(status, 1)
        self.assertIn("the picture is 8 by 4", problems[0])

    def test_an_encrypted_picture_is_checked_by_the_stated_size(self) -> None:
        (self.folder / "x.pvr").write_bytes(b"CCZp")
        frames = {"a": ("{{0,0},{8,8}}", False)}
        self.assertEqual(self.check(frames, textureFileName="x.pvr", size="{8,8}"), (0, []))
        status, problems = self.check(frames, textureFileName="x.pvr", size="{8,4}")
        self.assertEqual(status, 1)
        self.assertIn("the size that the atlas states is 8 by 4", problems[0])

    def test_names_stay_text(self) -> None:
        name = '"\\\t\x9b'
        _, problems = self.check({name: ("{{0,0},{99,1}}", False)})
        self.assertNotIn("\x9b", problems[0])
        self.assertIn('{"name":"\\"\\\\', self.offstage("atlas", "sheet.plist")[1])

    def test_a_binary_plist_gets_advice(self) -> None:
        (self.folder / "x.plist").write_bytes(plistlib.dumps({"frames": {}}, fmt=plistlib.FMT_BINARY))
        status, output, errors = self.offstage("atlas", "x.plist")
        self.assertEqual((status, output), (2, ""))
        self.assertIn("plutil -convert xml1", errors)

    def test_the_example_gives_its_golden_from_any_folder_with_any_workers(self) -> None:
        golden = (EXAMPLE / "loading.trace.jsonl").read_text(encoding="utf-8")
        for workers in (0, 1, 8):
            ran = self.offstage("run", EXAMPLE / "loading.scenario.json", "--workers", workers)
            self.assertEqual(ran, (0, golden, ""))


if __name__ == "__main__":
    unittest.main()
