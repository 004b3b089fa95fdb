"""Where each square lies: `spiral`, `snake` and `ring`."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from trucha_dsl.drawing.markup import Point
from trucha_dsl.drawing.track import BAND, Cell, Track
from trucha_dsl.model.board import Board

_LENGTH = 120  # of a square, along the track
_GAP = 26  # between neighbouring runs
_PITCH = BAND + _GAP
_RADIUS = 88  # a tighter turn would pinch its squares
_ASPECT = 1.42  # of a sheet of paper
_PLAZA = 202  # the height of a spiral's goal


class Layout(NamedTuple):
    track: Track
    cells: dict[int, Cell]
    has_plaza: bool = False  # the goal is a large space of its own

    def bounds(self) -> tuple[Point, Point]:
        points = [point for cell in self.cells.values() for point in cell.outline]
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def lay_out(board: Board) -> Layout:
    return {"spiral": _spiral, "snake": _snake, "ring": _ring}[board.layout](range(board.start, board.goal + 1))


def _cut(track: Track, squares: range, begin: float = 0) -> dict[int, Cell]:
    each = (track.length - begin) / len(squares)
    return {
        square: track.cell(begin + index * each, begin + (index + 1) * each) for index, square in enumerate(squares)
    }


def _best_shape(
    count: int, shapes: Iterable[tuple[int, float, float]], track: Callable[[int, float, float], Track]
) -> tuple[int, float, float]:
    """Of these shapes (rows, least width, height), the largest on paper once widened to hold `count` squares."""
    widened = []
    for rows, least, height in shapes:
        # Each row gains what the width does.
        width = least + max(0, count * _LENGTH - track(rows, least, height).length) / rows
        widened.append((rows, width, height))
        if width == least:
            break
    return min(widened, key=lambda shape: max((shape[1] + BAND) / _ASPECT, shape[2] + BAND))


def _spiral_track(rows: int, width: float, height: float) -> Track:
    """Anticlockwise from the bottom left, to the mouth of the space in the middle."""
    corners, radii = [complex(-BAND / 2, height)], []
    outermost = _RADIUS + _PITCH * min(1.0, (rows - 2) / 4)
    for row in range(rows):
        inset = row // 2 * _PITCH
        if row % 2 == 0:
            corners += [complex(width - inset, height - inset), complex(width - inset, inset)]
        else:
            corners += [complex(inset, inset), complex(inset, height - inset - _PITCH)]
        radii += [max(_RADIUS, outermost - inset), max(_RADIUS, outermost - inset - _PITCH * (row % 2))]
    # The last side goes only half way, and turns inward.
    corners[-1] = complex(corners[-1].real, (corners[-2].imag + corners[-4].imag) / 2)
    corners.append(corners[-1] + (_RADIUS + 12) * (-1 if rows % 2 else 1))
    radii[-2:] = [_RADIUS, _RADIUS]
    return Track(corners, radii)


def _spiral(squares: range) -> Layout:
    shapes = (
        (rows, (rows - 2) * _PITCH + 400, (rows - 2) * _PITCH + _PLAZA + BAND + 2 * _GAP) for rows in range(2, 200)
    )
    rows, width, height = _best_shape(len(squares) - 1, shapes, _spiral_track)
    track = _spiral_track(rows, width, height)
    mouth, heading = track.at(track.length)
    inset = (rows // 2 - 1) * _PITCH
    far_side = inset if rows % 2 else width - inset
    depth = abs(far_side - mouth.real) - BAND / 2 - _GAP
    centre, corner = mouth + heading * depth / 2, (_PLAZA - BAND) / 2
    half = complex(depth, _PLAZA) / 2
    around = [half.real, half, -half.conjugate(), -half, half.conjugate(), half.real]
    rim = Track([centre + point for point in around], [corner] * 4)
    plaza = Cell(rim.side(0, rim.length, 0), centre, heading)
    return Layout(track, _cut(track, squares[:-1]) | {squares[-1]: plaza}, has_plaza=True)


def _snake(squares: range) -> Layout:
    """Rows to and fro from the bottom left, in true columns. Square 0 stands out to the left."""
    count = squares[-1]
    root = math.sqrt(count)
    even = (each for each in range(math.ceil(root), int(1.5 * root) + 1) if count % each == 0)
    across = next(even, math.ceil(1.2 * root))

    def spot(square: int) -> Point:
        row, column = divmod(square - 1, across) if square else (0, -1)
        return complex((across - 1 - column if row % 2 else column) * _LENGTH, -row * _PITCH)

    spots = [spot(square) for square in squares]
    headings = [(after - before) / abs(after - before) for before, after in pairwise(spots)]
    ways = list(zip([headings[0], *headings], [*headings, headings[-1]], strict=True))
    halves = [[(_PITCH if heading.imag else _LENGTH) / 2 for heading in way] for way in ways]
    turns = [each for each, (inward, outward) in zip(spots, ways, strict=True) if inward != outward]
    ends = spots[0] - headings[0] * halves[0][0], spots[-1] + headings[-1] * halves[-1][1]
    track = Track([ends[0], *turns, ends[1]], [BAND / 2] * len(turns))
    cells, along = {}, 0.0
    for square, centre, (inward, outward), half in zip(squares, spots, ways, halves, strict=True):
        length = sum(half) - (BAND - BAND * math.pi / 4) * (inward != outward)
        cell = track.cell(along, along + length)
        if inward != outward:
            cell = cell._replace(centre=centre, outline=[centre + inward * a + outward * b for a, b in _elbow(*half)])
        cells[square], along = cell, along + length
    return Layout(track, cells)


def _elbow(behind: float, ahead: float) -> list[tuple[float, float]]:
    """A corner square's outline, along the way in and the way out. A full curve would leave little room."""
    edge, radius = BAND / 2, 24
    angles = (math.pi / 2 * step / 6 for step in range(7))
    corner = [(edge - radius * (1 - math.sin(each)), radius * (1 - math.cos(each)) - edge) for each in angles]
    return [(-behind, -edge), *corner, (edge, ahead), (-edge, ahead), (-edge, edge), (-behind, edge)]


def _ring_track(rows: int, width: float, height: float, lead: float = 0) -> Track:
    """Along the bottom, upward in bends on the right, and down the left side to meet square 1."""
    corners = [complex(-_LENGTH / 2 - lead, height)]
    for row in range(rows - 1):
        x = _PITCH + 10 if row % 2 else width
        corners += [complex(x, height * (1 - each / (rows - 1))) for each in (row, row + 1)]
    corners += [0j, complex(0, height - BAND / 2)]
    return Track(corners, [_RADIUS] * (len(corners) - 2))


def _ring(squares: range) -> Layout:
    least = [(2, 2 * _RADIUS + 10, height) for height in range(2 * _RADIUS + 10, 900, 40)]
    bent = [(rows, 4 * _RADIUS, (rows - 1) * 2 * _RADIUS + 1) for rows in range(4, 200, 2)]
    rows, width, height = _best_shape(squares[-1], least if squares[-1] <= 32 else bent, _ring_track)
    lead = _LENGTH * (squares[0] == 0)  # the start is no part of the loop
    track = _ring_track(rows, width, height, lead)
    return Layout(track, ({0: track.cell(0, lead)} if lead else {}) | _cut(track, range(1, squares.stop), lead))
