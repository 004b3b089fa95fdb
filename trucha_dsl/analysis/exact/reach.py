"""Which cells of the tensor a game can come to, and from which it can still end.

The terms here count ways, so sums are small whole numbers and nothing is rounded.
"""

from collections.abc import Callable

import numpy as np

from trucha_dsl.analysis.exact.operators import Moves, mover_first, slice_of
from trucha_dsl.analysis.work import Work
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.pieces import Company, Entangled
from trucha_dsl.tracing.pieces.terms import Outcome, Step, Terms


class Occurs:
    """Whether a company is part of any marked cell."""

    def __init__(self, marked: Array) -> None:
        self._marked = marked
        self._known: dict[Company, bool] = {}

    def __call__(self, company: Company) -> bool:
        if company not in self._known:
            self._known[company] = bool(self._marked[slice_of(company)].any())
        return self._known[company]

    def sources(self, terms: Terms[Outcome]) -> Terms[Outcome]:
        """Those terms that start from a marked cell."""
        return {key: weight for key, weight in terms.items() if self(key[0])}


def between(terms: Terms[Company], sources: Occurs, targets: Occurs) -> Terms[Company]:
    return {key: weight for key, weight in sources.sources(terms).items() if targets(key[1])}


class _Spread:
    """Marks the cells that terms lead to from marked cells."""

    def __init__(self, shape: tuple[int, ...], work: Work) -> None:
        self._source, self._out = np.empty(shape, np.float32), np.empty(shape, np.float32)
        self._work = work

    def moves(self, terms: Terms[Company]) -> Moves:
        return Moves(terms, len(self._source), self._source.ndim, np.float32)

    def __call__(self, moves: Moves, marked: Array) -> Array:
        self._work.spend(moves.work * 0.7)
        self._source[...] = marked
        moves.apply(self._source, self._out)
        return self._out > 0


def reachable(ways: Step, start: Company, pieces: int, work: Work, tell: Callable[[int], None]) -> Array:
    reached = np.zeros((pieces,) * len(start), np.bool_)
    reached[start] = True
    spread = _Spread(reached.shape, work)
    passes, again = spread.moves(ways.passes), spread.moves(ways.again)
    known = 0
    while np.count_nonzero(reached) > known:
        known = int(np.count_nonzero(reached))
        tell(known)
        if ways.again:
            reached |= mover_first(spread(again, reached))
        reached |= spread(passes, reached)
    return reached


def able_to_end(ways: Step, reached: Array, work: Work, tell: Callable[[], None]) -> Array:
    """Those of the reached cells from which some way leads to an ending."""
    before, after = Occurs(reached), Occurs(mover_first(reached))
    ways_to_end = np.zeros(reached.shape, np.int32)
    for (company, _), count in before.sources(ways.endings).items():
        ways_to_end[slice_of(company)] += int(count)
    able: Array = (ways_to_end > 0) & reached
    del ways_to_end

    spread, again = _Spread(reached.shape, work), between(ways.again, before, before)
    back_a_turn = spread.moves(_backwards(between(ways.passes, before, after)))
    back_a_throw = spread.moves(_backwards(again))
    known, total = 0, np.count_nonzero(reached)
    while known < np.count_nonzero(able) < total:
        known = int(np.count_nonzero(able))
        tell()
        able |= mover_first(spread(back_a_turn, mover_first(able))) & reached
        if again:
            able |= mover_first(spread(back_a_throw, able)) & reached
    if again and known == np.count_nonzero(able):
        stuck = reached & ~able
        if (mover_first(spread(spread.moves(again), able)) & stuck).any():
            raise Entangled("a game that becomes endless in the middle of a turn")
    return able


def _backwards(terms: Terms[Company]) -> Terms[Company]:
    return {(after, before): weight for (before, after), weight in terms.items()}
