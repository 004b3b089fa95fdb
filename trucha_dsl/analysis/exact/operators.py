"""Terms, applied to a tensor that has an axis for each seat and a cell for each combination of pieces."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

import numpy as np

from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.pieces import STRANGER, Company
from trucha_dsl.tracing.pieces.terms import Target, Terms

_GROUP = 256  # terms
_CALL, _BLOCK, _FLOP, _CELL, _PICKED = 4e-6, 12e-6, 0.06e-9, 1.6e-9, 4e-9  # the work of each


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


def _groups(terms: Terms[Target], dtype: type) -> Iterator[tuple[list[Company], list[Target], Array]]:
    """Small dense matrices, by target and company, that hold the terms between them."""
    by_seats = defaultdict(list)
    for company, target in terms:
        by_seats[_seats(company)].append((company, target))
    for keys in by_seats.values():
        for start in range(0, len(keys), _GROUP):
            group = keys[start : start + _GROUP]
            companies = {each: at for at, each in enumerate(dict.fromkeys(company for company, _ in group))}
            targets = {each: at for at, each in enumerate(dict.fromkeys(target for _, target in group))}
            weights: Array = np.zeros((len(targets), len(companies)), dtype)
            for company, target in group:
                weights[targets[target], companies[company]] = terms[company, target]
            yield list(companies), list(targets), weights


def slice_of(company: Company) -> tuple[int | slice, ...]:
    return tuple([slice(None) if piece == STRANGER else piece for piece in company])


class Moves:
    """Most of the work is one matrix product along the mover's axis."""

    def __init__(self, terms: Terms[Company], pieces: int, players: int, dtype: type) -> None:
        self.matrix: Array = np.zeros((pieces, pieces), dtype)  # by the mover's piece after, and before
        # A meeting of two after which both are as they were, by seat, its piece and the mover's. It only scales a cell.
        self.stays: Array = np.zeros((players, pieces, pieces), dtype)
        rest = {}
        for (before, after), weight in terms.items():
            seats = _seats(before)
            if len(seats) == 1:
                self.matrix[after[0], before[0]] = weight
            elif len(seats) == 2 and before == after:
                self.stays[seats[1], before[seats[1]], before[0]] = weight
            else:
                rest[before, after] = weight
        self.rest = [(_Slices.of(old), _Slices.of(new), weights) for old, new, weights in _groups(rest, dtype)]
        self.work = float(pieces) ** players * (pieces * _FLOP + _CELL) + float(pieces) ** max(0, players - 3) * _BLOCK
        self.work += sum(old.work(pieces) + 2 * new.work(pieces) for old, new, _ in self.rest)


class Turn:
    """Applies moves to a tensor in place, with the mover on one of its axes. Cells that are not `kept` are emptied."""

    def __init__(self, moves: Moves, tensor: Array, mover: int, kept: Array | None = None) -> None:
        players = tensor.ndim
        self._moves, self.view = moves, seen_from(tensor, mover)
        self._kept_targets = [True if kept is None else new.taken(kept) for _, new, _ in moves.rest]

        # A block has up to three axes, so that it stays in the processor's cache. The mover's is the last but one.
        others = sorted(range(1, players), key=lambda seat: (mover + seat) % players)  # as they lie in memory
        outer, inner = others[:-2], others[-2:]
        order = (*others[:-1], 0, *others[-1:])
        blocks = self.view.transpose(order) if others else self.view[:, None]
        masks = None
        if kept is not None:
            masks = np.empty_like(blocks, np.bool_)
            masks[...] = kept.transpose(order).reshape(blocks.shape)
        self._blocks = [
            (blocks[at], None if masks is None else masks[at], moves.stays[outer, list(at)].sum(axis=0))
            for at in np.ndindex(blocks.shape[: len(outer)])
        ]
        first, _, _ = self._blocks[0]
        self._moved, self._stays = np.empty_like(first), np.zeros_like(first)
        self._ones = np.ones(first.shape[-1], first.dtype)
        if inner:
            self._stays += moves.stays[inner[-1]].T
        if len(inner) == 2:
            self._stays += moves.stays[inner[0]][:, :, None]

    def play(self) -> Array:
        """Returns the mass that each of the mover's pieces had before."""
        matrix, rest = self._moves.matrix, self._moves.rest
        changes = [weights @ old.taken(self.view) for old, _, weights in rest]
        by_mover = np.zeros(len(matrix))
        for block, mask, outer_stays in self._blocks:
            by_mover += (block @ self._ones).reshape(-1, len(matrix)).sum(axis=0)
            np.matmul(matrix + np.diag(outer_stays) if len(self._blocks) > 1 else matrix, block, out=self._moved)
            block *= self._stays
            block += self._moved
            if mask is not None:
                block *= mask
        for (_, new, _), change, kept in zip(rest, changes, self._kept_targets, strict=True):
            new.add_to(self.view, change * kept)
        return by_mover


def seen_from(tensor: Array, seat: int) -> Array:
    """A view whose axes start at this seat's. From -1, it is the view of the mover before."""
    return tensor.transpose([(seat + axis) % tensor.ndim for axis in range(tensor.ndim)])


class Amounts(Generic[Target]):
    """How much of each of `targets` the mass in a tensor brings about."""

    def __init__(self, terms: Terms[Target], targets: Sequence[Target], pieces: int) -> None:
        place = {target: at for at, target in enumerate(targets)}
        self._alone = np.zeros((len(targets), pieces))
        rest = {}
        for (company, target), weight in terms.items():
            if len(_seats(company)) == 1:
                self._alone[place[target], company[0]] = weight
            else:
                rest[company, place[target]] = weight
        self._rest = [(_Slices.of(companies), at, weights) for companies, at, weights in _groups(rest, np.float64)]
        self.work = _CALL + sum(slices.work(pieces) for slices, _, _ in self._rest)

    def alone(self, by_mover: Array) -> Array:
        """Given the tensor summed over the other seats."""
        amounts: Array = self._alone @ by_mover
        return amounts

    def in_meetings(self, tensor: Array) -> Array:
        amounts = np.zeros(len(self._alone))
        for slices, places, weights in self._rest:
            amounts[places] += weights @ slices.taken(tensor).sum(axis=1)
        return amounts
