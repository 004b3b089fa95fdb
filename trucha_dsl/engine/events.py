"""What happened, as data. Every view of a game is made from these.

The interpreter numbers seats from the mover, and leaves blank the fields that it would have to read
only to tell them. A game fills those in, and numbers the seats from 1.
"""

import re
from abc import abstractmethod
from enum import Flag, auto
from functools import cache
from typing import Any, Literal

from trucha_dsl.model.records import Record


class Trait(Flag):
    NONE = 0
    NAMES_OTHER = auto()  # its field `other` is a seat, or None
    BEGINS = auto()  # it is the first of a step
    QUOTES = auto()  # it carries a text of the board's


class BaseEvent(Record):
    seat: int

    @property
    @abstractmethod
    def traits(self) -> Trait: ...

    def record(self) -> dict[str, Any]:
        """The event as JSON data."""
        return {
            "type": _snake_case(type(self).__name__),
            **{name: _listed(value) for name, value in vars(self).items()},
        }


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


class Began(BaseEvent):
    """A throw or a missed turn begins."""

    traits = Trait.BEGINS


class RolledOff(BaseEvent):
    """This seat starts."""

    traits = Trait.BEGINS


class Missed(BaseEvent):
    reason: Literal["skip", "wait"]
    square: int = 0
    traits = Trait.NONE


class Threw(BaseEvent):
    dice: tuple[int, ...]
    total: int
    side: bool
    traits = Trait.NONE


class Walked(BaseEvent):
    """`legs` are the runs of squares stepped on, each as its first and last square."""

    origin: int
    to: int
    legs: tuple[tuple[int, int], ...]
    manner: Literal["forward", "backward", "bounce", "wrap"]
    traits = Trait.NONE


class Overshot(BaseEvent):
    """A walk was cancelled because it would pass the goal."""

    square: int
    traits = Trait.NONE


class Jumped(BaseEvent):
    to: int
    origin: int = 0
    traits = Trait.NONE


class Swapped(BaseEvent):
    """Two jumps follow."""

    other: int
    traits = Trait.NAMES_OTHER


class Landed(BaseEvent):
    square: int
    group: str | None
    traits = Trait.NONE


class RuleApplied(BaseEvent):
    rule: str
    traits = Trait.NONE


class Skipped(BaseEvent):
    turns: int
    traits = Trait.NONE


class Held(BaseEvent):
    square: int
    until: Literal["lands", "passes"]
    turns: int | None
    traits = Trait.NONE


class Freed(BaseEvent):
    """`other` is who did it: nobody if the time ran out or the piece was moved."""

    cause: Literal["lands", "passes", "release", "moved", "time"]
    other: int | None = None
    traits = Trait.NAMES_OTHER


class Retired(BaseEvent):
    traits = Trait.NONE


class Drew(BaseEvent):
    deck: str
    card: int
    text: str
    traits = Trait.QUOTES


class Reshuffled(BaseEvent):
    """The last card was drawn, and the deck is whole again."""

    deck: str
    traits = Trait.NONE


class Decided(BaseEvent):
    """`forced` if it was the only item open."""

    decision: str
    item: int
    text: str | None
    forced: bool
    traits = Trait.QUOTES


class Paid(BaseEvent):
    """With the seat `other`, or the counter `shared`. Two `Counted` follow, unless nothing moved."""

    verb: Literal["pay", "take"]
    counter: str
    amount: int
    other: int | None
    shared: str | None
    traits = Trait.NAMES_OTHER


class Counted(BaseEvent):
    """Told just after the change."""

    counter: str
    shared: bool
    change: int = 0
    value: int = 0
    traits = Trait.NONE


class Said(BaseEvent):
    text: str
    traits = Trait.QUOTES


class Asked(BaseEvent):
    yes: bool
    text: str
    deck: str | None
    answer: str | None = None
    card: int | None = None
    traits = Trait.QUOTES


class Wanted(BaseEvent):
    yes: bool
    text: str
    traits = Trait.QUOTES


class Chose(BaseEvent):
    other: int
    traits = Trait.NAMES_OTHER


class Again(BaseEvent):
    traits = Trait.NONE


class TurnEnded(BaseEvent):
    """`end turn` ran."""

    traits = Trait.NONE


class Placed(BaseEvent):
    place: int
    traits = Trait.NONE


class Won(BaseEvent):
    traits = Trait.NONE


class Blocked(BaseEvent):
    traits = Trait.NONE


Event = (
    Began | Missed | Threw | Walked | Overshot | Jumped | Swapped | Landed | RuleApplied | Skipped | Held
    | Freed | Retired | Drew | Counted | Said | Asked | Chose | Again | Won | Blocked
    | RolledOff | Reshuffled | Decided | Paid | Wanted | TurnEnded | Placed
)  # fmt: skip
