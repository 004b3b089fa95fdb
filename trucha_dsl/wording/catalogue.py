"""Looking up a language's entries and filling their blanks."""

import errno
import locale
import os
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from trucha_dsl.diagnostics import Percent, Span, Text

_FOLDER = Path(__file__).parent / "catalogues"
_BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}|([{}])\3")
# Controls, line separators, direction overrides and lone surrogates: what could make text act, not show.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Form:
    """Picks one of a blank's forms by its place, such as a verb's person."""

    index: int


def inert(text: str) -> str:
    """Text from a board or a player, on one line, with nothing that a terminal would obey."""
    return _UNSAFE.sub(lambda match: " " if match[0] in "\n\t\r" else "\ufffd", text)


def width(text: str) -> int:
    """In terminal columns."""
    if text.isascii():
        return len(text)
    kinds = ((unicodedata.category(each), unicodedata.east_asian_width(each)) for each in text)
    return sum(0 if category in ("Mn", "Me", "Cf") else 2 if size in "WF" else 1 for category, size in kinds)


def clipped(text: str, columns: int) -> str:
    """As much of the start of `text` as fits."""
    used = 0
    for index, character in enumerate(text):
        if (used := used + width(character)) > columns:
            return text[:index]
    return text


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("players/*.toml"))


def user_language() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(name):
            return setting
    # Windows has no such variables, and names a locale as "Spanish_Spain".
    return locale.normalize((locale.getlocale()[0] or "en").partition("_")[0])


@cache
def catalogue(language: str = "en") -> "Catalogue":
    """For `es`, `es-MX` or `es_ES.UTF-8`; English where there is no such catalogue."""
    code = re.split("[-_.]", language)[0].lower()
    return _read(code if code in languages() else "en")


@cache
def _read(code: str) -> "Catalogue":
    paths = [_FOLDER / "players" / f"{code}.toml", *sorted(_FOLDER.glob(f"authors/{code}/*.toml"))]
    return Catalogue(code, [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths])


class Catalogue:
    """`{name}` is a blank; `{n:a turn|# turns}` picks a form by a number, which `#` stands for."""

    def __init__(self, language: str, parts: list[dict[str, Any]]) -> None:
        self.language = language
        self.grammar = parts[0].pop("grammar")
        self.entries = dict(entry for part in parts for entry in _flatten(part, ""))

    def __call__(self, key: str, /, **values: object) -> str:
        if key in ("list.and", "list.or") and "items" in values:
            *first, last = [self.show(item) for item in values["items"]] or [""]  # type: ignore[attr-defined]
            return self(key, first=", ".join(first), last=last) if first else last
        return self.fill(self.entries[key], values)

    def fill(self, template: str, values: dict[str, object]) -> str:
        result, end = "", 0
        for blank in _BLANK.finditer(template):
            result += template[end : blank.start()]
            end = blank.end()
            if blank[3]:
                result += blank[3]
            elif blank[2] is None:
                result = self._join(result, self.show(values[blank[1]]))
            else:
                value, forms = values[blank[1]], blank[2].split("|")
                form = forms[value.index if isinstance(value, Form) else 0 if value == 1 else -1]
                result += form if isinstance(value, Form) else form.replace("#", self.show(value))
        return result + template[end:]

    def _join(self, before: str, after: str) -> str:
        for left, right, joined in self.grammar["contractions"]:
            if before.endswith(left) and after.startswith(right):
                return str(before.removesuffix(left) + joined + after.removeprefix(right))
        return before + after

    def show(self, value: object) -> str:
        if isinstance(value, Text):
            return self(value.key, **value.values)
        if isinstance(value, Span):
            return inert(" ".join(value.text.split()))
        if isinstance(value, Percent):
            return self.percent(value)
        if isinstance(value, OSError):
            key = f"reason.{errno.errorcode.get(value.errno or 0)}"
            return self(key) if key in self.entries else inert(value.strerror or str(value))
        if isinstance(value, int) and abs(value) >= 100_000:
            return self.number(value)
        return inert(str(value))

    def number(self, value: float, decimals: int = 0) -> str:
        marks = {ord(","): self.grammar["thousands"], ord("."): self.grammar["decimal"]}
        return f"{value:,.{decimals}f}".translate(marks)

    def percent(self, chance: float, decimals: int = 1) -> str:
        least = 10.0**-decimals
        if 0 < 100 * chance < least / 2:
            return self("percent", number=f"<{self.number(least, decimals)}")
        return self("percent", number=self.number(100 * chance, decimals))

    def all_of(self, items: list[str]) -> str:
        return self("list.and", items=items)

    def bare(self, title: str) -> str:
        """A label without its article."""
        article = next((each for each in self.grammar["articles"] if title.lower().startswith(each)), "")
        return title[len(article) :] or title


def _flatten(data: dict[str, Any], prefix: str) -> list[tuple[str, str]]:
    """A pair of strings is a message and its help, which goes under the same key with `:help`."""
    entries = []
    for key, value in data.items():
        if isinstance(value, dict):
            entries += _flatten(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            entries += [(prefix + key, value[0]), (f"{prefix}{key}:help", value[1])]
        else:
            entries.append((prefix + key, value))
    return entries
