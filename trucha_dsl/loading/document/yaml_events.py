"""PyYAML's two parsers, made to read alike: libyaml is faster, but a browser has only the one in Python."""

import re
from typing import Any

import yaml

_INDENTATION_AND_REST = re.compile(r"^([ \t]*+(?=[^\s#]))?(.*)", re.MULTILINE)


class PureLoader(yaml.BaseLoader):
    """As libyaml does, between brackets it takes a tab for a space, and a ? in a text for a part of it."""

    _in_text = False

    def scan_plain(self) -> Any:
        self._in_text = True
        token = super().scan_plain()
        self._in_text = False
        return token

    def peek(self, index: int = 0) -> str:
        character: str = self.buffer[self.pointer + index]
        if character in "\t?" and self.flow_level:
            return " " if character == "\t" else "x" if self._in_text else character
        return character


FAST_LOADER: Any = getattr(yaml, "CBaseLoader", None)


def for_either_parser(text: str) -> str:
    """A space for each tab, except in an indentation, whose depth cannot be guessed."""
    text = text.replace("\ufeff", "\u2060")  # the same invisible character, but one that both count as a column
    if "\t" not in text:
        return text
    return _INDENTATION_AND_REST.sub(lambda line: (line[1] or "") + line[2].replace("\t", " "), text)
