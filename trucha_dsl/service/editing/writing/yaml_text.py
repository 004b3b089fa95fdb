"""Data as YAML that a person might have typed."""

import json
import re
from typing import Any

from trucha_dsl.service.editing.writing.outline import Part

WIDTH = 100
_NEEDS_QUOTES = re.compile(r"""^([\s?:,\[\]{}#&*!|>'"%@`“”‘’«<]|-(?!\d)|\.\.\.)|[\s:]$|: | #|^(null|~|)$""", re.I)
_NEEDS_QUOTES_IN_FLOW = re.compile(r"[,\[\]{}?:]")


def scalar(value: Any, in_flow: bool = False, quote: str = "") -> str:
    """In quotes if it needs them, or if `quote` asks for them."""
    if not isinstance(value, str):
        return json.dumps(value)
    needs_quotes = _NEEDS_QUOTES.search(value) or (in_flow and _NEEDS_QUOTES_IN_FLOW.search(value))
    if value.isprintable() and not needs_quotes and quote not in ("'", '"'):
        return value
    if value.isprintable() and (quote == "'" or '"' in value or "\\" in value):
        return "'" + value.replace("'", "''") + "'"
    return '"' + "".join(map(_escaped, value)) + '"'


def _escaped(character: str) -> str:
    if character in '"\\\n\t':
        return json.dumps(character)[1:-1]
    if character.isprintable() or character == "\u200d" or ord(character) > 0xFFFF:  # emoji are joined by U+200D
        return character
    return "\ufffd" if "\ud800" <= character <= "\udfff" else f"\\u{ord(character):04x}"


def inline(value: Any, in_flow: bool = False) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{scalar(key, True)}: {inline(each, True)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(each, True) for each in value) + "]"
    return scalar(value, in_flow)


def fits_a_line(value: Any, depth: int) -> bool:
    """Whether it reads well without lines of its own. A board's own keys are at depth 1."""
    if not value or not isinstance(value, dict | list):
        return True
    if isinstance(value, list):
        is_flat = not any(isinstance(each, dict | list) for each in value)
        return is_flat and (len(inline(value)) < WIDTH - 30 or all(isinstance(each, int | float) for each in value))
    is_flat = all(not isinstance(each, dict) and fits_a_line(each, depth + 1) for each in value.values())
    return depth > 1 and is_flat and len(inline(value)) < WIDTH - 10


def block(value: dict[str, Any] | list[Any], depth: int, indent: int) -> list[str]:
    """The lines of a collection at this depth, not yet indented themselves."""
    lines = []
    for key, each in value.items() if isinstance(value, dict) else ((None, each) for each in value):
        lines += entry(key, each, depth + 1, indent, fits_a_line(each, depth + 1))
    return lines


def entry(key: str | None, value: Any, depth: int, indent: int, is_inline: bool) -> list[str]:
    """The lines of a key and its value, or of a list's item."""
    sign = "-" if key is None else f"{scalar(key)}:"
    if is_inline:
        return [f"{sign} {inline(value)}"]
    first, *rest = block(value, depth, indent)
    if key is None:
        return [f"- {first}", *(f"  {line}" for line in rest)]
    return [sign, *(" " * indent + line for line in (first, *rest))]


def data_of(part: Part) -> Any:
    """What it holds, as text, with keys as they are written and aliases written out."""
    part = part.target or part
    if part.kind == "map":
        found: dict[str, Any] = {}
        for key, value in part.entries():
            found.setdefault(key.text, data_of(value))
        return found
    if part.kind == "list":
        return [data_of(each) for each in part.children]
    return None if part.is_null else part.text
