"""A quicker search of every state, for boards that the piece table serves and that have no fault or trap to show."""

import heapq
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from trucha_dsl.analysis.exact.figures import of_tensor
from trucha_dsl.analysis.exact.solver import Solver
from trucha_dsl.analysis.exact.tensor import Tensor
from trucha_dsl.analysis.result import silent, timed
from trucha_dsl.analysis.work import Work
from trucha_dsl.checks import exhaustive
from trucha_dsl.checks.evidence import Evidence
from trucha_dsl.engine.script import word_for
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.leaves import Leaf
from trucha_dsl.tracing.pieces import Company, Entangled
from trucha_dsl.tracing.pieces.table import PieceTable, Way
from trucha_dsl.tracing.pieces.terms import filled_in

_MOST_RUNS = 12_000
_MOST_PIECES = 300


def explore_by_pieces(board: Board, players: int, with_figures: bool = False) -> Evidence | None:
    """What `exhaustive.explore` would find, or None if it takes that to find it."""
    with suppress(Entangled, OverBudget):
        table = PieceTable(board, players, _MOST_RUNS, min(_MOST_PIECES, int(1e6 ** (1 / players))))
        game = Tensor(table, exhaustive.MOST_STATES, Work(1.5), silent, _what_acted)
        has_tried_all = all(chances.all() for chances in table.distributions.chances)  # not a no to ask(…, 100%)
        if has_tried_all and not game.can_be_endless and players + nodes.FAULT not in game.endings:
            return _evidence(table, game, with_figures)
    return None


class _Acted(NamedTuple):
    rules: tuple[str, ...]
    picks: tuple[tuple[str, int], ...]


def _what_acted(leaf: Leaf) -> Sequence[tuple[object, int]]:
    return [*leaf.counts(), (_Acted(leaf.rules, leaf.picks), 1)] if leaf.rules or leaf.picks else leaf.counts()


def _evidence(table: PieceTable, game: Tensor, with_figures: bool) -> Evidence:
    players = table.players
    won = any(ending < players for ending in game.endings)
    evidence = Evidence(players, complete=True, states=game.states, can_be_won=won, won=won)
    evidence.furthest = max(table.pieces[piece][SQUARE] for piece in game.pieces_seen)
    evidence.landed = {what for what in game.counted if isinstance(what, int)}
    for acted in (what for what in game.counted if isinstance(what, _Acted)):
        evidence.applied.update(acted.rules)
        evidence.picked.update(acted.picks)
    if with_figures:
        evidence.figures = timed(of_tensor(table.board, game, silent), table.board.pace)
    if (blocked := players + nodes.BLOCKED) in game.endings:
        chance = evidence.figures.blocked if evidence.figures else Solver(game, silent).solve(1e-6).endings[blocked]
        evidence.blocked = (float(chance), _script_to(table, blocked))
    return evidence


def _script_to(table: PieceTable, ending: int) -> str:
    """The shortest, by Dijkstra's method."""
    todo: list[tuple[int, Company, list[str], list[int]]] = [(0, table.start, [], list(range(1, table.players + 1)))]
    fewest, last_step = {table.start: 0}, table.fewest_draws_to(ending)
    best: list[str] | None = None
    while todo:
        count, pieces, words, seats = heapq.heappop(todo)
        if best is not None and count + last_step >= len(best):
            break
        if count > fewest[pieces]:
            continue
        for way, result in table.results_for(pieces):
            if result.ending == ending and (best is None or count + len(way) < len(best)):
                best = words + _words(table, way, seats)
            elif result.ending == nodes.GOES_ON:
                after, on = filled_in(result.after, pieces), 0 if result.again else 1
                target = after[on:] + after[:on]
                if count + len(way) < fewest.get(target, math.inf):
                    fewest[target], script = count + len(way), words + _words(table, way, seats)
                    heapq.heappush(todo, (len(script), target, script, seats[on:] + seats[:on]))
    assert best is not None
    return " ".join(best)


def _words(table: PieceTable, way: Way, seats: list[int]) -> list[str]:
    drawn = [(table.distributions.all[number], outcome) for number, outcome in way]
    return [word_for(each.chance, each.outcomes[outcome], seats) for each, outcome in drawn]
