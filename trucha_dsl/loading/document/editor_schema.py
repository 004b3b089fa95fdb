"""The schema that is published for editors.

An editor lets YAML guess each value's type and compares keys letter by letter, and loading does neither.
So the board's schema is widened here, to underline nothing that `validate` accepts.
"""

import json
import re
from typing import Any

from trucha_dsl import resources
from trucha_dsl.loading.document.scalars import DECIMAL, INTEGER, TRUTH
from trucha_dsl.loading.document.schema import Schema, types_of
from trucha_dsl.loading.document.traps import PROSE
from trucha_dsl.model.names import fold

_NEVER_A_NUMBER = ("effect", "group", "dice")
_LATIN_LETTERS = [chr(code) for code in range(0x100) if chr(code).isalpha()]


def editor_schema() -> str:
    root = json.loads(resources.SCHEMA.read_text(encoding="utf-8"))
    return json.dumps(_widened(root, "#"), ensure_ascii=False, indent=2) + "\n"


def _widened(schema: Schema, pointer: str) -> Schema:
    wide = dict(schema)
    for keyword, inner in schema.items():
        if keyword in ("properties", "$defs"):
            wide[keyword] = {name: _widened(each, f"{pointer}/{keyword}/{name}") for name, each in inner.items()}
        elif keyword in ("items", "additionalProperties", "if", "then", "else", "not") and isinstance(inner, dict):
            wide[keyword] = _widened(inner, f"{pointer}/{keyword}")
    if "properties" in schema:
        keys = schema["properties"]
        wide["patternProperties"] = {_spellings(key): {"$ref": f"{pointer}/properties/{key}"} for key in keys}
    if "required" in schema:
        wide["allOf"] = [*schema.get("allOf", ()), *map(_required, wide.pop("required"))]
    if "enum" in schema:
        words = [str(word) for word in schema["enum"] if word is not None]
        wide.pop("type", None)
        wide["anyOf"] = [{"enum": wide.pop("enum")}, {"type": "string", "pattern": _spellings(*words)}]
    elif "type" in schema:
        wide |= _other_types(types_of(schema), pointer.removesuffix("/items").rpartition("/")[2])
    return wide


def _other_types(types: list[str], name: str) -> dict[str, Any]:
    if "string" in types and name not in _NEVER_A_NUMBER:
        guessed = ["number", "boolean", *(["null"] if name in PROSE else [])]
        return {"type": list(dict.fromkeys([*types, *guessed]))}
    if "integer" in types:
        return {"type": [*types, "string"], "pattern": f"^{INTEGER.pattern}$"}
    if "number" in types:
        return {"type": [*types, "string"], "pattern": f"^{DECIMAL.pattern}$"}
    if "boolean" in types:
        return {"type": [*types, "string"], "pattern": _spellings(*TRUTH)}
    return {}


def _required(key: str) -> Schema:
    some_key_spells_it = {"not": {"propertyNames": {"not": {"pattern": _spellings(key)}}}}
    return {"anyOf": [{"required": [key]}, some_key_spells_it]}


def _spellings(*words: str) -> str:
    """A pattern for these words in any letter case, with or without accents."""

    def letter(match: re.Match[str]) -> str:
        return f"[{''.join(each for each in _LATIN_LETTERS if fold(each) == match[0])}]"

    return f"^({re.sub('[a-z]', letter, '|'.join(words))})$"
