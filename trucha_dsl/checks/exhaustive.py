"""Trying every state of a small game, and finding the shortest script to each thing worth showing."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from trucha_dsl.analysis.exact.chain import Chain
from trucha_dsl.analysis.exact.solver import Solver
from trucha_dsl.analysis.exact.sparse import Arrows, can_reach
from trucha_dsl.analysis.result import silent
from trucha_dsl.analysis.work import Work
from trucha_dsl.checks.evidence import Evidence, Trap
from trucha_dsl.diagnostics import Finding
from trucha_dsl.engine.script import word_for
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.graph import Paths, Search
from trucha_dsl.tracing.tree import Tree

MOST_STATES = 100_000
_MOST_RUNS = 40_000  # of the interpreter, each of which finds one way in which a throw can go
_FEW_RUNS = 12_000


def explore(board: Board, evidence: Evidence, is_hopeful: bool = True) -> Evidence:
    """Adds what a search shows to `evidence`. It gives up sooner if there is little hope of its finishing."""
    players = evidence.players
    search = Search(Tree(board, players, _MOST_RUNS if is_hopeful else _FEW_RUNS), MOST_STATES, impossible_too=True)
    batches: list[Paths] = []
    with suppress(OverBudget):
        for batch in search.paths():
            batches.append(batch)
        evidence.complete = True
    evidence.states = search.index.count
    if not batches:
        return evidence
    graph = _Graph(search, batches)
    for number in np.unique(graph.leaf).tolist():
        leaf = search.tree.leaves[number]
        evidence.landed.update(leaf.landings)
        evidence.applied.update(leaf.rules)
        evidence.picked.update(leaf.picks)
        if leaf.fault:
            fault, script = leaf.fault, graph.script_through(graph.leaf == number)
            evidence.note_fault(Finding(fault.span, fault.message, players=players, script=script, loop=fault.loop))
    evidence.can_be_won |= bool((graph.target < players).any())
    evidence.won |= bool((graph.target[graph.played] < players).any())
    first = search.tree.slots.first[SQUARE]
    squares = search.index.states(0, search.index.count)[first : first + players]
    evidence.furthest = max(evidence.furthest, int(squares.max()))

    if (blocks := graph.target == players + nodes.BLOCKED).any():
        chance = None
        with suppress(OverBudget):
            if evidence.complete:
                solution = Solver(Chain(search, batches, Work(1.0)), silent).solve(tolerance=1e-6)
                chance = float(solution.endings[players + nodes.BLOCKED])
        evidence.blocked = (chance, graph.script_through(blocks))
    into_trap, has_way_out = graph.into_traps(np.ones(len(graph.target), bool)), False
    if not into_trap.any() and not graph.played.all():
        into_trap, has_way_out = graph.into_traps(graph.played), True
    if into_trap.any():
        state = graph.target[graph.nearest(into_trap)] - search.endings
        evidence.trap = Trap(sorted(set(squares[:, state].tolist())), graph.script_through(into_trap), has_way_out)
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

        # The paths that play can take with no answer that the board gives no chance.
        self._arrows = Arrows(self._origin, self.target, np.concatenate([batch.chance for batch in batches]))
        self.played = self._arrows.chance > 0
        if not self.played.all():
            origin, target, chance = self._arrows.only(self.played)
            from_start = can_reach([Arrows(target, origin, chance)], np.arange(self._size) == self._start)
            self.played &= from_start.take(self._origin)

    def into_traps(self, paths: Array) -> Array:
        """Those of `paths` after which none of them leads to an ending. A state that was not searched may end."""
        vertices = np.arange(self._size)
        ends = (vertices < self._start) | (vertices >= self._explored)
        trapped: Array = paths & ~can_reach([self._arrows.only(paths)], ends).take(self.target)
        return trapped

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
        while self._origin[way[-1]] != self._start:
            way.append(self._shortest[1][self._origin[way[-1]]])
        words, seats = [], list(range(1, self._tree.players + 1))
        for node in self._node[way[::-1]].tolist():
            words += [word_for(chance, outcome, seats) for chance, outcome in self._tree.chances_to(node)]
            passes = self._tree.table.columns[nodes.PASSES, node]
            seats = seats[passes:] + seats[:passes]
        return " ".join(words)
