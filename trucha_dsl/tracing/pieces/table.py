"""The pieces of a board, and the interpreter's runs for them."""

from collections.abc import Iterator
from typing import NamedTuple

from trucha_dsl.engine import turns
from trucha_dsl.engine.chance import Chance, Outcome
from trucha_dsl.engine.expressions import Fault
from trucha_dsl.engine.state import SQUARE
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.distributions import Distributions
from trucha_dsl.tracing.leaves import Leaves, ending_of
from trucha_dsl.tracing.pieces import STRANGER, Company, Entangled
from trucha_dsl.tracing.pieces.stage import NOWHERE, Question, Stage
from trucha_dsl.tracing.slots import Slots

MOST_PIECES = 600
_MOST_RUNS_ALONE = 30_000

Way = tuple[tuple[int, int], ...]  # how chance has fallen so far in a step: each distribution, and which outcome


class Result(NamedTuple):
    after: Company  # as before, if the game ended
    ending: int
    again: bool  # the same turn goes on
    leaf: int


class Run(NamedTuple):
    """A step, as far as its way leads. With neither `result` nor `needs`, this company does not go that way."""

    company: Company
    way: Way
    questions: frozenset[Question]
    result: Result | None = None
    needs: int | None = None  # the distribution to be drawn from next


class PieceTable:
    """Any call may raise Entangled: the interpreter alone shows whether the table can serve a board."""

    def __init__(self, board: Board, players: int, most_runs: int, most_pieces: int = MOST_PIECES) -> None:
        self.board = board
        self.players = players
        self.slots = Slots(board, players)
        self.distributions = Distributions()
        self.leaves = Leaves()
        self.pieces: list[tuple[int, ...]] = []  # the fields of each
        self._numbers: dict[tuple[int, ...], int] = {}
        self._runs: dict[tuple[Company, Way], Run] = {}
        self._by_sums: dict[tuple[Company, Way], Run] = {}  # those that only added up their dice
        self._after: dict[tuple[Company, Way], list[Run]] = {}  # those that go one draw further
        self.runs = 0  # of the interpreter
        self._unlike_a_stranger: dict[tuple[int, int, int], frozenset[int]] = {}
        self._noticed: dict[frozenset[Question], list[tuple[int, int]]] = {}

        fields = self.slots.fields
        self._stranger = [field.starts[0] for field in fields]
        self._stranger[SQUARE] = NOWHERE
        self._shared = [number for number in self.slots.first if fields[number].shared]
        self._most_pieces, self._most_runs = most_pieces, min(most_runs, _MOST_RUNS_ALONE)
        seats = ([field.starts[seat % len(field.starts)] for field in fields] for seat in range(players))
        self.start: Company = tuple(self._number(row) for row in seats)
        self._find_pieces()
        self._most_pieces, self._most_runs = len(self.pieces), most_runs

    def alone(self, piece: int) -> Company:
        return (piece, *[STRANGER] * (self.players - 1))

    def run(self, company: Company, way: Way = ()) -> Run:
        run = self._runs.get((company, way))
        if run is None:
            if len(self._runs) >= self._most_runs:
                raise Entangled("too many runs")
            distributions = self.distributions.all
            sums = tuple([(number, sum(distributions[number].outcomes[outcome])) for number, outcome in way])
            if like := self._by_sums.get((company, sums)):
                run = Run(company, way, like.questions, like.result, like.needs)
            else:
                run, saw_faces = self._play(company, way)
                if not saw_faces:
                    self._by_sums[company, sums] = run
            self._runs[company, way] = run
        return run

    def results_for(self, pieces: Company) -> Iterator[tuple[Way, Result]]:
        """Each way in which the step can go in a game with these pieces."""
        todo = [self.run(self.alone(pieces[0]))]
        while todo:
            run = todo.pop()
            if newcomers := [(seat, piece) for seat, piece in self.noticed(run) if pieces[seat] == piece]:
                todo.append(self.joined(run, *newcomers[0]))
            elif run.result:
                yield run.way, run.result
            else:
                todo += self._runs_after(run)

    def runs_to(self, ending: int) -> list[Run]:
        """Those so far that have this ending."""
        return [run for run in self._runs.values() if run.result and run.result.ending == ending]

    def joined(self, run: Run, seat: int, piece: int) -> Run:
        """The same run, with this piece in the place of a stranger."""
        return self.run((*run.company[:seat], piece, *run.company[seat + 1 :]), run.way)

    def ways_on(self, run: Run) -> dict[Way, float]:
        """Each way that goes one draw further, with the chance of that draw."""
        if run.needs is None:
            return {}
        chances = self.distributions.chances[run.needs].tolist()
        return {(*run.way, (run.needs, outcome)): chance for outcome, chance in enumerate(chances) if chance}

    def noticed(self, run: Run) -> list[tuple[int, int]]:
        """Each seat and piece that would have answered a question of this run otherwise than its stranger did."""
        if run.questions not in self._noticed:
            pairs = {(seat, piece) for seat, *asked in run.questions for piece in self._unlike(*asked)}
            self._noticed[run.questions] = sorted(pairs)
        return self._noticed[run.questions]

    def _unlike(self, field: int, low: int, high: int) -> frozenset[int]:
        if (field, low, high) not in self._unlike_a_stranger:
            usual = low <= self._stranger[field] <= high
            unlike = (piece for piece, row in enumerate(self.pieces) if (low <= row[field] <= high) != usual)
            self._unlike_a_stranger[field, low, high] = frozenset(unlike)
        return self._unlike_a_stranger[field, low, high]

    def _find_pieces(self) -> None:
        """Those that a piece can become alone, or by meeting one other, such as "freed, but still in the well"."""
        lone_runs: list[Run] = []
        done = 0
        while done < len(self.pieces):
            while done < len(self.pieces):
                lone_runs += self._runs_from(self.run(self.alone(done)))
                done += 1
            for run in lone_runs:
                nearest_seats = {piece: seat for seat, piece in reversed(self.noticed(run))}
                for piece, seat in nearest_seats.items():
                    list(self._runs_from(self.joined(run, seat, piece)))

    def _runs_from(self, first: Run) -> Iterator[Run]:
        todo = [first]
        while todo:
            run = todo.pop()
            yield run
            if run.needs is not None:
                todo += self._runs_after(run)

    def _runs_after(self, run: Run) -> list[Run]:
        if (run.company, run.way) not in self._after:
            self._after[run.company, run.way] = [self.run(run.company, way) for way in self.ways_on(run)]
        return self._after[run.company, run.way]

    def _play(self, company: Company, way: Way) -> tuple[Run, bool]:
        """And whether it looked at the faces of any dice."""
        self.runs += 1
        left = list(reversed(way))

        def draw(chance: Chance) -> Outcome:
            number = self.distributions.number(chance)
            distribution = self.distributions.all[number]
            if not distribution.tickets:
                raise Entangled("too many outcomes")
            if not left or left[-1][0] != number:
                raise _Pause(None if left else number)
            return distribution.outcomes[left.pop()[1]]

        rows = [self._stranger if piece == STRANGER else list(self.pieces[piece]) for piece in company]
        stage = Stage(self.board, self.slots, rows, draw)
        step: turns.Step | Fault
        try:
            step = turns.step(stage)
        except _Pause as pause:
            return Run(company, way, frozenset(stage.questions), needs=pause.args[0]), stage.saw_faces
        except Fault as fault:
            step = fault
        result = None if left else self._result(company, stage, step)
        return Run(company, way, frozenset(stage.questions), result), stage.saw_faces

    def _result(self, company: Company, stage: Stage, step: turns.Step | Fault) -> Result:
        ending, leaf = ending_of(step, self.players), self.leaves.number(stage.leaf(step))
        if isinstance(step, Fault) or ending != nodes.GOES_ON:
            return Result(company, ending, False, leaf)
        if step.passes > 1 or not stage.in_turn:
            raise Entangled("a change to the order of play")
        if step.passes and any(stage.rows[0][field] != self._stranger[field] for field in self._shared):
            raise Entangled("a shared value that outlasts the turn")
        after = tuple([STRANGER if row is self._stranger else self._number(row) for row in stage.rows])
        return Result(after, ending, not step.passes, leaf)

    def _number(self, row: list[int]) -> int:
        fields = tuple(row)
        if fields not in self._numbers:
            if len(self.pieces) >= self._most_pieces:
                raise Entangled("too many pieces, or one that only a meeting of three can make")
            self._numbers[fields] = len(self.pieces)
            self.pieces.append(fields)
            self._unlike_a_stranger.clear()
            self._noticed.clear()
        return self._numbers[fields]


class _Pause(Exception):
    """The way has no outcome for this draw."""
