"""Reads what `offstage --help` and each `offstage help COMMAND` say."""
import re
import subprocess
from dataclasses import dataclass

# "  -o, --output FILE  what it does", which may go on in lines that are indented further.
OPTION = re.compile(r"^  (?:-(\w), )?--([\w-]+)(?:[ =](\S+))?\s+(.+(?:\n {3,}\S.*)*)", re.M)
COMMAND = re.compile(r"^  ([a-z]+)\b.*?  +(.+)", re.M)


@dataclass
class Option:
    letter: str  # Empty if it has no short form.
    name: str
    value: str  # What stands for its value, such as "FILE". Empty for a flag.
    meaning: str

    def spellings(self) -> list[str]:
        return [f"-{self.letter}", f"--{self.name}"] if self.letter else [f"--{self.name}"]

    def choices(self) -> list[str]:
        """The profiles, for an option that takes one."""
        return re.findall(r"standard|cocos2d-x-[\d.]*\d", self.meaning) if self.name == "profile" else []

    def takes_path(self) -> bool:
        return bool(re.match("FILE|DIR|PATH|OUT|SNAPSHOT|TRACE|LOG|SCENARIO", self.value))


@dataclass
class Command:
    name: str
    summary: str
    text: str  # All of its help.
    options: list[Option]


def read_options(text: str) -> list[Option]:
    return [Option(letter, name, value, " ".join(rest.split())) for letter, name, value, rest in OPTION.findall(text)]


def ask(program: str, *arguments: str) -> str:
    return subprocess.check_output([program, *arguments], encoding="utf-8")


def read_commands(program: str) -> list[Command]:
    commands = []
    for name, summary in COMMAND.findall(ask(program, "--help")):
        text = ask(program, "help", name)
        commands.append(Command(name, summary, text, read_options(text)))
    return commands
