"""A game on the piece table: its probability is one tensor, `mass[mover's piece, next seat's piece, …]`.

No state is listed and there is no large matrix, so it holds far larger games than the chain.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from trucha_dsl.analysis import memory
from trucha_dsl.analysis.exact.operators import Events, Moves, mover_first
from trucha_dsl.analysis.exact.reach import Occurs, able_to_end, between, reachable
from trucha_dsl.analysis.exact.solver import ROUNDING, Round
from trucha_dsl.analysis.exact.whole_turn import whole_turn
from trucha_dsl.analysis.result import Progress
from trucha_dsl.analysis.work import PIECE_RUN, Work
from trucha_dsl.diagnostics import Text
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.leaves import Counted
from trucha_dsl.tracing.pieces import STRANGER, Company
from trucha_dsl.tracing.pieces.table import PieceTable
from trucha_dsl.tracing.pieces.terms import Outcome, Terms, terms_of

BYTES_PER_CELL = 28  # the mass before and after a turn, the solver's residual, a mask, and slices in passing
CELL = 4e-9  # the least work of a turn, for each
ROUNDS = 80  # about as many as an ordinary game takes to solve
_TURN, _PASS = 15e-6, 1.5e-9


class Tensor:
    """A round's `visits` are to each of `counted`."""

    def __init__(self, table: PieceTable, most_states: float, work: Work, progress: Progress) -> None:
        self.players, self._work = table.players, work
        pieces = len(table.pieces)
        cells = float(pieces) ** self.players
        work.expect(cells * CELL * ROUNDS * self.players)
        memory.require(cells * BYTES_PER_CELL)
        chances, ways = terms_of(table)
        work.spend(2 * PIECE_RUN * table.runs)
        turn = whole_turn(chances, pieces, work)

        def tell(states: int) -> None:
            if states > most_states:
                raise OverBudget
            progress(Text("progress.states", n=states))

        reached = reachable(ways, table.start, pieces, work, tell)
        self.states = int(np.count_nonzero(reached))
        self._alive = able_to_end(ways, reached, work, lambda: tell(self.states))
        self.can_be_endless = int(np.count_nonzero(self._alive)) < self.states
        del reached

        # Only cells that are alive keep their mass, so most corrections that merely empty a cell can be left out.
        occurs = Occurs(self._alive)
        moves = between(turn.passes, occurs, Occurs(mover_first(self._alive)))
        self._moves = Moves(moves, pieces, self.players, np.float64)
        self._rounding = _rounding(moves, turn.endings)
        endings, self.counted = list(range(self.players + nodes.FAULT + 1)), self._possible(ways.counts)
        self._endings = Events(_only(occurs.sources(turn.endings), self._possible(ways.endings)), endings, pieces)
        self._counts: Events[Counted] = Events(_only(occurs.sources(turn.counts), self.counted), self.counted, pieces)
        self._turn_work = self._moves.work + self._endings.work + self._counts.work + _TURN + _PASS * cells

        self._mass, self._next = np.zeros(self._alive.shape), np.zeros(self._alive.shape)
        self._mass[table.start] = self._alive[table.start]

    @property
    def mass(self) -> Array:
        return self._mass.reshape(-1)

    def _possible(self, ways: Terms[Outcome]) -> list[Outcome]:
        """Corrections that cancel leave a trace of rounding, which must not pass for a thing that can happen."""
        outcomes, pieces = list(dict.fromkeys(outcome for _, outcome in ways)), len(self._alive)
        amounts = Events(ways, outcomes, pieces).amounts(self._alive, self._alive.reshape(pieces, -1).sum(axis=1))
        return [outcome for outcome, amount in zip(outcomes, amounts.tolist(), strict=True) if amount > 0]

    def play_round(self) -> Round:
        players = self.players
        ended, visits, played = np.zeros((players, players + nodes.FAULT + 1)), np.zeros(len(self.counted)), 0.0
        for mover in range(players):
            self._work.spend(self._turn_work)
            by_mover = self._mass.reshape(len(self._mass), -1).sum(axis=1)
            played += float(by_mover.sum())
            visits += self._counts.amounts(self._mass, by_mover)
            endings = self._endings.amounts(self._mass, by_mover)
            ended[mover] = endings
            ended[mover, mover:players] = endings[: players - mover]
            ended[mover, :mover] = endings[players - mover : players]
            self._moves.apply(self._mass, self._next)
            self._next *= self._alive
            self._mass, self._next = self._next, self._mass
        throws = float(visits[self.counted.index("throws")]) if "throws" in self.counted else 0.0
        return Round(ended, visits, self._rounding * max(played, throws))


def _only(terms: Terms[Outcome], outcomes: list[Outcome]) -> Terms[Outcome]:
    kept = set(outcomes)
    return {key: weight for key, weight in terms.items() if key[1] in kept}


def _rounding(moves: Terms[Company], endings: Terms[int]) -> float:
    """The share of its mass that a throw can lose or gain: the longest sum's rounding, on all that it moves."""
    into, out_of = Counter(after for _, after in moves), dict[Company, float]()
    for (before, _), weight in [*moves.items(), *endings.items()]:
        out_of[before] = out_of.get(before, 0.0) + abs(weight)
    return ROUNDING * (100 + _most_for_a_cell(into)) * _most_for_a_cell(out_of)


def _most_for_a_cell(amounts: Mapping[Company, float]) -> float:
    """A cell is in the slice of at most one company for each set of seats."""
    most: dict[tuple[bool, ...], float] = {}
    for company, amount in amounts.items():
        seats = tuple(piece == STRANGER for piece in company)
        most[seats] = max(most.get(seats, 0.0), amount)
    return sum(most.values())
