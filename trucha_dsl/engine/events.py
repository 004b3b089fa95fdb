"""What happened, as data. Every view of a game is made from these.

The interpreter numbers seats from the mover, and leaves blank the fields that it would have to read
only to tell them. A game fills those in, and numbers the seats from 1.
"""

import re
from dataclasses import dataclass
from typing import Any, Literal


@dataclass
class BaseEvent:
    seat: int

    def record(self) -> dict[str, Any]:
        """The event as JSON data."""
        kind = re.sub(r"(?<!^)(?=[A-Z])", "_", type(self).__name__).lower()
        return {"type": kind, **{name: _listed(value) for name, value in vars(self).items()}}


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


@dataclass
class Began(BaseEvent):
    """A throw or a missed turn begins."""


@dataclass
class Missed(BaseEvent):
    reason: Literal["skip", "wait"]
    square: int = 0


@dataclass
class Threw(BaseEvent):
    dice: tuple[int, ...]
    total: int
    side: bool


@dataclass
class Walked(BaseEvent):
    """`legs` are the runs of squares stepped on, each as its first and last square."""

    origin: int
    to: int
    legs: tuple[tuple[int, int], ...]
    manner: Literal["forward", "backward", "bounce", "wrap"]


@dataclass
class Overshot(BaseEvent):
    """A walk was cancelled because it would pass the goal."""

    square: int


@dataclass
class Jumped(BaseEvent):
    to: int
    origin: int = 0


@dataclass
class Swapped(BaseEvent):
    """Two jumps follow."""

    other: int


@dataclass
class Landed(BaseEvent):
    square: int
    group: str | None


@dataclass
class RuleApplied(BaseEvent):
    rule: str


@dataclass
class Skipped(BaseEvent):
    turns: int


@dataclass
class Held(BaseEvent):
    square: int
    until: Literal["lands", "passes"]
    turns: int | None


@dataclass
class Freed(BaseEvent):
    """`other` is who did it: nobody if the time ran out or the piece was moved."""

    cause: Literal["lands", "passes", "release", "moved", "time"]
    other: int | None = None


@dataclass
class Retired(BaseEvent):
    pass


@dataclass
class Drew(BaseEvent):
    deck: str
    card: int
    text: str


@dataclass
class Counted(BaseEvent):
    """Told just after the change."""

    counter: str
    shared: bool
    change: int = 0
    value: int = 0


@dataclass
class Said(BaseEvent):
    text: str


@dataclass
class Asked(BaseEvent):
    yes: bool
    text: str
    deck: str | None
    answer: str | None = None


@dataclass
class Chose(BaseEvent):
    other: int


@dataclass
class Again(BaseEvent):
    pass


@dataclass
class Won(BaseEvent):
    pass


@dataclass
class Blocked(BaseEvent):
    pass


Event = (
    Began | Missed | Threw | Walked | Overshot | Jumped | Swapped | Landed | RuleApplied | Skipped | Held
    | Freed | Retired | Drew | Counted | Said | Asked | Chose | Again | Won | Blocked
)  # fmt: skip
