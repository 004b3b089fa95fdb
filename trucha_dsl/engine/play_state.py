"""The state of real play: values in lists, and the events in a log."""

from collections.abc import Callable, Sequence
from typing import get_args

from trucha_dsl.engine import events
from trucha_dsl.engine.chance import Chance, Outcome
from trucha_dsl.engine.state import SQUARE, Subroutine, fields_of
from trucha_dsl.model.board import Board, Card

_NAMING_OTHERS = {kind for kind in get_args(events.Event) if events.Trait.NAMES_OTHER in kind.traits}


class PlayState:
    def __init__(self, board: Board, players: int, choose: Callable[[Chance], Outcome]) -> None:
        self.board = board
        self.players = players
        self._choose = choose
        self.fields = fields_of(board)
        # Each list starts at the mover, and is turned as play passes on.
        self.values = [field.opening(players) for field in self.fields]
        self.seats = list(range(1, players + 1))
        self.events: list[events.Event] = []
        self.question: tuple[int, Card] | None = None  # the one last shown, with its place in its deck
        self._last_change = (0, 0)

    def pass_on(self, seats: int) -> None:
        for values in (self.seats, *self.values):
            if len(values) > 1:
                values += values[:seats]
                del values[:seats]

    def by_seat(self, field: int) -> list[int]:
        """A field's values from seat 1 on."""
        first = self.seats.index(1)
        return self.values[field][first:] + self.values[field][:first]

    def get(self, field: int, seat: int) -> int:
        values = self.values[field]
        return values[seat % len(values)]

    def where(self, field: int, seats: Sequence[int], low: int, high: int) -> Sequence[int]:
        values = self.values[field]
        return [seat for seat in seats if low <= values[seat] <= high]

    def best(self, field: int, seats: Sequence[int], sign: int) -> int:
        return max(seats, key=lambda seat: sign * self.values[field][seat])

    def put(self, field: int, seat: int, value: int) -> None:
        values = self.values[field]
        seat %= len(values)
        self._last_change = (value - values[seat], value)
        values[seat] = value

    def add(self, field: int, seat: int, amount: int) -> None:
        bounds = self.fields[field]
        self.put(field, seat, min(max(self.get(field, seat) + amount, bounds.low), bounds.high))

    def choose(self, chance: Chance) -> Outcome:
        return self._choose(chance)

    def look_at_faces(self) -> None:
        pass

    def isolated(self, subroutine: Subroutine, *arguments: object) -> None:
        subroutine(self, *arguments)

    def tell(self, event: events.Event) -> None:
        if type(event) is events.Jumped:
            event.origin = self.get(SQUARE, event.seat)
        elif type(event) is events.Missed:
            event.square = self.get(SQUARE, event.seat)
        elif type(event) is events.Counted:
            event.change, event.value = self._last_change
        elif type(event) is events.Asked and event.deck and self.question:
            event.card, card = self.question
            event.text, event.answer = card.text, card.answer
        if type(event) in _NAMING_OTHERS and (other := vars(event)["other"]) is not None:
            vars(event)["other"] = self.seats[other]
        event.seat = self.seats[event.seat]
        self.events.append(event)
