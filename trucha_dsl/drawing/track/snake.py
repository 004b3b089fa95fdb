"""The layout `snake`: rows that touch, to and fro from the bottom left."""

import math

from trucha_dsl.drawing.markup import Point
from trucha_dsl.drawing.track.band import BAND, Cell, Layout

_LEAST = complex(112, BAND)  # a square's size
_MOST_STRETCH = 1.45
_WIDEST_GOAL = 5  # in squares: the goal takes up what is left of its row
_IN_TENS = range(80, 160, 10)  # goals of boards whose rows are ten squares, as players expect


def snake(squares: range, aspect: float) -> Layout:
    in_tens = squares[-1] in _IN_TENS
    # Rows of ten count from 1, so square 0 takes a row of its own, under square 1.
    skipped = 9 if in_tens and squares[0] == 0 else 0
    count = len(squares) + skipped
    across = 10 if in_tens else min(range(2, count + 1), key=lambda across: _waste(count, across, aspect))
    rows = math.ceil(count / across)
    size = _stretched(aspect * rows / across)

    def centre(place: int) -> Point:
        row, column = divmod(place, across)
        is_backward = (row + bool(skipped)) % 2
        return complex((across - 1 - column if is_backward else column) * size.real, -row * size.imag)

    cells, walls = {}, []
    for place, square in enumerate(squares, skipped):
        here, following = centre(place), centre(place + 1)
        heading = (following - here) / abs(following - here)
        if square != squares[-1]:
            cells[square] = Cell(_rectangle(here, size), here, heading, ((here + following) / 2, heading))
        else:
            far = centre(min(place + _WIDEST_GOAL, rows * across) - 1)
            cells[square] = Cell(_rectangle((here + far) / 2, size + abs(far - here)), (here + far) / 2, heading)
        if heading.imag and square not in (squares[-1], 0):
            # A wall over the row that ends here, with a gap for the way up.
            back = centre(place - across + 1) - here
            half = back / abs(back) * size.real / 2
            walls.append((here + half - size.imag / 2 * 1j, here + back + half - size.imag / 2 * 1j))
    return Layout(cells, walls=walls)


def _waste(count: int, across: int, aspect: float) -> float:
    """How wide the paper must be for so many columns; more, where the last row is left short."""
    rows = math.ceil(count / across)
    empty = max(0, rows * across - count - 1)
    return max(across * _LEAST.real, rows * _LEAST.imag * aspect) * (1 + empty / across / 2)


def _stretched(aspect: float) -> Point:
    """A square's size, as near to this aspect as still looks like a square."""
    stretch = min(_MOST_STRETCH, max(1 / _MOST_STRETCH, aspect * _LEAST.imag / _LEAST.real))
    return complex(_LEAST.real * max(1, stretch), _LEAST.imag / min(1, stretch))


def _rectangle(centre: Point, size: Point) -> list[Point]:
    half = size / 2
    return [centre - half, centre + half.conjugate(), centre + half, centre - half.conjugate()]
