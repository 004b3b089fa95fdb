"""Data as YAML that a person might have typed."""

import json
import re
from typing import Any

from trucha_dsl.loading.document.traps import quoted

_WIDTH = 100
_NEEDS_QUOTES = re.compile(r"""^([\s?:,\[\]{}#&*!|>'"%@`“„”‘’«<]|-(?!\d)|\.\.\.)|[\s:]$|: | #|^(null|~|)$""", re.I)
_NEEDS_QUOTES_IN_FLOW = re.compile(r"[,\[\]{}?:]")


def scalar(value: Any, in_flow: bool = False, quote: str = "") -> str:
    """In quotes if it needs them, or if `quote` asks for them."""
    if not isinstance(value, str):
        return json.dumps(value)
    needs_quotes = _NEEDS_QUOTES.search(value) or (in_flow and _NEEDS_QUOTES_IN_FLOW.search(value))
    if value.isprintable() and not needs_quotes and quote not in ("'", '"'):
        return value
    return quoted(value, single=quote == "'")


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
        return is_flat and (len(inline(value)) < _WIDTH - 30 or all(isinstance(each, int | float) for each in value))
    is_flat = all(not isinstance(each, dict) and fits_a_line(each, depth + 1) for each in value.values())
    return depth > 1 and is_flat and len(inline(value)) < _WIDTH - 10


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
