"""A quicker search of every state, for boards that the piece table serves and that have no fault or trap to show."""

import heapq
from contextlib import suppress

from trucha_dsl.analysis.exact.solver import Solver
from trucha_dsl.analysis.exact.tensor import Tensor
from trucha_dsl.analysis.result import silent
from trucha_dsl.analysis.work import Work
from trucha_dsl.checks import exhaustive
from trucha_dsl.checks.evidence import Evidence
from trucha_dsl.engine.script import word_for
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.leaves import Leaf
from trucha_dsl.tracing.pieces import Company, Entangled
from trucha_dsl.tracing.pieces.table import PieceTable
from trucha_dsl.tracing.pieces.terms import filled_in

_MOST_RUNS = 12_000
_MOST_PIECES = 300


def explore_by_pieces(board: Board, players: int) -> Evidence | None:
    """What `exhaustive.explore` would find, or None if it takes that to find it."""
    with suppress(Entangled, OverBudget):
        table = PieceTable(board, players, _MOST_RUNS, min(_MOST_PIECES, int(1e6 ** (1 / players))))
        game = Tensor(table, exhaustive.MOST_STATES, Work(1.5), silent, _what_acted)
        has_tried_all = all(chances.all() for chances in table.distributions.chances)  # not a no to ask(…, 100%)
        if has_tried_all and not game.can_be_endless and players + nodes.FAULT not in game.endings:
            return _evidence(table, game)
    return None


def _what_acted(leaf: Leaf) -> list[tuple[object, int]]:
    return [(what, 1) for what in (*leaf.landings, *leaf.rules, *leaf.picks)]


def _evidence(table: PieceTable, game: Tensor) -> Evidence:
    players = table.players
    won = any(ending < players for ending in game.endings)
    evidence = Evidence(players, complete=True, states=game.states, can_be_won=won, won=won, goes_by_pieces=True)
    evidence.furthest = max(table.pieces[piece][SQUARE] for piece in game.pieces_seen)
    evidence.landed = {what for what in game.counted if isinstance(what, int)}
    evidence.applied = {what for what in game.counted if isinstance(what, str)}
    evidence.picked = {what for what in game.counted if isinstance(what, tuple)}
    if players + nodes.BLOCKED in game.endings:
        chance = Solver(game, silent).solve(tolerance=1e-6).endings[players + nodes.BLOCKED]
        evidence.blocked = (float(chance), _script_to(table, players + nodes.BLOCKED))
    return evidence


def _script_to(table: PieceTable, ending: int) -> str:
    """The shortest, by Dijkstra's method. An empty company stands for the ending."""
    todo: list[tuple[int, Company, list[str], list[int]]] = [(0, table.start, [], list(range(1, table.players + 1)))]
    fewest = {table.start: 0}
    while True:
        count, pieces, words, seats = heapq.heappop(todo)
        if not pieces:
            return " ".join(words)
        for way, result in table.results_for(pieces) if count == fewest[pieces] else ():
            after, on = filled_in(result.after, pieces), 0 if result.again else 1
            target = () if result.ending == ending else after[on:] + after[:on]
            if result.ending in (ending, nodes.GOES_ON) and count + len(way) < fewest.get(target, 1 << 30):
                fewest[target] = count + len(way)
                drawn = ((table.distributions.all[number], outcome) for number, outcome in way)
                script = words + [word_for(each.chance, each.outcomes[outcome], seats) for each, outcome in drawn]
                heapq.heappush(todo, (len(script), target, script, seats[on:] + seats[:on]))
