"""Looking for the shortest script that two boards play differently: every game while that is cheap, then samples."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from trucha_dsl.comparing.lockstep import Need, Result, Runner, Snapshot, views
from trucha_dsl.engine.chance import Chance, Outcome, Will, draw, weighted, weighted_outcomes
from trucha_dsl.engine.seeds import Stream
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Dice

ALL_COUNTS = range(1, limits.PLAYERS + 1)
# Throws on each board, by the number of players. They are counted, not timed, so every machine gives one answer.
_SEARCHED = {1: 20_000, 2: 30_000, 3: 4_000, 4: 1_500}
_SEARCHED_LARGER = 150
_SAMPLED = {1: 3_000, 2: 4_000, 3: 2_000, 4: 1_000}
_SAMPLED_LARGER = 500
_MOST_OUTCOMES = 5_000  # of one throw of dice

# play: the pieces or the result differ. words: a word can come on one board only. counters: one of a board's own has
# a value. chances: the same words can come, but not as often, or not by the same means.
Kind = Literal["play", "words", "counters", "chances"]


class Parting(NamedTuple):
    """Where two games part: in the last of so many throws, after these words."""

    kind: Kind
    players: int
    words: tuple[str, ...]
    throws: int
    needs: tuple[Need | None, Need | None] = (None, None)  # what each board wants next, within that throw

    @property
    def length(self) -> int:
        """In words. Where both boards want one more, and not the same, it takes that word to tell them apart."""
        return len(self.words) + 1 if self.kind == "words" and all(self.needs) else len(self.words)


@dataclass
class Search:
    """`complete` are the numbers of players for which no game differs, or none shorter than `parting`."""

    partings: dict[Kind, Parting] = field(default_factory=dict)
    complete: list[int] = field(default_factory=list)
    sampled: list[int] = field(default_factory=list)

    @property
    def in_play(self) -> Parting | None:
        """Of two as short, the one that both boards can replay."""
        found = [self.partings[kind] for kind in ("play", "words") if kind in self.partings]
        return min(found, key=lambda each: each.length, default=None)

    @property
    def parting(self) -> Parting | None:
        """A counter that one board lacks is often its own bookkeeping, so a game in which pieces differ says more."""
        return self.in_play or self.partings.get("counters") or self.partings.get("chances")


def search(old: Board, new: Board, counts: Sequence[int] = ALL_COUNTS, effort: float = 1) -> Search:
    found = Search()
    for players in counts:
        games = _Games(old, new, players, found)
        if games.try_all(int(effort * _SEARCHED.get(players, _SEARCHED_LARGER))):
            found.complete.append(players)
        else:
            games.sample(int(effort * _SAMPLED.get(players, _SAMPLED_LARGER)))
            found.sampled.append(players)
    return found


class _Point(NamedTuple):
    """Both games between throws, and the outcomes so far of the throw that follows."""

    old: Snapshot
    new: Snapshot
    outcomes: tuple[Outcome, ...]
    words: tuple[str, ...]
    throws: int


class _Games:
    def __init__(self, old: Board, new: Board, players: int, found: Search) -> None:
        self._old, self._new, self._players, self._found = Runner(old, players), Runner(new, players), players, found
        self._old_views, self._new_views = views(old, new)
        self._limit = found.in_play.length if found.in_play else limits.NUMBER  # only fewer words are news
        self._start = _Point(self._old.opening, self._new.opening, (), (), 0)
        self._look(self._start, self._start.old, self._start.new, 0)

    def try_all(self, budget: int) -> bool:
        """In order of words. False if it had to give up."""
        todo, seen = deque([self._start]), set()
        while todo and len(todo[0].words) < self._limit:
            if budget <= 0:
                return False
            budget -= 1
            point = todo.popleft()
            match after := self._advance(point):
                case Need():
                    if (outcomes := _outcomes(after.chance)) is None:
                        return False
                    if len(todo) <= budget:  # else the budget ends before these would have their turn
                        todo += (_with(point, after, each) for each in outcomes)
                case _Point():
                    # No rule knows a seat's number, so games that differ only in those go on alike.
                    key = (after.old.values, after.new.values, after.old.mid_turn, after.new.mid_turn)
                    if key not in seen:
                        seen.add(key)
                        todo.appendleft(after)
        return True

    def sample(self, budget: int) -> None:
        stream, point = Stream(self._players), self._start
        for _ in range(budget):
            after = self._advance(point) if len(point.words) < self._limit else None
            if isinstance(after, Need):
                point = _with(point, after, _any_outcome(after.chance, stream))
            else:
                point = after or self._start

    def _advance(self, point: _Point) -> _Point | Need | None:
        """The point after the throw, or what both want first. None where the games end, or part."""
        old, new = self._old.throw(point.old, point.outcomes), self._new.throw(point.new, point.outcomes)
        throws = point.throws + 1
        if isinstance(old, Snapshot) and isinstance(new, Snapshot):
            goes_on = self._look(point, old, new, throws) and not old.is_over
            return _Point(old, new, (), point.words, throws) if goes_on else None
        if isinstance(old, Need) and isinstance(new, Need):
            if old != new and (kind := _mismatch(old, new)):
                self._note(kind, point, throws, old, new)
                return old if kind == "chances" else None
            return old
        if old is not None or new is not None:
            self._note("words" if Need in (type(old), type(new)) else "play", point, throws, old, new)
        return None

    def _look(self, point: _Point, old: Snapshot, new: Snapshot, throws: int) -> bool:
        """Whether the table looks the same in both games."""
        if self._old_views.table(old) != self._new_views.table(new):
            self._note("play", point, throws)
            return False
        if self._old_views.own_counters(old) != self._new_views.own_counters(new):
            self._note("counters", point, throws)
        return True

    def _note(self, kind: Kind, point: _Point, throws: int, old: Result = None, new: Result = None) -> None:
        needs = (old if isinstance(old, Need) else None, new if isinstance(new, Need) else None)
        parting, known = Parting(kind, self._players, point.words, throws, needs), self._found.partings.get(kind)
        if known is None or parting.length < known.length:
            self._found.partings[kind] = parting
            if shortest := self._found.in_play:
                self._limit = shortest.length


def _mismatch(old: Need, new: Need) -> Kind | None:
    before, after = old.odds, new.odds
    if before.keys() != after.keys() or old.seats != new.seats:
        return "words"
    return "chances" if before != after or isinstance(old.chance, Will) != isinstance(new.chance, Will) else None


def _with(point: _Point, need: Need, outcome: Outcome) -> _Point:
    return _Point(point.old, point.new, (*point.outcomes, outcome), (*point.words, need.word(outcome)), point.throws)


@cache
def _dice_outcomes(dice: Dice) -> list[Outcome] | None:
    listed = weighted_outcomes(dice, _MOST_OUTCOMES)
    return None if listed is None else [outcome for outcome, _ in listed]


def _outcomes(chance: Chance) -> list[Outcome] | None:
    """Also an answer to which the board gives no chance: a person can give it."""
    return _dice_outcomes(chance) if isinstance(chance, Dice) else [(number,) for number in weighted(chance)]


def _any_outcome(chance: Chance, stream: Stream) -> Outcome:
    """Rare cards and answers as often as any others."""
    if isinstance(chance, Dice):
        return draw(chance, stream.below)
    numbers = list(weighted(chance))
    return (numbers[stream.below(len(numbers))],)
