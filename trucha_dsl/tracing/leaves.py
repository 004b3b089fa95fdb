"""What a step showed, apart from its change to the state."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from trucha_dsl.engine import events
from trucha_dsl.engine.expressions import Fault
from trucha_dsl.engine.turns import Step
from trucha_dsl.tracing import nodes

Counted = int | str  # a landing on that square, or one of TOTALS
TOTALS = ("turns", "throws", "asks")
_USUAL_EVENTS = 10  # in a step, at most
Number = TypeVar("Number", int, float)


class Leaf(NamedTuple):
    landings: tuple[int, ...]
    rules: tuple[str, ...]
    picks: tuple[tuple[str, int], ...]  # each a decision and its item
    words: int
    totals: tuple[int, int, int]  # what it adds to each of TOTALS
    fault: Fault | None

    def counts(self) -> list[tuple[Counted, int]]:
        totals = [(name, count) for name, count in zip(TOTALS, self.totals, strict=True) if count]
        return [*((square, 1) for square in self.landings), *totals]


class Listener:
    """The part of a `GameState` that hears one step."""

    def __init__(self) -> None:
        self.landings: list[int] = []
        self.rules: list[str] = []
        self.picks: list[tuple[str, int]] = []
        self.words = self.asks = self._events = 0
        self.in_turn = False  # a roll-off is no turn
        self.saw_faces = False

    def look_at_faces(self) -> None:
        self.saw_faces = True

    @property
    def usual_steps(self) -> int:
        """How many steps of the usual kind take as long as this one: a long chain of effects takes many."""
        return 1 + self._events // _USUAL_EVENTS

    def tell(self, event: events.Event) -> None:
        self._events += 1
        if type(event) is events.Landed:
            self.landings.append(event.square)
        elif type(event) is events.Began:
            self.in_turn = True
        elif type(event) is events.RuleApplied:
            self.rules.append(event.rule)
        elif type(event) is events.Decided:
            self.picks.append((event.decision, event.item))
        elif type(event) is events.Asked:
            self.asks += 1

    def leaf(self, result: Step | Fault) -> Leaf:
        if isinstance(result, Fault):
            totals, fault = (1, 1, self.asks), result.with_traceback(None)
        else:
            ends_turn = self.in_turn and (result.passes > 0 or result.blocked or result.winner is not None)
            totals, fault = (int(ends_turn), int(result.threw), self.asks), None
        return Leaf(tuple(self.landings), tuple(self.rules), tuple(self.picks), self.words, totals, fault)


def ending_of(result: Step | Fault, players: int) -> int:
    if isinstance(result, Fault):
        return players + nodes.FAULT
    if result.blocked:
        return players + nodes.BLOCKED
    return nodes.GOES_ON if result.winner is None else result.winner


class Leaves(list[Leaf]):
    """Each different leaf once."""

    def __init__(self) -> None:
        self._numbers: dict[object, int] = {}

    def number(self, leaf: Leaf) -> int:
        key = leaf if leaf.fault is None else (*leaf[:-1], leaf.fault.span, leaf.fault.message.key)
        number = self._numbers.setdefault(key, len(self))
        if number == len(self):
            self.append(leaf)
        return number

    def counts(self, visits: Sequence[Number]) -> dict[Counted, Number]:
        """How often each thing happens, given how often each leaf is reached."""
        counts: dict[Counted, Number] = {}
        for leaf, times in zip(self, visits, strict=False):
            for what, count in leaf.counts() if times > 0 else ():
                counts[what] = counts.get(what, 0) + count * times
        return counts
