"""What is written and shown on one square."""

from collections.abc import Callable

from trucha_dsl.drawing.lettering import LEADING, fit, lettered, width
from trucha_dsl.drawing.markup import Markup, Point, joined, line_through, tag
from trucha_dsl.drawing.style import Look, Styles
from trucha_dsl.drawing.track import Cell
from trucha_dsl.wording.catalogue import Catalogue, capital

_INSET = 10  # kept clear between text and the square's two sides
_LEAST_SCALE = 0.72


class Faces:
    """A label that cannot be read on its square is left to the legend."""

    def __init__(self, styles: Styles, words: Catalogue) -> None:
        self._styles, self._board, self._words = styles, styles.board, words

    def face(self, square: int, cell: Cell, look: Look) -> Markup:
        label = self._label(square)
        if look.picture is None and square == self._board.start:
            return self._start(square, cell, look)
        if look.picture is None and not label:
            return _number(square, cell, 15, 44, look)
        fitted = fit(label, (14, 13, 12, 11), 1, _room(cell, 41, 1)) or fit(label, (12, 11, 10), 2, _room(cell, 42, 2))
        lines, size = fitted if label and fitted else ([], 0)
        top = 42 - len(lines) * size * LEADING + (0 if lines else 3)
        written = lettered(lines, cell.centre + (top + size) * 1j - 1j, size, fill=look.ink)
        if look.picture is None:
            return joined([_number(square, cell, 8, 40, look), written])
        heading = _number(square, cell, -20, 28, look)
        if to := self._leads_to(square):
            both, scale = _signpost(str(square), to, cell.centre - 20j, cell.room(-39, -20) - _INSET / 2, look.ink)
            if scale > _LEAST_SCALE:
                heading = both
            else:  # where it leads matters more than its name
                top, (written, _) = 23, _signpost("", to, cell.centre + 39j, cell.room(26, 39) - _INSET / 2, look.ink)
        picture = self._styles.show(look, cell.centre + (top - 17) / 2 * 1j, min(54, top + 17))
        return joined([picture, heading, written])

    def plaza(self, square: int, cell: Cell, look: Look) -> Markup:
        room = cell.room(-60, 75) - 24
        fitted = fit(self._label(square), range(30, 11, -2), 2, lambda _: room)
        lines, size = fitted or fit(self._words("table.goal"), (28,), 1, lambda _: room) or ([], 0)
        digits = min(64, (room - 92) / width(str(square), 1, True))
        half = (width(str(square), digits, True) + 92) / 2
        lift = -len(lines) * size * LEADING / 2 * 1j
        return joined([
            lettered([str(square)], cell.centre + lift - 46 + digits * 0.36j, digits, fill=look.ink),
            self._styles.show(look, cell.centre + lift + half - 42, 84),
            lettered(lines, cell.centre + lift + (46 + size) * 1j, size, fill=look.ink),
        ])  # fmt: skip

    def _label(self, square: int) -> str:
        group = self._board.group_at.get(square)
        if group and group.title:
            return capital(self._words.bare(group.title))
        return self._words("table.goal") if square == self._board.goal else ""

    def _start(self, square: int, cell: Cell, look: Look) -> Markup:
        label = " · ".join([*([str(square)] if square else []), self._label(square) or self._words("table.start")])
        room = _room(cell, -6, 1)
        lines, size = fit(label, range(26, 9, -2), 1, room) or ([str(square) if square else ""], 26)
        arrow = _arrow(cell.centre + 22j, cell.heading * 30, look.ink)
        return joined([lettered(lines, cell.centre - 6j, size, fill=look.ink), arrow])

    def _leads_to(self, square: int) -> str:
        led = self._styles.leads.get(square)
        if led is None or len(led.squares) > 2:
            return ""
        to = self._words("list.or", items=[each or self._words("table.start") for each in led.squares])
        return to + "?" * (not led.certain and len(led.squares) == 1)


def _signpost(number: str, to: str, middle: Point, room: float, ink: str) -> tuple[Markup, float]:
    """A square's number, an arrow and where it leads; and how much they had to shrink."""
    sizes = (width(number, 28, True), 16, width(to, 17, True))
    scale = min(1, room / sum(sizes))
    left = middle - sum(sizes) * scale / 2
    parts = [
        lettered([number] if number else [], left + sizes[0] * scale / 2, 28 * scale, fill=ink),
        _arrow(left + (sizes[0] + 8 - 6j) * scale, 7 * scale, ink),
        lettered([to], left + (sum(sizes) - sizes[2] / 2) * scale, 17 * scale, fill=ink),
    ]
    return joined(parts), scale


def _room(cell: Cell, baseline: float, lines: int) -> Callable[[float], float]:
    return lambda size: cell.room(baseline - lines * size, baseline) - _INSET


def _number(square: int, cell: Cell, baseline: float, size: float, look: Look) -> Markup:
    size = min(size, 86 / width(str(square), 1, True))
    return lettered([str(square)], cell.centre + baseline * 1j, size, fill=look.ink)


def _arrow(centre: Point, reach: complex, color: str) -> Markup:
    """`reach` goes from its middle to its tip."""
    half = [1, 0.15 + 0.62j, 0.15 + 0.22j, -1 + 0.22j]
    outline = [*half, *(complex(point).conjugate() for point in half[:0:-1])]
    return tag("path", d=line_through((centre + reach * point for point in outline), True), fill=color, stroke="none")
