"""Playing many games through the tree with NumPy."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from trucha_dsl.engine.seeds import GAMMA, MIX_1, MIX_2, Stream
from trucha_dsl.engine.turns import rolls_off
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array, Batch
from trucha_dsl.tracing.tree import Tree

_LANES = 16_384


@dataclass
class Tally:
    """Whole numbers only, so that the order in which tallies are added changes nothing."""

    endings: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # of the games won or blocked
    landings: Counter[int] = field(default_factory=Counter)
    steps: int = 0
    longest: int = 0  # in throws, of the games that ended

    @classmethod
    def of(cls, tree: Tree, results: Array, visits: Array) -> "Tally":
        """`results` has a column for each game: its ending, how often play passed on, and its throws."""
        ending, passings, throws = results
        turns = passings - rolls_off(tree.board, tree.players)
        return cls(
            _count(ending),
            _count(turns[ending <= tree.players + nodes.BLOCKED]),
            Counter(tree.landings(visits.tolist())),
            int(visits.sum()),
            int(throws[ending != tree.players + nodes.ENDLESS].max(initial=0)),
        )

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.lengths += other.lengths
        self.landings += other.landings
        self.steps += other.steps
        self.longest = max(self.longest, other.longest)


def _count(values: Array) -> Counter[int]:
    distinct, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))


def streams_for(seed: int, games: range) -> Array:
    """Each game has its own random numbers, whichever lane, kernel or core plays it."""
    numbers = np.arange(games.start, games.stop, dtype=np.uint64)
    return _mix(numbers * np.uint64(GAMMA) + np.uint64(Stream(seed).next()))


def _mix(state: Array) -> Array:
    mixed: Array = state ^ state >> np.uint64(30)
    mixed *= np.uint64(MIX_1)
    mixed ^= mixed >> np.uint64(27)
    mixed *= np.uint64(MIX_2)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def room_for_leaves(tree: Tree, visits: Array) -> Array:
    missing = len(tree.leaves) - len(visits)
    return np.pad(visits, (0, missing + 64)) if missing > 0 else visits


class _Games(Batch):
    def __init__(self, tree: Tree, streams: Array) -> None:
        self.start = np.array(tree.slots.start, tree.slots.dtype)[:, None]
        super().__init__(tree, self.start.repeat(len(streams), axis=1))
        self.streams = streams.copy()

    def _chance(self, lane: Array, node: Array) -> None:
        columns = self.tree.table.columns
        tickets = columns[nodes.TICKETS].take(node)
        if not tickets.all():
            unlisted = tickets == 0
            pairs = zip(lane[unlisted].tolist(), node[unlisted].tolist(), strict=True)
            self._send(lane[unlisted], np.array([self._beyond(*pair, None) for pair in pairs]))
            lane, node, tickets = lane[~unlisted], node[~unlisted], tickets[~unlisted]
        self.streams[lane] = streams = self.streams.take(lane) + np.uint64(GAMMA)
        ticket = (_mix(streams) >> np.uint64(20)).view(np.int64) * tickets >> 44
        self._follow(lane, node, self.tree.distributions.tickets.take(ticket + columns[nodes.FIRST_TICKET].take(node)))

    def _beyond(self, lane: int, node: int, answer: int | None) -> int:
        row, stream = self.state[:, lane].tolist(), Stream(int(self.streams[lane]))
        end = self.tree.finish(node, answer, row, stream)
        self.state[:, lane], self.streams[lane] = row, stream.state
        return end

    def pass_on(self, passes: Array) -> None:
        before = self.state
        for seats in range(1, int(passes.max()) + 1):
            # Arithmetic, which may wrap round and back, is several times faster here than np.where.
            self.state = self.state + (before[self.tree.slots.turned[seats]] - before) * (passes == seats).view(np.int8)


def play(tree: Tree, streams: Array, max_throws: int) -> Tally:
    """One game for each stream. A lane whose game ends takes up the next."""
    players, begun = tree.players, min(len(streams), _LANES)
    games = _Games(tree, streams[:begun])
    tallies = np.zeros((3, begun), np.int64)  # seats passed, turns, throws
    results, visits = [], np.zeros(0, np.int64)
    while count := tallies.shape[1]:
        lane, reached = games.step()
        node = np.empty(count, np.int64)
        node[lane] = reached
        leaf, passes, ending, threw = tree.table.columns[nodes.LEAF : nodes.THREW + 1].take(node, axis=1)
        visits = room_for_leaves(tree, visits)
        visits += np.bincount(leaf, minlength=len(visits))
        tallies[1] += passes > 0
        tallies[2] += threw
        over = ((ending != nodes.GOES_ON) | (tallies[2] >= max_throws)).nonzero()[0]
        tallies[0] += passes
        games.pass_on(passes.astype(np.int8))
        if not len(over):
            continue

        result, ending = tallies.take(over, axis=1), ending.take(over)
        winner = (ending + result[0] - passes.take(over)) % players
        result[0] = np.select([ending == nodes.GOES_ON, ending < players], [players + nodes.ENDLESS, winner], ending)
        results.append(result)
        fresh, spent = over[: len(streams) - begun], over[len(streams) - begun :]
        games.state[:, fresh], tallies[:, fresh] = games.start, 0
        games.streams[fresh] = streams[begun : begun + len(fresh)]
        begun += len(fresh)
        if len(spent):
            kept = np.delete(np.arange(count), spent)
            games.state, games.streams, tallies = (
                each.take(kept, axis=-1) for each in (games.state, games.streams, tallies)
            )
    return Tally.of(tree, np.hstack(results), visits)
