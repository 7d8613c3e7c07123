"""What the scenario's JSON Schema must say of an action type of the catalogue."""
from typing import Any

Json = dict[str, Any]
FLOAT_RANGE = 1e38  # A bound beyond it only says that the number is a float.


def ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def numbers(param: Json) -> Json:
    one: Json = {"type": "integer" if param["kind"] == "whole" else "number"}
    one |= {bound: param[bound] for bound in ("minimum", "maximum") if abs(param[bound]) < FLOAT_RANGE}
    if param["most"] == 1:
        return one
    several = {"type": "array", "items": one, "minItems": param["least"], "maxItems": param["most"]}
    return {"anyOf": [one, several]} if param["least"] == 1 else several


def value_of(param: Json) -> Json:
    if param["kind"] in ("numbers", "whole"):
        return numbers(param)
    others: dict[str, Json] = {
        "flag": {"type": "boolean"},
        "points": {"type": "array", "items": ref("point"), "minItems": param["least"] // 2},
        "action": ref("action"),
        "actions": {"type": "array", "items": ref("action"), "minItems": 1},
        "node": ref("node_name"),
        "frames": {"type": "array", "items": {"type": "string"}, "minItems": 1},
        "callback": {"type": "string"},
    }
    return others[param["kind"]]


def action_schema(name: str, action: Json) -> Json:
    properties = {"type": {"description": action["summary"]}, "tag": ref("tag")}
    properties |= {key: value_of(param) for key, param in action["params"].items()}
    required = [key for key, param in action["params"].items() if not param["optional"]]
    schema: Json = {"properties": properties, "additionalProperties": False}
    if name == "CallFunc":
        properties["commands"] = ref("commands")
    if name == "Animate":
        properties["animation"] = {"type": "string", "description": "A named animation, in place of frames and delay."}
        return schema | {"oneOf": [{"required": required}, {"required": ["animation"]}]}
    return schema | ({"required": required} if required else {})
