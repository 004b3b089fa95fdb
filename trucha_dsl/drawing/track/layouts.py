"""Where each square lies. `aspect` is the width over the height that a layout should fill."""

import cmath
import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import median

from trucha_dsl.drawing.track.band import BAND, Cell, Layout, Track
from trucha_dsl.drawing.track.snake import snake
from trucha_dsl.model.board import Board
from trucha_dsl.model.points import Points

USUAL_ASPECT = 1.42  # of a sheet of paper
_LENGTH = 116  # of a square, along the track, at the least
_GAP = 22  # between neighbouring runs
_PITCH = BAND + _GAP
_RADIUS = 88  # a tighter turn would pinch its squares
_PLAZA = 202  # the least height of a spiral's goal
_STONE = 62  # the radius of a square that stands alone at a point
_STRIDE = 132  # from one such to the next
_LEAST_STONE = 0.4


def lay_out(board: Board, aspect: float = USUAL_ASPECT) -> Layout:
    if isinstance(board.layout, Points):
        return _stones(board.layout)
    shape = {"spiral": _spiral, "snake": snake, "ring": _ring}[board.layout]
    return shape(range(board.start, board.goal + 1), aspect)


def scale_of(points: Points) -> float:
    """From the author's units to ours, in which squares are as large as on any other board."""
    return _STRIDE / median([distance for distance, _ in points.nearest.values() if distance] or [points.step])


def _stones(points: Points) -> Layout:
    """Round squares, which suit a turn of any angle. Where they crowd they are smaller."""
    scale = scale_of(points)
    centres = [centre * scale for centre in points.centres.values()]
    headings = [(after - before) / abs(after - before) if after != before else 1 for before, after in pairwise(centres)]
    cells = {}
    for square, centre, heading in zip(points.centres, centres, [*headings, headings[-1]], strict=True):
        size = min(1, max(_LEAST_STONE, points.nearest[square][0] * scale / _STRIDE))
        outline = [centre + cmath.rect(_STONE * size, step * math.pi / 20) for step in range(40)]
        cells[square] = Cell(outline, centre, heading, (centre + heading * _STONE * size, heading), size)
    return Layout(cells)


def _cut(track: Track, squares: range, begin: float = 0) -> dict[int, Cell]:
    each = (track.length - begin) / len(squares)
    return {
        square: track.cell(begin + index * each, begin + (index + 1) * each) for index, square in enumerate(squares)
    }


def _best_shape(
    count: int, shapes: Iterable[tuple[int, float, float]], track: Callable[[int, float, float], Track], aspect: float
) -> tuple[int, float, float]:
    """Of these shapes (rows, least width, least height), the smallest once grown to the aspect and `count` squares."""
    grown = []
    for rows, width, height in shapes:
        height = max(height, (width + BAND) / aspect - BAND)
        width = (height + BAND) * aspect - BAND
        length = track(rows, width, height).length
        gain = track(rows, width + aspect, height + 1).length - length
        more = max(0, count * _LENGTH - length) / gain
        grown.append((rows, width + more * aspect, height + more))
        if not more:
            break
    return min(grown, key=lambda shape: shape[2])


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


def _spiral(squares: range, aspect: float) -> Layout:
    shapes = (
        (rows, (rows - 2) * _PITCH + 400, (rows - 2) * _PITCH + _PLAZA + BAND + 2 * _GAP) for rows in range(2, 200)
    )
    rows, width, height = _best_shape(len(squares) - 1, shapes, _spiral_track, aspect)
    track = _spiral_track(rows, width, height)
    mouth, heading = track.at(track.length)
    inset = (rows // 2 - 1) * _PITCH
    far_side = inset if rows % 2 else width - inset
    depth = abs(far_side - mouth.real) - BAND / 2 - _GAP
    centre, corner = mouth + heading * depth / 2, (_PLAZA - BAND) / 2
    half = complex(depth, height - (rows - 2) * _PITCH - BAND - 2 * _GAP) / 2
    around = [half.real, half, -half.conjugate(), -half, half.conjugate(), half.real]
    rim = Track([centre + point for point in around], [corner] * 4)
    plaza = Cell(rim.side(0, rim.length, 0), centre, heading)
    return Layout(_cut(track, squares[:-1]) | {squares[-1]: plaza}, track, has_plaza=True)


def _ring_track(rows: int, width: float, height: float, lead: float = 0) -> Track:
    """Along the bottom, upward in bends on the right, and down the left side to meet square 1."""
    corners = [complex(-_LENGTH / 2 - lead, height)]
    for row in range(rows - 1):
        x = _PITCH + 10 if row % 2 else width
        corners += [complex(x, height * (1 - each / (rows - 1))) for each in (row, row + 1)]
    corners += [0j, complex(0, height - BAND / 2)]
    return Track(corners, [_RADIUS] * (len(corners) - 2))


def _ring(squares: range, aspect: float) -> Layout:
    plain = [(2, 2 * _RADIUS + 10, 2 * _RADIUS + 10)]
    bent = [(rows, 4 * _RADIUS, (rows - 1) * 2 * _RADIUS + 1) for rows in range(4, 200, 2)]
    shapes = plain if squares[-1] <= 32 else bent
    lead = _LENGTH if squares[0] == 0 else 0  # square 0 is no part of the loop, and takes that much of the width
    _, _, height = _best_shape(squares[-1], shapes, _ring_track, aspect)
    aspect = max(aspect / 2, aspect - lead / (height + BAND))
    rows, width, height = _best_shape(squares[-1], shapes, _ring_track, aspect)
    track = _ring_track(rows, width, height, lead)
    start = {0: track.cell(0, lead)} if lead else {}
    return Layout(start | _cut(track, range(1, squares.stop), lead), track)
