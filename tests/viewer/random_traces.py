"""Pairs of small traces that nearly agree, with all that a header can choose, and tolerances to compare them by."""

import copy
import random
from typing import Any

Line = dict[str, Any]

NODES = ["b", "10", "2", "__proto__"]
VALUES: dict[str, list[Any]] = {
    "x": [0, 1, 1.05, 1.1, 1.1000000001, 100, 101, "NaN", "Infinity"],
    "opacity": [255, 254, 0],
    "displayed_color": [[255, 255, 255], [255, 254, 255]],
    "visible": [True, False],
    "frame": [None, "a", "NaN"],
    "world": [[1, 0, 0, 1, 0, 0], [1, 0, 0, 1, 0.05, 0], [1, 0, 0, 1, "NaN", 0]],
    "hp": [0, 5, 5.05],
    "own": [None, 16777216, 16777217, 0.5, 0.55, "text", True, [1, 2], [1, 2.05], [1]],
    "speed": [0, 0.05, 1],
}
EVENTS = [{"event": "call", "name": "a"}, {"event": "enter", "node": "b"}, {"event": "boom", "opacity": 1},
          {"event": "boom", "opacity": 1.05}, {"event": "boom", "opacity": 1, "by": None}]
TOLERANCES = ["--within=0.1", "--within=x=1", "--within=X=0", "--within=opacity=1", "--within=color=1",
              "--relative=0.01", "--relative=hp=0.02", "--within=world=0"]


def disturb(dice: random.Random, line: Line) -> None:
    roll = dice.random()
    if roll < 0.7:
        field = dice.choice(list(VALUES))
        node = dice.choice(NODES)
        line["nodes"][node] = {**(line["nodes"].get(node) or {}), field: dice.choice(VALUES[field])}
    elif roll < 0.78:
        line["nodes"][dice.choice(NODES)] = None
    elif roll < 0.82:
        line["scene"] = dice.choice(["one", "two", None])
    elif roll < 0.92:
        line["events"] = dice.sample(EVENTS, dice.randint(0, 2))
    else:
        line["hash"] = dice.choice("ab") * 16


def random_header(dice: random.Random) -> Line:
    choices = {"every": dice.randint(2, 4), "nodes": dice.sample(NODES, 3), "own_fields": ["speed"],
               "fields": dice.sample(list(VALUES), 6),
               "events": False, "start": dice.randint(1, 5)}
    chosen = {key: value for key, value in choices.items() if dice.random() < 0.15}
    return {"host": dice.choice(["dice", "dice", "coins"]), "fps": 60 if dice.random() < 0.97 else 30, **chosen}


def recorded(header: Line, lines: list[Line], last: int) -> list[Line]:
    """A whole trace, in which values wait for the next tick that the header records."""
    start = header.get("start", 0)
    trace = [header]
    waiting: Line = {}
    for line in lines[:last + 1]:
        for name, record in line["nodes"].items():
            if name in header.get("nodes", NODES):
                kept = {key: value for key, value in (record or {}).items() if key in header.get("fields", VALUES)}
                waiting[name] = None if record is None else {**(waiting.get(name) or {}), **kept}
        if line["tick"] >= start:
            is_recorded = line["tick"] in (start, last) or line["tick"] % header.get("every", 1) == 0
            trace.append({**line, "nodes": waiting if is_recorded else {}})
            waiting = {} if is_recorded else waiting
    return [*trace, {"end": last}]


def random_case(seed: int) -> tuple[list[Line], list[Line], list[str]]:
    dice = random.Random(seed)
    lines: list[Line] = [{"tick": tick, "nodes": {} if tick else {name: {} for name in NODES}} for tick in range(14)]
    for _ in range(25):
        disturb(dice, dice.choice(lines))
    other = copy.deepcopy(lines)
    for _ in range(dice.randint(0, 5)):
        disturb(dice, dice.choice(other))
    run, golden = (recorded(random_header(dice), side, dice.choice([13, 13, 13, 11])) for side in (lines, other))
    return run, golden, dice.sample(TOLERANCES, dice.randint(0, 3))
