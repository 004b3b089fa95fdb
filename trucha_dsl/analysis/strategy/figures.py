"""The figures of a game in which everyone plays best, and how that compares with play as written."""

from dataclasses import replace
from typing import Any

import numpy as np

from trucha_dsl.analysis.exact import figures
from trucha_dsl.analysis.exact.chain import Chain
from trucha_dsl.analysis.exact.sparse import Arrows, can_reach
from trucha_dsl.analysis.result import Analysis, Progress
from trucha_dsl.analysis.strategy.forks import Forks
from trucha_dsl.analysis.strategy.policy import Planner, Steps
from trucha_dsl.analysis.work import Work
from trucha_dsl.engine.chance import Wish
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.graph import Paths, Search
from trucha_dsl.tracing.tree import Tree

MOST_STATES = 2_000_000  # unless more are asked for
_WORK = 300.0  # seconds, as predicted, for so many


def best_play(board: Board, players: int, most_states: int, progress: Progress) -> Analysis:
    """Raises OverBudget."""
    work = Work(_WORK * max(1, most_states / MOST_STATES))
    # An answer that is written with no chance, as in `wants(…, 0%)`, is still the player's to give.
    search = Search(Tree(board, players, max(30_000, most_states // 10)), most_states, impossible_too=True)
    game = _Game(search, list(figures.paths_of(search, work, progress)), work)
    planner = Planner(game.steps, game.forks, work, progress)
    best = planner.best()

    chain = game.chain(best.chances)
    is_met = game.reached(best.chances > 0)
    can_end = can_reach([game.arrows(best.chances > 0)], np.arange(game.steps.size) < search.endings)
    solved = figures.solve(chain, not can_end[is_met].all(), progress)
    visits = solved.solution.visits[game.steps.origin - search.endings] * best.chances
    counts = search.tree.leaves.counts(np.bincount(game.leaf, visits).tolist())
    found = figures.figures_of(board, players, solved, counts, search.index.count)

    beats, loses = _duel(game, planner, best.chances) if players == 2 else _race(game, best.chances)
    never = _never_taken(game, best.is_best & (game.forks.chances(None) > 0))
    return replace(found, best_play={"beats": beats, "loses": loses, "never": never})


class _Game:
    """All the paths of a finished search."""

    def __init__(self, search: Search, batches: list[Paths], work: Work) -> None:
        self.search, self._work = search, work
        origin = np.concatenate([each.origin + each.first for each in batches]).astype(np.intp)
        target = np.concatenate([each.target for each in batches]).astype(np.intp)
        self.ends = np.concatenate([each.node for each in batches])
        self.as_written = np.concatenate([each.chance for each in batches])
        columns = search.tree.table.columns
        self.leaf = columns[nodes.LEAF].take(self.ends).astype(np.intp)
        size, passes = search.index.count + search.endings, columns[nodes.PASSES].take(self.ends)
        self.steps = Steps(search.tree.players, search.endings, size, origin + search.endings, target, passes)
        self.forks = Forks(search.tree, origin, self.ends)

    def chain(self, chances: Array) -> Chain:
        steps, kept = self.steps, chances > 0
        origin = steps.origin[kept] - steps.endings
        paths = Paths(0, self.search.index.count, origin, steps.target[kept], chances[kept], self.ends[kept])
        return Chain(self.search, [paths], self._work)

    def arrows(self, kept: Array) -> Arrows:
        return Arrows(self.steps.origin[kept], self.steps.target[kept], np.ones(kept.sum()))

    def reached(self, kept: Array) -> Array:
        """The vertices that these paths lead to from the start."""
        origin, target, ones = self.arrows(kept)
        return can_reach([Arrows(target, origin, ones)], np.arange(self.steps.size) == self.steps.endings)


def _duel(game: _Game, planner: Planner, steered: Array) -> tuple[float, float]:
    """How often best play wins and loses against play as written, taking each seat half the time."""
    steps, size = game.steps, game.steps.size
    # Each vertex twice: with best play to move, and then with the other.
    passes_on = steps.passes == 1
    arrows = Arrows(
        np.concatenate([steps.origin, steps.origin + size]),
        np.concatenate([steps.target + size * passes_on, steps.target + size * ~passes_on]),
        np.concatenate([steered, game.as_written]),
    )

    def chance_to_win(side: int) -> float:
        wins = np.concatenate([steps.target == side, steps.target == 1 - side])
        values = planner.evaluate(
            arrows, np.bincount(arrows.origin, arrows.chance * wins, 2 * size), np.zeros(2 * size)
        )
        return float(values[steps.endings] + values[steps.endings + size]) / 2

    return chance_to_win(0), chance_to_win(1)


def _race(game: _Game, steered: Array) -> tuple[float, float]:
    """How often a lone player's best play reaches the goal in fewer turns than a game as written does, and in more."""
    chains = game.chain(steered), game.chain(game.as_written)
    won, ahead = np.zeros(2), np.zeros(2)
    while max(chain.mass.sum() for chain in chains) > 1e-12:
        wins_now = np.array([chain.play_round().ended[0, 0] for chain in chains])
        won += wins_now
        ahead += wins_now * (1 - won[::-1])
    return float(ahead[0]), float(ahead[1])


def _never_taken(game: _Game, is_best: Array) -> list[dict[str, Any]]:
    """The items, and the answers to a `wants`, that are never among the best where best play comes to them."""
    tree, is_met = game.search.tree, game.reached(is_best)[game.steps.origin]

    def wishes(paths: Array) -> set[tuple[str, str]]:
        drawn = (each for end in np.unique(game.ends[paths]).tolist() for each in tree.chances_to(end))
        return {(chance.text, "yes" if yes else "no") for chance, (yes, *_) in drawn if isinstance(chance, Wish)}

    taken = {pick for leaf in np.unique(game.leaf[is_met & is_best]).tolist() for pick in tree.leaves[leaf].picks}
    items = [(each.name, item) for each in tree.board.decisions for item in range(1, len(each.items) + 1)]
    given = wishes(is_met & is_best)
    refused = {(text, answer) for text, _ in given for answer in ("yes", "no")} - given
    return [
        *({"decision": name, "item": item} for name, item in items if (name, item) not in taken),
        *({"wants": text, "answer": answer} for text, answer in sorted(refused)),
    ]
