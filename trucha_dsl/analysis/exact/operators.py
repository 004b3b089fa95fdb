"""Terms, applied to a tensor that has an axis for each seat and a cell for each combination of pieces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

import numpy as np

from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.pieces import STRANGER, Company
from trucha_dsl.tracing.pieces.terms import Outcome, Terms

_BLOCK = 3_000  # cells for each piece of the mover: so many stay in the processor's cache
_GROUP = 256  # terms
_CALL, _FLOP, _CELL, _PICKED = 4e-6, 0.07e-9, 1.2e-9, 4e-9  # work


class _Slices(NamedTuple):
    """Some companies with pieces in the same seats. Each picks a slice of the tensor."""

    axes: tuple[int, ...]  # those seats, and then the rest
    pieces: tuple[Array, ...]

    @classmethod
    def of(cls, companies: Sequence[Company]) -> "_Slices":
        seats = _seats(companies[0])
        rest = (seat for seat in range(len(companies[0])) if seat not in seats)
        return cls((*seats, *rest), tuple(np.array(companies, np.intp).T[list(seats)]))

    def taken(self, tensor: Array) -> Array:
        """A row for each company."""
        slices: Array = tensor.transpose(self.axes)[self.pieces]
        return slices.reshape(len(self.pieces[0]), -1)

    def add_to(self, tensor: Array, rows: Array) -> None:
        tensor.transpose(self.axes)[self.pieces] += rows.reshape(-1, *tensor.shape[len(self.pieces) :])

    def work(self, pieces: int) -> float:
        return 2 * _CALL + _PICKED * len(self.pieces[0]) * float(pieces) ** (len(self.axes) - len(self.pieces))


def _seats(company: Company) -> tuple[int, ...]:
    return tuple([seat for seat, piece in enumerate(company) if piece != STRANGER])


def _groups(terms: Terms[Outcome], dtype: type) -> Iterator[tuple[list[Company], list[Outcome], Array]]:
    """Small dense matrices, by outcome and company, that hold the terms between them."""
    by_seats = defaultdict(list)
    for company, outcome in terms:
        by_seats[_seats(company)].append((company, outcome))
    for keys in by_seats.values():
        for start in range(0, len(keys), _GROUP):
            group = keys[start : start + _GROUP]
            companies = {each: at for at, each in enumerate(dict.fromkeys(company for company, _ in group))}
            outcomes = {each: at for at, each in enumerate(dict.fromkeys(outcome for _, outcome in group))}
            weights: Array = np.zeros((len(outcomes), len(companies)), dtype)
            for company, outcome in group:
                weights[outcomes[outcome], companies[company]] = terms[company, outcome]
            yield list(companies), list(outcomes), weights


def slice_of(company: Company) -> tuple[int | slice, ...]:
    return tuple([slice(None) if piece == STRANGER else piece for piece in company])


class Moves:
    """Most of the work is one matrix product along the mover's axis, which also makes that axis the last."""

    def __init__(self, terms: Terms[Company], pieces: int, players: int, dtype: type) -> None:
        self._matrix: Array = np.zeros((pieces, pieces), dtype)
        # A meeting of two after which both are as they were, by seat, its piece and the mover's. It only scales a cell.
        stays: Array = np.zeros((players, pieces, pieces), dtype)
        rest = {}
        for (before, after), weight in terms.items():
            seats = _seats(before)
            if len(seats) == 1:
                self._matrix[before[0], after[0]] = weight
            elif len(seats) == 2 and before == after:
                stays[seats[1], before[seats[1]], before[0]] = weight
            else:
                rest[before, after] = weight
        self._rest = [(_Slices.of(old), _Slices.of(new), weights) for old, new, weights in _groups(rest, dtype)]

        # A block has one piece in each of the outer seats, and every combination in the inner ones.
        outer = next(count for count in range(players) if pieces ** (players - 1 - count) <= _BLOCK)
        self._outer_stays, self._inner_stays = _all_sums(stays[1 : 1 + outer]), _all_sums(stays[1 + outer :])
        self._has_stays = bool(stays.any())
        cells = float(pieces) ** players
        self.work = (
            cells * (pieces * _FLOP + _CELL * (3 if self._has_stays else 1)) + len(self._outer_stays) * 3 * _CALL
        )
        self.work += sum(old.work(pieces) + 2 * new.work(pieces) for old, new, _ in self._rest)

    def apply(self, tensor: Array, out: Array) -> None:
        """`out` gets the seats as the next mover counts them."""
        pieces, blocks = len(self._matrix), len(self._outer_stays)
        sources, targets = tensor.reshape(pieces, blocks, -1), out.reshape(blocks, -1, pieces)
        for block, (stays, target) in enumerate(zip(self._outer_stays, targets, strict=True)):
            source = sources[:, block].T
            if self._has_stays:
                np.matmul(source, self._matrix + np.diag(stays), out=target)
                target += source * self._inner_stays
            else:
                np.matmul(source, self._matrix, out=target)
        for old, new, weights in self._rest:
            new.add_to(mover_first(out), weights @ old.taken(tensor))


def _all_sums(by_seat: Array) -> Array:
    """A row for each combination of pieces in these seats: the sum of their rows."""
    pieces = by_seat.shape[-1]
    sums = np.zeros((1, pieces), by_seat.dtype)
    for rows in by_seat:
        sums = (sums[:, None] + rows).reshape(-1, pieces)
    return sums


def mover_first(tensor: Array) -> Array:
    """A view of the `out` of `Moves.apply`, with the seats as they were before it."""
    return tensor.transpose(-1, *range(tensor.ndim - 1))


class Events(Generic[Outcome]):
    """How much of each of `outcomes` the mass in a tensor brings about."""

    def __init__(self, terms: Terms[Outcome], outcomes: Sequence[Outcome], pieces: int) -> None:
        place = {outcome: at for at, outcome in enumerate(outcomes)}
        self._alone = np.zeros((len(outcomes), pieces))
        rest = {}
        for (company, outcome), weight in terms.items():
            if len(_seats(company)) == 1:
                self._alone[place[outcome], company[0]] = weight
            else:
                rest[company, place[outcome]] = weight
        self._rest = [(_Slices.of(companies), at, weights) for companies, at, weights in _groups(rest, np.float64)]
        self.work = _CALL + sum(slices.work(pieces) for slices, _, _ in self._rest)

    def amounts(self, tensor: Array, by_mover: Array) -> Array:
        """`by_mover` is the tensor, summed over the other seats."""
        amounts: Array = self._alone @ by_mover
        for slices, places, weights in self._rest:
            amounts[places] += weights @ slices.taken(tensor).sum(axis=1)
        return amounts
