"""A copy of the Studio fixtures, which a test may edit."""
import json
import shutil
from pathlib import Path
from typing import Any

from user import User

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "studio"


def csd(nodes: str = "", tracks: str = "", clips: str = "", duration: int = 30, version: str = "3.10.0.0") -> str:
    return (f'<GameFile><PropertyGroup Version="{version}"/><Content ctype="GameProjectContent"><Content>'
            f'<Animation Duration="{duration}" Speed="1">{tracks}</Animation><AnimationList>{clips}</AnimationList>'
            f'<ObjectData Name="Root" ctype="GameNodeObjectData"><Size X="400" Y="300"/><Children>{nodes}</Children>'
            '</ObjectData></Content></Content></GameFile>')


def node(name: str, tag: int, kind: str = "SingleNode", inside: str = "", attributes: str = "") -> str:
    return f'<NodeData Name="{name}" ActionTag="{tag}" {attributes} ctype="{kind}ObjectData">{inside}</NodeData>'


def resource(path: str, plist: str = "") -> str:
    return f'<FileData Type="{"PlistSubImage" if plist else "Normal"}" Path="{path}" Plist="{plist}"/>'


class Project(User):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(FIXTURES / "own", self.folder / "res")

    def write(self, name: str, content: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def edit(self, name: str, *changes: tuple[str, str], to: str | None = None) -> str:
        content = (self.folder / name).read_text("utf-8")
        for before, after in changes:
            self.assertIn(before, content)
            content = content.replace(before, after, 1)
        return self.write(to or name, content)

    def records(self, *arguments: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.offstage(0, "run", *arguments).stdout.splitlines()[1:-1]]

    def last(self, *arguments: str) -> dict[str, Any]:
        """Every field of every node at the end of a run."""
        nodes: dict[str, Any] = self.records(*arguments, "--full")[-1]["nodes"]
        return nodes

    def events(self, *arguments: str) -> list[tuple[int, str]]:
        return [(record["tick"], event.get("name", event["event"])) for record in self.records(*arguments)
                for event in record.get("events", []) if event["event"] in ("frame_event", "last_frame", "click")]
