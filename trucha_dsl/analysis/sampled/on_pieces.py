"""Playing many games at once through the piece table.

All lanes play a turn together, so no state is ever turned round. Most steps are one draw and one look-up. Only the
*odd* lanes get more work: those with a meeting, a further draw, another throw or an ending.
"""

import numpy as np

from trucha_dsl.analysis.sampled.tally import Scoresheet, Tally
from trucha_dsl.analysis.work import PIECE_RUN, Work
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array
from trucha_dsl.tracing.pieces import STRANGER
from trucha_dsl.tracing.pieces.lookup import Lookup
from trucha_dsl.tracing.streams import MULTIPLIER, tickets_drawn

_LANES = 16_384
PASS = 60e-6  # the work of a step for all lanes, however few
STEP = 25e-9  # and for each


def play(lookup: Lookup, streams: Array, max_throws: int, work: Work) -> Tally:
    """One game for each stream. A lane whose game ends takes up the next."""
    games = _Games(lookup, streams, max_throws, work)
    while len(games.game):
        games.play_turn()
    games.sheet.note_steps(lookup.leaf[: len(games.visits)], games.visits)
    return games.sheet.tally()


class _Games:
    def __init__(self, lookup: Lookup, streams: Array, max_throws: int, work: Work) -> None:
        self._lookup, self._all_streams, self._max_throws, self._work = lookup, streams, max_throws, work
        self.sheet = Scoresheet(streams, lookup.table.players, lookup.table.leaves)
        self.visits = np.zeros(0, np.int64)  # to each run
        self._turn, self._begun = 0, min(len(streams), _LANES)
        self._starts_watch = lookup.watchful[: len(lookup.table.pieces)].any()
        self._catch_up()
        # By lane:
        self.game = np.arange(self._begun)
        self._pieces = [np.full(self._begun, piece, np.intp) for piece in lookup.table.start]  # the mover's first
        self._streams = streams[: self._begun].copy()
        self._first_turn = np.zeros(self._begun, np.int64)
        self._throws = np.zeros(self._begun, lookup.threw.dtype)

    def _catch_up(self) -> None:
        """With the runs that meetings have added."""
        lookup = self._lookup
        self._multiplier = np.where(lookup.tickets > 0, np.uint64(MULTIPLIER), np.uint64(1))
        self._unsettled = lookup.watchful | (lookup.tickets > 0)
        self._odd = self._unsettled | lookup.again | (lookup.ending != nodes.GOES_ON)
        self._odd |= (lookup.after[1:] != STRANGER).any(axis=0)
        self.visits = np.append(self.visits, np.zeros(len(lookup.runs) - len(self.visits), np.int64))

    def play_turn(self) -> None:
        self._turn += 1
        over: list[tuple[Array, Array]] = []
        again = self._step(slice(None), over)
        while len(again):
            again = self._step(again, over)
        self._pieces.append(self._pieces.pop(0))
        if over:
            self._replace(*map(np.concatenate, zip(*over, strict=True)))

    def _step(self, lanes: Array | slice, over: list[tuple[Array, Array]]) -> Array:
        """Returns the lanes that throw again, and adds to `over` those that are over, with their endings."""

        def among(chosen: Array) -> Array:
            return chosen if isinstance(lanes, slice) else lanes.take(chosen)

        lookup, run = self._lookup, self._pieces[0][lanes]
        self._work.spend(PASS + STEP * len(run))
        if self._starts_watch:
            run = self._meet(run, among(np.arange(len(run))))
        run = self._draw(run, lanes)
        odd = self._odd.take(run).nonzero()[0]
        odd_lanes, odd_run = among(odd), run.take(odd)
        if len(unsettled := self._unsettled.take(odd_run).nonzero()[0]):
            settled = self._settle(odd_run.take(unsettled), odd_lanes.take(unsettled))
            run[odd.take(unsettled)] = odd_run[unsettled] = settled
        self.visits += np.bincount(run, minlength=len(self.visits))
        if isinstance(lanes, slice):
            self._pieces[0] = lookup.after[0].take(run)
        else:
            self._pieces[0][lanes] = lookup.after[0].take(run)
        self._throws[lanes] = throws = self._throws[lanes] + lookup.threw.take(run)

        if throws.max() >= self._max_throws:  # seldom, so all lanes may as well be looked at
            odd_lanes, odd_run = among(np.arange(len(run))), run
            is_over = (lookup.ending.take(run) != nodes.GOES_ON) | (throws >= self._max_throws)
        else:
            is_over = lookup.ending.take(odd_run) != nodes.GOES_ON
        if len(ended := is_over.nonzero()[0]):
            over.append((odd_lanes.take(ended), lookup.ending.take(odd_run.take(ended))))
        return odd_lanes.compress(lookup.again.take(odd_run) & ~is_over)

    def _draw(self, run: Array, lanes: Array | slice) -> Array:
        """A run that needs no draw stays as it is, and so does its stream."""
        lookup = self._lookup
        streams = self._streams[lanes]
        streams *= self._multiplier.take(run)
        if not isinstance(lanes, slice):
            self._streams[lanes] = streams
        child = tickets_drawn(streams, lookup.tickets.take(run))
        child += lookup.first_child.take(run)
        return lookup.children.take(child.astype(np.intp, copy=False))

    def _meet(self, run: Array, lanes: Array) -> Array:
        runs = self._lookup.table.runs
        run = self._lookup.meet(run, [pieces.take(lanes) for pieces in self._pieces[1:]])
        self._work.spend(PASS + PIECE_RUN * (self._lookup.table.runs - runs))
        if len(self._lookup.runs) > len(self.visits):
            self._catch_up()
        return run

    def _settle(self, run: Array, lanes: Array) -> Array:
        """Meetings and draws, in turn, until each run is finished. The others' pieces are changed here."""
        lookup = self._lookup
        run = self._meet(run, lanes)
        while len(drawing := lookup.tickets.take(run).nonzero()[0]):
            run[drawing] = self._meet(self._draw(run.take(drawing), lanes.take(drawing)), lanes.take(drawing))
        for pieces, after in zip(self._pieces[1:], lookup.after[1:], strict=True):
            changed = after.take(run)
            met = (changed != STRANGER).nonzero()[0]
            pieces[lanes.take(met)] = changed.take(met)
        return run

    def _replace(self, lanes: Array, endings: Array) -> None:
        turns = self._turn - self._first_turn.take(lanes)
        self.sheet.note_ends(self.game.take(lanes), endings, turns - 1, turns, self._throws.take(lanes))
        waiting = len(self._all_streams) - self._begun
        fresh, spent = lanes[:waiting], lanes[waiting:]
        for pieces, start in zip(self._pieces, self._lookup.table.start, strict=True):
            pieces[fresh] = start
        self.game[fresh] = np.arange(self._begun, self._begun + len(fresh))
        self._streams[fresh] = self._all_streams[self._begun : self._begun + len(fresh)]
        self._first_turn[fresh], self._throws[fresh] = self._turn, 0
        self._begun += len(fresh)
        if len(spent):
            kept = np.delete(np.arange(len(self.game)), spent)
            self.game, self._streams, self._first_turn, self._throws, *self._pieces = (
                each.take(kept) for each in (self.game, self._streams, self._first_turn, self._throws, *self._pieces)
            )
