"""What some games came to."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.leaves import Counted, Leaves


@dataclass
class Tally:
    """Whole numbers only, so that the order in which tallies are added changes nothing."""

    endings: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # in turns, of the games won or blocked
    counts: Counter[Counted] = field(default_factory=Counter)
    steps: int = 0
    longest: int = 0  # in throws, of the games that ended
    cut_off: list[int] = field(default_factory=list)  # the stream of one such game, if there was any

    @property
    def games(self) -> int:
        return self.endings.total()

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.lengths += other.lengths
        self.counts += other.counts
        self.steps += other.steps
        self.longest = max(self.longest, other.longest)
        self.cut_off = sorted(self.cut_off + other.cut_off)[:1]


class Scoresheet:
    """Fills up while games are played, one for each of `streams`."""

    def __init__(self, streams: Array, players: int, leaves: Leaves) -> None:
        self._streams, self._players, self._leaves = streams, players, leaves
        self._ending, self._turns, self._throws = np.zeros((3, len(streams)), np.intp)
        self._visits = np.zeros(0, np.int64)

    def note_steps(self, leaf: Array, times: Array | None = None) -> None:
        visits = np.bincount(leaf.astype(np.intp, copy=False), times, len(self._leaves)).astype(np.int64)
        visits[: len(self._visits)] += self._visits
        self._visits = visits

    def note_ends(self, game: Array, ending: Array, mover: Array, turns: Array, throws: Array) -> None:
        """`ending` is the last step's, which counts seats from the mover. If it goes on, the game was cut off."""
        ending = np.where(ending == nodes.GOES_ON, self._players + nodes.ENDLESS, ending)
        self._ending[game] = np.where(ending < self._players, (ending + mover) % self._players, ending)
        self._turns[game], self._throws[game] = turns, throws

    def tally(self) -> Tally:
        is_cut_off = self._ending == self._players + nodes.ENDLESS
        return Tally(
            _count(self._ending),
            _count(self._turns[self._ending <= self._players + nodes.BLOCKED]),
            Counter(self._leaves.counts(self._visits.tolist())),
            int(self._visits.sum()),
            int(self._throws[~is_cut_off].max(initial=0)),
            np.sort(self._streams[is_cut_off])[:1].tolist(),
        )


def _count(values: Array) -> Counter[int]:
    counts = np.bincount(values)
    return Counter({value: int(counts[value]) for value in counts.nonzero()[0].tolist()})
