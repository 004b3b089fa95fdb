"""`pace` and `balance`."""

import re
from typing import get_args

from trucha_dsl.diagnostics import Findings, Text
from trucha_dsl.loading.document.nodes import Map, Scalar, items_of
from trucha_dsl.loading.document.traps import write
from trucha_dsl.loading.inheriting.layers import names_in
from trucha_dsl.model import limits
from trucha_dsl.model.balance import Balance, Figure, Limit, Pace, read_counts

_NUMBER = r"([0-9]{1,9}(?:[.,][0-9]{1,12})?)"
_PERCENT = re.compile(rf"{_NUMBER}\s*(%?)")
_RANGE = re.compile(rf"{_NUMBER}(?:\s*[-–]\s*{_NUMBER})?")


def pace_of(tree: Map) -> Pace:
    return Pace(*(tree.mapping("pace").value(key, default) for key, default in Pace()._asdict().items()))


def balance_of(tree: Map, findings: Findings) -> tuple[Balance, ...]:
    return tuple(_item(each, findings) for each in items_of(tree.node("balance")) if isinstance(each, Map))


def _item(item: Map, findings: Findings) -> Balance:
    players: list[int] = []
    for node in (each for each in items_of(item.node("players")) if isinstance(each, Scalar)):
        if (counts := read_counts(node.text)) is None:
            findings.error(node.span, "wrong-type.players", text=node.text, limit=limits.PLAYERS)
        players += counts or ()
    found = (_limit(figure, item, findings) for figure in get_args(Figure) if figure in item.entries)
    options = item.node("with")
    return Balance(
        tuple(dict.fromkeys(players or [2])),
        tuple(name.text for name in names_in(options)),
        tuple(filter(None, found)),
        (options or item).span,
    )


def _limit(figure: Figure, item: Map, findings: Findings) -> Limit | None:
    key, node = item.entries[figure]
    if not isinstance(node, Scalar):
        return None
    text, lead = node.text.strip(), f"{key.spelling}: "
    if figure in ("blocked", "edge"):
        match = _PERCENT.fullmatch(text)
        percent = _number(match[1]) if match else None
        if match and percent is not None and percent <= 100 and (match[2] or percent == 0):
            return Limit(figure, 0, percent / 100, node.span)
        # A bare 0.05 may mean 5% or 0.05%, so only a larger number gets a cure.
        is_plain = percent is not None and 1 < percent <= 100
        help = write(f"{text}%", node.span, lead) if is_plain else Text("help.example", text=f"{lead}5%")
        findings.error(node.span, "wrong-type.percent", help, key=key.spelling)
        return None
    match = _RANGE.fullmatch(text)
    if match and (low := _number(match[1])) <= (high := _number(match[2] or match[1])):
        return Limit(figure, low, high, node.span)
    help = write(f"{match[2]}-{match[1]}", node.span, lead) if match else Text("help.example", text=f"{lead}10-30")
    findings.error(node.span, "wrong-type.range", help, key=key.spelling)
    return None


def _number(text: str) -> float:
    return float(text.replace(",", "."))
