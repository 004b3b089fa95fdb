"""Trying every state of a small game, and finding the shortest script to each thing worth showing."""

from contextlib import suppress
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from trucha_dsl.analysis.chain import Chain, can_end
from trucha_dsl.analysis.exact import solve
from trucha_dsl.analysis.result import silent
from trucha_dsl.checks.evidence import Evidence
from trucha_dsl.engine.script import word_for
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.graph import Paths, Search
from trucha_dsl.tracing.tree import Tree

_MOST_STATES = 100_000
_MOST_RUNS = 12_000
_MOST_WORK = 500_000_000


def explore(board: Board, players: int) -> Evidence:
    evidence = Evidence(players)
    search = Search(Tree(board, players, _MOST_RUNS), _MOST_STATES, impossible_too=True)
    batches: list[Paths] = []
    with suppress(OverBudget):
        for batch in search.paths():
            batches.append(batch)
        evidence.complete = True
    if not batches:
        return evidence
    graph = _Graph(search, batches)
    for number in np.unique(graph.leaf).tolist():
        leaf = search.tree.leaves[number]
        evidence.landed.update(leaf.landings)
        evidence.applied.update(leaf.rules)
        if leaf.fault:
            evidence.note_fault(leaf.fault.span, leaf.fault.message, graph.script_through(graph.leaf == number))
    evidence.won = bool((graph.target < players).any())
    first = search.tree.slots.first[SQUARE]
    squares = search.index.states(0, search.index.count)[first : first + players]
    evidence.furthest = int(squares.max())

    if (blocks := graph.target == players + nodes.BLOCKED).any():
        chance = None
        with suppress(OverBudget):
            if evidence.complete:
                chance = float(solve(Chain(search, batches, _MOST_WORK), silent).endings[players + nodes.BLOCKED])
        evidence.blocked = (chance, graph.script_through(blocks))
    if (into_stuck := ~graph.can_end()[graph.target]).any():
        state = graph.target[graph.nearest(into_stuck)] - search.endings
        evidence.stuck = (sorted(set(squares[:, state].tolist())), graph.script_through(into_stuck))
    return evidence


class _Graph:
    """One entry for each path through a step. Vertices are numbered as `Paths.target` is."""

    def __init__(self, search: Search, batches: list[Paths]) -> None:
        self._tree, self._start = search.tree, search.endings
        self._size, self._explored = search.index.count + search.endings, batches[-1].last + search.endings
        self._origin = np.concatenate([batch.origin + batch.first + search.endings for batch in batches])
        self._node = np.concatenate([batch.node for batch in batches])
        self.target = np.concatenate([batch.target for batch in batches])
        self.leaf = search.tree.table.columns[nodes.LEAF].take(self._node)
        self._words = np.array([leaf.words for leaf in search.tree.leaves]).take(self.leaf)

    def can_end(self) -> Array:
        """A state that the search did not get to may, for all we know."""
        matrix = csr_matrix((np.ones(len(self.target)), (self._origin, self.target)), shape=(self._size,) * 2)
        vertices = np.arange(self._size)
        return can_end([matrix], (vertices < self._start) | (vertices >= self._explored))

    @cached_property
    def _shortest(self) -> tuple[Array, Array]:
        """For each vertex, the fewest words that lead to it, and the last path on that way."""
        words, via = np.full(self._size, 1 << 40), np.zeros(self._size, np.int64)
        words[self._start] = 0
        changed = words == 0
        while len(paths := changed.take(self._origin).nonzero()[0]):
            targets, offers = self.target.take(paths), words.take(self._origin.take(paths)) + self._words.take(paths)
            before = words.copy()
            np.minimum.at(words, targets, offers)
            changed = words < before
            best = changed.take(targets) & (offers == words.take(targets))
            via[targets[best]] = paths[best]
        return words, via

    def nearest(self, wanted: Array) -> int:
        paths = wanted.nonzero()[0]
        return int(paths[(self._shortest[0].take(self._origin[paths]) + self._words[paths]).argmin()])

    def script_through(self, wanted: Array) -> str:
        """The shortest script that ends with one of the wanted paths."""
        way = [self.nearest(wanted)]
        while (vertex := self._origin[way[-1]]) != self._start:
            way.append(self._shortest[1][vertex])
        words, seats = [], list(range(1, self._tree.players + 1))
        for node in self._node[way[::-1]].tolist():
            words += [word_for(chance, outcome, seats) for chance, outcome in self._tree.chances_to(node)]
            passes = self._tree.table.columns[nodes.PASSES, node]
            seats = seats[passes:] + seats[:passes]
        return " ".join(words)
