"""Which options an answer cell means. It may give their text, their letters or their numbers."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from trucha_dsl.model.names import fold

Way = Literal["text", "letter", "number"]
Readings = dict[Way, tuple[int, ...]]  # the places of the right options, by each way that the cell can be read

_LABEL = re.compile(r"\b(la|opcion|respuesta|option|answer|y|and)\b")
_LABELLED = re.compile(r"([A-Ja-j])[.)] (.+)", re.DOTALL)
_DECLARED: dict[Way, re.Pattern[str]] = {
    # The last three are what the templates of Blooket, Kahoot and Quizizz say.
    "number": re.compile(r"\b(numero|number)\b|answer #|choose at least one|between 1-\d"),
    "letter": re.compile(r"\b(letra|letter)\b"),
    "text": re.compile(r"\b(texto|text)\b"),
}


def readings(cell: str, options: Sequence[str]) -> Readings:
    """An empty option keeps its letter and number, and cannot be right."""
    found: Readings = {}
    plain = re.sub(r"^(\d+)[.,]0$", r"\1", unicodedata.normalize("NFKC", cell))  # some programs export 2 as 2.0
    if places := _by_text(cell, options) or _by_text(plain, options):
        found["text"] = places
    marks = re.findall(r"\w+|[^\s,;.:()&/|+]", _LABEL.sub(" ", fold(plain)))
    if all(len(mark) == 1 and "a" <= mark <= "j" for mark in marks):
        found["letter"] = tuple(sorted({ord(mark) - ord("a") for mark in marks}))
    elif all(len(mark) == 1 and "1" <= mark <= "9" for mark in marks):
        found["number"] = tuple(sorted({int(mark) - 1 for mark in marks}))
    elif labelled := _LABELLED.fullmatch(cell):  # `b) Ebro` counts only if both name the same option
        by_letter = (ord(labelled[1].lower()) - ord("a"),)
        if _by_text(labelled[2], options) == by_letter:
            found["letter"] = by_letter
    return {
        way: places
        for way, places in found.items()
        if places and all(place < len(options) and options[place] for place in places)
    }


def _by_text(cell: str, options: Sequence[str]) -> tuple[int, ...]:
    for pieces in ([cell], re.split(r" *[;|\n] *", cell), re.split(" *, *", cell)):
        places = {_place_of(piece, options) for piece in pieces}
        # `1,5` is one number, or the first and fifth options; never the two options 1 and 5.
        if None not in places and not (len(pieces) > 1 and re.fullmatch(r"\d+,\d+", cell)):
            return tuple(sorted(place for place in places if place is not None))
    return ()


def _place_of(text: str, options: Sequence[str]) -> int | None:
    """The closest likeness decides, since `él` and `el` may be two options."""
    if text in options:
        return options.index(text)
    likenesses: tuple[Callable[[str], str], ...] = (str.casefold, lambda each: fold(each).rstrip("."))
    for like in likenesses:
        places = [place for place, option in enumerate(options) if like(option) == like(text)]
        if len(places) == 1:
            return places[0]
    return None


def ways_of_column(header: str, cells: Iterable[Readings]) -> set[Way]:
    """The ways in which the whole column can be read; none, if it mixes them. Its header may say which is meant."""
    ways = set(_DECLARED)
    for each in filter(None, cells):
        ways &= each.keys()
    return {way for way in ways if _DECLARED[way].search(fold(header))} or ways
