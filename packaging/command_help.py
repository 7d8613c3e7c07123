"""Reads what `offstage --help` and each `offstage help COMMAND` say."""
import re
import subprocess
from dataclasses import dataclass, field

# "  -o, --output FILE  what it does", which may go on in lines that are indented further.
OPTION = re.compile(r"^  (?:-(\w), )?--([\w-]+)(?:[ =](\S+))?\s+(.+(?:\n {3,}\S.*)*)", re.M)
COMMAND = re.compile(r"^  ([a-z]+)\b.*?  +(.+)", re.M)


@dataclass
class Option:
    letter: str  # Empty if it has no short form.
    name: str
    value: str  # What stands for its value, such as "FILE". Empty for a flag.
    meaning: str
    choices: list[str] = field(default_factory=list)

    def spellings(self) -> list[str]:
        return [f"-{self.letter}", f"--{self.name}"] if self.letter else [f"--{self.name}"]

    def takes_path(self) -> bool:
        return bool(re.match("FILE|DIR|PATH|TRACE", self.value))


@dataclass
class Command:
    name: str
    summary: str
    text: str  # All of its help.
    options: list[Option]
    operands: list[str]  # The words that it takes. Empty if it takes files.


def read_options(text: str) -> list[Option]:
    return [Option(letter, name, value, " ".join(rest.split())) for letter, name, value, rest in OPTION.findall(text)]


def ask(program: str, *arguments: str) -> str:
    return subprocess.check_output([program, *arguments], encoding="utf-8")


def listed(program: str, kind: str) -> list[str]:
    return [line.split()[0] for line in ask(program, "list", kind).splitlines()]


def read_commands(program: str) -> list[Command]:
    profiles = listed(program, "profiles")
    operands = {"ease": listed(program, "easings"), "list": ["actions", "easings", "transitions", "profiles"]}
    commands = []
    for name, summary in COMMAND.findall(ask(program, "--help")):
        text = ask(program, "help", name)
        options = read_options(text)
        for option in options:
            option.choices = profiles if option.name == "profile" else []
        commands.append(Command(name, summary, text, options, operands.get(name, [])))
    return commands
