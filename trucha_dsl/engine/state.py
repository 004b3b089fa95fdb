"""The one interface through which the interpreter reaches a game: its state, its chance and its listeners.

Seats are numbered from the mover, who is 0. Play backs it with lists; `tracing` records it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from trucha_dsl.engine.chance import Chance, Outcome
from trucha_dsl.engine.events import Event
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board

ME = 0
FREE = -1

SQUARE = 0
SKIPS = 1
WAITS_ON = 2  # the square waited on, or FREE
PASS_FREES = 3  # the same square if a passing piece ends the wait, else FREE
WAIT_LEFT = 4  # turns; 0 for a wait with no limit
RETIRED = 5
HAS_THROWN = 6
THROW_NUMBER = 7
COUNTERS = 8  # the board's counters follow, in order


class Field(NamedTuple):
    start: int
    low: int
    high: int
    shared: bool = False


def fields_of(board: Board) -> list[Field]:
    return [
        Field(board.start, board.start, board.goal),
        Field(0, 0, limits.TURNS_HELD),
        Field(FREE, FREE, board.goal),
        Field(FREE, FREE, board.goal),
        Field(0, 0, limits.TURNS_HELD),
        Field(0, 0, 1),
        Field(0, 0, 1),
        Field(1, 1, limits.THROW_NUMBER, shared=True),
        *(Field(each.start, each.low, each.high, each.shared) for each in board.counters),
    ]


Subroutine = Callable[..., object]


class GameState(Protocol):
    board: Board
    players: int

    def get(self, field: int, seat: int) -> int: ...

    def where(self, field: int, seats: Sequence[int], low: int, high: int) -> Sequence[int]:
        """Those of `seats` whose value is from `low` to `high`."""

    def best(self, field: int, seats: Sequence[int], sign: int) -> int:
        """The first of `seats` with the greatest value times `sign`."""

    def put(self, field: int, seat: int, value: int) -> None: ...

    def add(self, field: int, seat: int, amount: int) -> None:
        """A change, clamped to the field's range."""

    def choose(self, chance: Chance) -> Outcome: ...

    def isolated(self, subroutine: Subroutine, *arguments: object) -> None:
        """Run `subroutine(game, *arguments)`, which takes no chance and tells its caller nothing.

        What it reads cannot steer the rest of the throw, so `tracing` keeps a separate table for it.
        """

    def tell(self, event: Event) -> None: ...
