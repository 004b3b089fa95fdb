"""The piece table in arrays, to take many games through a step at once. Runs are known by number here."""

import numpy as np

from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.pieces import STRANGER, Entangled
from trucha_dsl.tracing.pieces.table import PieceTable, Run

_MOST_CELLS = 8_000_000
_NOT_YET_RUN = -(2**30)


class Lookup:
    """Run number n is the start of piece n's step, among strangers. Meetings are added when games come to them."""

    def __init__(self, table: PieceTable) -> None:
        self.table = table
        self.runs: list[Run] = []
        others = table.players - 1
        # By run. One that needs a draw has a child for each ticket; a finished one is its own only child.
        self.tickets = np.zeros(0, np.int64)
        self.first_child = np.zeros(0, np.int64)
        self.after = np.zeros((table.players, 0), np.intp)
        self.ending = np.zeros(0, np.intp)
        self.again = np.zeros(0, np.bool_)
        self.threw = np.zeros(0, np.bool_)
        self.leaf = np.zeros(0, np.intp)
        self.watchful = np.zeros(0, np.bool_)  # it notices some piece
        self.children = np.zeros(0, np.intp)
        # With a piece let into a seat, a run's number grows by _meetings[_rows[seat - 1, run] + piece]: by 0 if the
        # piece is not noticed. Runs that notice nobody in a seat share the first row.
        self._rows = np.zeros((others, 0), np.intp)
        self._meetings = np.zeros(len(table.pieces), np.int32)
        self._add([table.run(table.alone(piece)) for piece in range(len(table.pieces))])

    def meet(self, run: Array, others: Array) -> Array:
        """The runs with every piece that they notice let in. `others[seat - 1, lane]` is the piece in that seat."""
        met = run
        for seat, pieces in enumerate(others, 1):
            met = self._let_in(met, seat, pieces)
        # A newcomer may lead a run to ask about a seat that it had passed over.
        if len(lanes := ((met != run) & self.watchful.take(met)).nonzero()[0]):
            met[lanes] = self.meet(met.take(lanes), others.take(lanes, axis=1))
        return met

    def _let_in(self, run: Array, seat: int, piece: Array) -> Array:
        cell = self._rows[seat - 1].take(run) + piece
        met: Array = run + self._meetings.take(cell)
        if met.min() >= 0:
            return met
        lanes = (met < 0).nonzero()[0]
        cells, firsts = np.unique(cell[lanes], return_index=True)
        numbers, newcomers = run[lanes[firsts]], piece[lanes[firsts]]
        first, pairs = len(self.runs), zip(numbers.tolist(), newcomers.tolist(), strict=True)
        self._add([self.table.joined(self.runs[number], seat, newcomer) for number, newcomer in pairs])
        self._meetings[cells] = np.arange(first, first + len(cells)) - numbers
        return self._let_in(run, seat, piece)

    def _add(self, runs: list[Run]) -> None:
        """Numbers these runs in order, and then all that they lead to by chance."""
        table, tickets, children = self.table, [], []
        for number, run in enumerate(runs, len(self.runs)):  # the list grows on the way
            if run.needs is None:
                tickets.append(0)
                children.append([number])
                continue
            distribution, numbers = table.distributions.all[run.needs], {}
            for way in table.ways_on(run):
                numbers[way[-1][1]] = len(self.runs) + len(runs)
                runs.append(table.run(run.company, way))
            outcomes = table.distributions.tickets[distribution.first_ticket :][: distribution.tickets]
            tickets.append(distribution.tickets)
            children.append([numbers[outcome] for outcome in outcomes.tolist()])
        self.runs += runs

        starts = np.cumsum([len(self.children), *map(len, children)])
        if starts[-1] + self._meetings.size > _MOST_CELLS:
            raise Entangled("too large a table")
        self.tickets = _extended(self.tickets, tickets)
        self.first_child = _extended(self.first_child, starts[:-1])
        self.children = _extended(self.children, [child for each in children for child in each])
        self._add_results(runs)
        self._add_meetings(runs)

    def _add_results(self, runs: list[Run]) -> None:
        results = [run.result for run in runs]
        nobody = (STRANGER,) * self.table.players
        self.after = _extended(self.after, np.transpose([each.after if each else nobody for each in results]))
        self.ending = _extended(self.ending, [each.ending if each else nodes.GOES_ON for each in results])
        self.again = _extended(self.again, [each.again if each else False for each in results])
        self.leaf = _extended(self.leaf, [each.leaf if each else 0 for each in results])
        self.threw = _extended(self.threw, [self.table.leaves[each.leaf].totals[1] if each else 0 for each in results])

    def _add_meetings(self, runs: list[Run]) -> None:
        rows = np.zeros((len(self._rows), len(runs)), np.intp)
        cells, size = [], len(self._meetings)
        for column, run in enumerate(runs):
            for seat, piece in self.table.noticed(run):
                if not rows[seat - 1, column]:
                    rows[seat - 1, column], size = size, size + len(self.table.pieces)
                cells.append(int(rows[seat - 1, column]) + piece)
        self._meetings = _extended(self._meetings, np.zeros(size - len(self._meetings)))
        self._meetings[cells] = _NOT_YET_RUN
        self._rows = _extended(self._rows, rows)
        self.watchful = _extended(self.watchful, rows.any(axis=0))


def _extended(array: Array, more: object) -> Array:
    return np.concatenate([array, np.asarray(more, array.dtype)], axis=-1)
