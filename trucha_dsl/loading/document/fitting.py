"""A quick look at whether data fits a schema. Importing jsonschema takes longer than loading and playing a board.

It has the last word only on what plainly fits. All else, such as a keyword that is not known here, goes to jsonschema.
"""

import re
from typing import Any

_TYPES: dict[type, tuple[str, ...]] = {
    dict: ("object",), list: ("array",), str: ("string",), bool: ("boolean",), int: ("integer", "number"),
    float: ("number",), type(None): ("null",),
}  # fmt: skip
_ASK_NOTHING = ("$schema", "title", "description", "default", "examples", "kind", "shorthand", "outdates", "if")


def plainly_fits(value: Any, schema: dict[str, Any] | bool) -> bool:
    if isinstance(schema, bool):
        return schema
    return all(keyword in _ASK_NOTHING or _meets(value, keyword, schema) for keyword in schema)


def _meets(value: Any, keyword: str, schema: dict[str, Any]) -> bool:
    wanted, types = schema[keyword], _TYPES.get(type(value))
    if types is None:
        return False
    match keyword:
        case "type":
            return any(name in ([wanted] if isinstance(wanted, str) else wanted) for name in types)
        case "enum":
            return any(type(each) is type(value) and each == value for each in wanted)
        case "else":  # with no `then`, which is not known here
            return plainly_fits(value, schema["if"]) or plainly_fits(value, wanted)
        case "minimum":
            return "number" not in types or bool(value >= wanted)
        case "maximum":
            return "number" not in types or bool(value <= wanted)
        case "minLength":
            return "string" not in types or len(value) >= int(wanted)
        case "pattern":
            return "string" not in types or re.search(wanted, value) is not None
        case "minItems" | "maxItems":
            return "array" not in types or schema.get("minItems", 0) <= len(value) <= schema.get("maxItems", len(value))
        case "items":
            return "array" not in types or all(plainly_fits(item, wanted) for item in value)
        case "minProperties":
            return "object" not in types or len(value) >= int(wanted)
        case "required":
            return "object" not in types or all(key in value for key in wanted)
        case "properties":
            return "object" not in types or all(plainly_fits(value[key], wanted[key]) for key in value if key in wanted)
        case "additionalProperties":
            named = schema.get("properties", ())
            return "object" not in types or all(plainly_fits(value[key], wanted) for key in value if key not in named)
    return False
