"""A quicker search of every state, for boards that the piece table serves and that have no fault or trap to show."""

import heapq
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from trucha_dsl.analysis.exact.figures import of_tensor
from trucha_dsl.analysis.exact.solver import Solver
from trucha_dsl.analysis.exact.tensor import Tensor
from trucha_dsl.analysis.result import silent, timed
from trucha_dsl.analysis.work import Work
from trucha_dsl.checks import exhaustive
from trucha_dsl.checks.evidence import Blocking, Evidence
from trucha_dsl.engine.script import word_for
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget
from trucha_dsl.tracing.leaves import BLOCKED, FAULT, GOES_ON, Leaf
from trucha_dsl.tracing.pieces import Company, Entangled, filled_in
from trucha_dsl.tracing.pieces.table import PieceTable

_MOST_RUNS = 12_000
_MOST_PIECES = 300
_MOST_CELLS = 1e6  # of the tensor


def explore_by_pieces(board: Board, players: int, with_figures: bool = False) -> Evidence | None:
    """What `exhaustive.explore` would find, or None if it takes that to find it."""
    with suppress(Entangled, OverBudget):
        table = PieceTable(board, players, _MOST_RUNS, min(_MOST_PIECES, int(_MOST_CELLS ** (1 / players))))
        game = Tensor(table, exhaustive.MOST_STATES, Work(1.5), silent, _what_acted)
        has_tried_all = all(chances.all() for chances in table.distributions.chances)  # not a no to ask(…, 100%)
        if has_tried_all and not game.can_be_endless and players + FAULT not in game.endings:
            return _evidence(table, game, with_figures)
    return None


class _Acted(NamedTuple):
    rules: tuple[str, ...]
    picks: tuple[tuple[str, int], ...]


def _what_acted(leaf: Leaf) -> Sequence[tuple[object, int]]:
    acted = [(_Acted(leaf.rules, leaf.picks), 1)] if leaf.rules or leaf.picks else []
    return [*leaf.counts(), *acted]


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
    if (blocked := players + BLOCKED) in game.endings:
        chance = evidence.figures.blocked if evidence.figures else Solver(game, silent).solve(1e-6).endings[blocked]
        evidence.blocked = Blocking(float(chance), _script_to(table, blocked))
    return evidence


class _Lead(NamedTuple):
    """A game so far. They sort by promise, and of two that promise alike the nearer is first."""

    least_in_all: int  # words
    least_left: int
    pieces: Company  # none, once it has come to the ending
    words: list[str]
    seats: list[int]  # from the mover on


def _script_to(table: PieceTable, ending: int) -> str:
    """The shortest, by A*."""
    least_words_left = _least_words_to(table, ending)
    todo, fewest = [_Lead(0, 0, table.start, [], list(range(1, table.players + 1)))], {table.start: 0}
    while True:
        _, _, pieces, words, seats = heapq.heappop(todo)
        if not pieces:
            return " ".join(words)
        if len(words) > fewest[pieces]:  # a shorter way here has been found since
            continue
        for draws, result in table.results_for(pieces):
            after, passes = filled_in(result.after, pieces), 0 if result.again else 1
            target = () if result.ending == ending else after[passes:] + after[:passes]
            count = len(words) + len(draws)
            if result.ending in (ending, GOES_ON) and count < fewest.get(target, math.inf):
                fewest[target] = count
                left = least_words_left(target) if target else 0
                drawn = ((table.distributions.all[number], outcome) for number, outcome in draws)
                script = words + [word_for(each.chance, each.outcomes[outcome], seats) for each, outcome in drawn]
                heapq.heappush(todo, _Lead(count + left, left, target, script, seats[passes:] + seats[:passes]))


def _least_words_to(table: PieceTable, ending: int) -> Callable[[Company], int]:
    """Those of the last step; and one more, if the next step cannot be the last and must begin with a draw."""
    runs = table.runs_to(ending)
    in_last_step, last_movers = min(len(run.draws) for run in runs), {run.company[0] for run in runs}
    last_companies = {run.company for run in runs}

    def least(pieces: Company) -> int:
        if pieces[0] in last_movers and any(filled_in(each, pieces) == pieces for each in last_companies):
            return in_last_step
        first = table.first_run(pieces[0])
        return in_last_step + (first.needs is not None and not first.questions)

    return least
