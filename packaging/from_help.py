"""Prints the man page or a shell's completion, made from the command's own help.

usage: from_help.py man|bash|zsh|fish OFFSTAGE
"""
import re
import shlex
import sys
from collections.abc import Iterator

from command_help import OPTION, Command, Option, ask, read_commands, read_options

MAN_START = r""".TH OFFSTAGE 1 "" "{version}" "User Commands"
.nh
.ad l
.SH NAME
offstage \- play cocos2d-x style animation with no renderer, and test it
.SH SYNOPSIS
.B offstage
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
Offstage plays scenarios, which are JSON files that describe nodes, actions, timers and scenes,
with the same bits on every machine.
It writes what happened as a trace, compares that with a golden one, and verifies replay logs.
.SH OPTIONS"""

MAN_END = r""".SH "EXIT STATUS"
{exit_status}
.SH ENVIRONMENT
.TP
.B CI
If set, tests write no files unless asked to.
.TP
.B NO_COLOR
If set, the output has no colour.
.SH FILES
.TP
.IB NAME .scenario.json
A scenario.
.TP
.IB NAME .trace.jsonl
Its golden trace.
.TP
.IB PREFIX /share/offstage/schemas/
JSON Schemas of both, for editors.
.SH "SEE ALSO"
The manual, in
.IB PREFIX /share/doc/offstage/\fR."""


def roff(text: str) -> str:
    text = re.sub(r"`(.+?)`", r"\\fB\1\\fR", text.replace("\\", r"\e").replace("-", r"\-"))
    text = re.sub(r"[^\x00-\x7f]", lambda letter: rf"\[u{ord(letter[0]):04X}]", text)
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.M)


def man_options(options: list[Option]) -> Iterator[str]:
    for option in options:
        spellings = ", ".join(rf"\fB{roff(spelling)}\fR" for spelling in option.spellings())
        value = rf" \fI{roff(option.value)}\fR" if option.value else ""
        yield f".TP\n{spellings}{value}\n{roff(option.meaning)}"


def man_command(command: Command) -> Iterator[str]:
    usage, *paragraphs = command.text.strip().split("\n\n")
    yield f'.SS "offstage {command.name}"'
    for form in re.findall(r"offstage .*?(?= offstage |$)", " ".join(usage.split())):
        yield f".PP\n\\fB{roff(form)}\\fR"
    for paragraph in paragraphs:
        rest = OPTION.sub("", paragraph).strip("\n")
        if re.search(r"^ ", rest, re.M):
            yield f".PP\n.nf\n{roff(rest)}\n.fi"
        elif rest:
            yield f".PP\n{roff(rest)}"
        yield from man_options(read_options(paragraph))


def man(program: str, commands: list[Command]) -> Iterator[str]:
    overview = ask(program, "--help")
    yield MAN_START.format(version=ask(program, "--version").strip())
    yield from man_options(read_options(overview))
    yield ".SH COMMANDS"
    for command in commands:
        yield from man_command(command)
    yield MAN_END.format(exit_status=roff(overview.partition("Exit status: ")[2].partition("\n\n")[0].strip()))


def bash(_: str, commands: list[Command]) -> Iterator[str]:
    yield "_offstage() {"
    yield "    local typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words="
    yield "    if ((COMP_CWORD == 1)); then"
    yield f"        words='{' '.join(command.name for command in commands)} --help --version'"
    yield "    fi"
    yield '    case "${COMP_WORDS[1]} $before $typed" in'
    for command in commands:
        for option in command.options:
            if option.choices:
                yield f"    '{command.name} --{option.name} '*) words='{' '.join(option.choices)}' ;;"
        names = [f"--{option.name}" for option in command.options] + ["--help"]
        yield f"    '{command.name} '*' -'*) words='{' '.join(names)}' ;;"
        if command.operands:
            yield f"    '{command.name} {command.name} '*) words='{' '.join(command.operands)}' ;;"
    yield "    esac"
    yield '    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")'
    yield "}"
    yield "complete -o default -F _offstage offstage"


def zsh(_: str, commands: list[Command]) -> Iterator[str]:
    yield "#compdef offstage"
    yield "if ((CURRENT == 2)); then"
    yield f"    local -a subcommands=({shlex.join(f'{command.name}:{command.summary}' for command in commands)})"
    yield "    _describe command subcommands"
    yield "    return"
    yield "fi"
    yield "shift words"
    yield "((CURRENT--))"
    yield "case $words[1] in"
    for command in commands:
        operands = f"1:name:({' '.join(command.operands)})" if command.operands else "*:file:_files"
        specs = ["--help[show the help]", operands]
        for option in command.options:
            meaning = re.sub(r"[][:\\]", r"\\\g<0>", option.meaning)
            action = "_files" if option.takes_path() else f"({' '.join(option.choices)})"
            value = f":{option.value.replace(':', ' ')}:{action}" if option.value else ""
            specs += [f"*{spelling}[{meaning}]{value}" for spelling in option.spellings()]
        yield f"{command.name}) _arguments {shlex.join(specs)} ;;"
    yield "esac"


def fish(_: str, commands: list[Command]) -> Iterator[str]:
    complete = ["complete", "-c", "offstage", "-n"]
    for command in commands:
        yield shlex.join([*complete, "__fish_use_subcommand", "-f", "-a", command.name, "-d", command.summary])
        within = [*complete, f"__fish_seen_subcommand_from {command.name}"]
        if command.operands:
            yield shlex.join([*within, "-f", "-a", " ".join(command.operands)])
        for option in command.options:
            words = [*within, "-l", option.name, "-d", option.meaning]
            if option.letter:
                words += ["-s", option.letter]
            if option.value:
                words += ["-r"] if option.takes_path() else ["-x", "-a", " ".join(option.choices)]
            yield shlex.join(words)


if __name__ == "__main__":
    form = {"man": man, "bash": bash, "zsh": zsh, "fish": fish}[sys.argv[1]]
    sys.stdout.buffer.write("".join(f"{line}\n" for line in form(sys.argv[2], read_commands(sys.argv[2]))).encode())
