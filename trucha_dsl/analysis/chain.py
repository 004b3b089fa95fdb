"""A game as a Markov chain: sparse matrices that move probability on by one turn."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.graph import Paths, Search

_NEGLIGIBLE = 1e-15


class Chain:
    """Vectors hold the endings first, then the states.

    States number seats from the mover, so `mass[lag]` is for games whose mover is `lag` seats further on
    than the turn count says. Only retired players make a lag.
    """

    def __init__(self, search: Search, paths: Iterable[Paths], most_work: float) -> None:
        self.players, self.endings = search.tree.players, search.endings
        self._work_left = most_work
        rows: dict[int, _Rows] = {}
        for batch in paths:
            passes = search.tree.table.columns[nodes.PASSES].take(batch.node)
            for seats in np.bincount(passes).nonzero()[0].tolist():
                rows.setdefault(seats, _Rows()).add(batch, (passes == seats).nonzero()[0], self.endings)
        self.size = search.index.count + self.endings
        matrices = {seats: each.matrix(self.size) for seats, each in rows.items()}

        self.can_end = can_end(list(matrices.values()), np.arange(self.size) < self.endings)
        # What enters a state with no way to an ending is dropped: it is the endless chance.
        if not self.can_end.all():
            for matrix in matrices.values():
                matrix.data *= self.can_end[matrix.indices]
        again = matrices.pop(0, None)
        self._again = None
        if again is not None:
            # Few states can follow a `roll again`, so the rest of a turn is worked out among those alone.
            targets = np.unique(again.indices)
            into = again[:, targets]
            self._again = targets, into.T, into[targets].T
        self._onward = {seats: matrix.T for seats, matrix in matrices.items()}
        self.lags = 1 if self._onward.keys() <= {1} else self.players

    def start(self) -> Array:
        mass = np.zeros((self.lags, self.size))
        mass[0, self.endings] = self.can_end[self.endings]
        return mass

    def turn(self, mass: Array, turns_before: int, occupancy: Array) -> tuple[Array, Array, float]:
        """The mass after one more turn, the chance of each ending in it, and the mass left uncounted."""
        after: list[Any] = [None] * self.lags
        ended, lost = np.zeros(self.endings), 0.0
        for lag, present in enumerate(mass):
            if self._again:
                targets, into, among = self._again
                latest = self._times(into, present)
                again = latest.copy()
                while True:
                    latest = self._times(among, latest)
                    left = float(np.abs(latest).sum())
                    if left <= _NEGLIGIBLE:
                        break
                    again += latest
                present, lost = present.copy(), lost + left
                present[targets] += again
            occupancy += present
            for seats, matrix in self._onward.items():
                moved = self._times(matrix, present)
                ended[: self.players] += np.roll(moved[: self.players], turns_before + lag)
                ended[self.players :] += moved[self.players : self.endings]
                moved[: self.endings] = 0
                slot = (lag + seats - 1) % self.lags
                after[slot] = moved if after[slot] is None else after[slot] + moved
        after = [np.zeros(self.size) if each is None else each for each in after]
        return after[0][None] if self.lags == 1 else np.array(after), ended, lost

    def _times(self, matrix: Any, vector: Array) -> Array:
        self._work_left -= matrix.nnz + len(vector) + 10_000
        if self._work_left < 0:
            raise OverBudget
        product: Array = matrix @ vector
        return product


def can_end(matrices: list[Any], goals: Array) -> Array:
    """Which rows have a path of nonzero entries to one of `goals`."""
    reached = goals.copy()
    while not reached.all():
        known = reached.sum()
        for matrix in matrices:
            reached |= matrix @ reached.astype(np.float64) > 0
        if reached.sum() == known:
            break
    return reached


class _Rows:
    """A sparse matrix built a block of rows at a time, in arrays that grow in place."""

    def __init__(self) -> None:
        self._counts: list[tuple[int, Array]] = []
        self._data, self._indices, self._used = np.zeros(0), np.zeros(0, np.int32), 0

    def add(self, batch: Paths, these: Array, endings: int) -> None:
        places = (batch.origin.take(these).astype(np.int32), batch.target.take(these).astype(np.int32))
        block = csr_matrix((batch.chance.take(these), places), shape=(batch.last - batch.first, 2**31 - 1))
        self._counts.append((batch.first + endings, np.diff(block.indptr)))
        start, self._used = self._used, self._used + block.nnz
        for whole, part in ((self._data, block.data), (self._indices, block.indices)):
            if self._used > len(whole):
                whole.resize(self._used + self._used // 8, refcheck=False)
            whole[start : self._used] = part

    def matrix(self, size: int) -> Any:
        counts = np.zeros(size + 1, np.int32)
        for first, block in self._counts:
            counts[first + 1 : first + 1 + len(block)] = block
        for whole in (self._data, self._indices):
            whole.resize(self._used, refcheck=False)
        return csr_matrix((self._data, self._indices, counts.cumsum(dtype=np.int32)), shape=(size, size))
