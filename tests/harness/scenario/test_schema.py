"""Holds the scenario's JSON Schema to the tables that read scenarios. Usage: test_schema.py VOCABULARY REPOSITORY"""
import json
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

from schema_of_catalogue import action_schema

WORDS = json.loads(subprocess.run([sys.argv.pop(1)], capture_output=True, check=True).stdout)
REPOSITORY = Path(sys.argv.pop(1))
SCHEMA = json.loads((REPOSITORY / "schemas" / "scenario.schema.json").read_text("utf-8"))
DEFINITIONS = SCHEMA["definitions"]
VALIDATOR = Draft7Validator(SCHEMA)


def cases_of(definition: str, key: str) -> dict[str, Any]:
    """What a definition asks for each value of its key."""
    return {case["if"]["properties"][key]["const"]: case["then"] for case in DEFINITIONS[definition]["allOf"]}


def with_node(keys: dict[str, object], **rest: object) -> dict[str, object]:
    return {"ticks": 1, "scenes": [{"name": "s", **keys}], **rest}


class Schema(unittest.TestCase):
    def test_it_is_a_schema(self) -> None:
        Draft7Validator.check_schema(SCHEMA)

    def test_keys_and_words(self) -> None:
        self.assertCountEqual(SCHEMA["properties"], WORDS["root"])
        self.assertCountEqual(DEFINITIONS["node"]["properties"], WORDS["node"])
        self.assertEqual(SCHEMA["properties"]["profile"]["enum"], WORDS["profiles"])
        self.assertEqual(DEFINITIONS["transition"]["properties"]["type"]["enum"], WORDS["transitions"])
        self.assertEqual(DEFINITIONS["field"]["enum"], WORDS["fields"])

    def test_actions(self) -> None:
        cases = cases_of("action_object", "type")
        for name, action in WORDS["actions"].items():
            wanted = action_schema(name, action)
            self.assertEqual(cases.get(name), wanted, f"{name} should have\n{json.dumps(wanted)}")
        self.assertCountEqual(cases, WORDS["actions"])
        self.assertCountEqual(DEFINITIONS["action_object"]["properties"]["type"]["enum"], cases)

    def test_commands(self) -> None:
        cases = cases_of("command", "do")
        self.assertCountEqual(cases, WORDS["commands"])
        self.assertCountEqual(DEFINITIONS["command_name"]["enum"], cases)
        for name, keys in WORDS["commands"].items():
            self.assertCountEqual(cases[name]["properties"], ["do", "tick", *keys], name)
            self.assertTrue(cases[name]["properties"]["do"]["description"])

    def test_every_scenario_of_the_repository_is_valid(self) -> None:
        paths = [path for folder in ("examples", "fixtures", "tests")
                 for path in (REPOSITORY / folder).rglob("*.scenario.json")]
        self.assertGreater(len(paths), 300)
        for path in paths:
            error = best_match(VALIDATOR.iter_errors(json.loads(path.read_text("utf-8-sig"))))
            self.assertIsNone(error and f"{path}: {list(error.absolute_path)}: {error.message}")

    def test_mistakes_are_marked(self) -> None:
        self.assertTrue(VALIDATOR.is_valid(with_node({}, **{"$schema": "scenario.schema.json"})))
        for mistake in [
            with_node({}, tick=1),
            with_node({"colour": [0, 0, 0]}),
            with_node({"children": [{"name": "a", "opacity": 256}]}),
            with_node({"run": [{"type": "MovBy"}]}),
            with_node({"run": [{"type": "EaseSineIn", "action": {"type": "MoveBy", "duration": 1, "to": [0, 0]}}]}),
            with_node({"run": [{"type": "CallFunc", "name": "c", "commands": [{"tick": 0, "do": "pop_scene"}]}]}),
            with_node({}, timeline=[{"do": "pop_scene"}]),
            with_node({}, timeline=[{"tick": 0, "do": "add", "parent": "s", "node": "a"}]),
        ]:
            self.assertFalse(VALIDATOR.is_valid(mistake), mistake)


if __name__ == "__main__":
    unittest.main()
