"""The tree of a resolved effect. Groups, counters and decks are indexes into the Board's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Literal

from trucha_dsl.diagnostics import Span

Who = Literal["me", "others", "everyone", "occupants", "leader", "last", "next_player", "previous_player", "chosen"]
TermName = Literal[
    "roll", "here", "origin", "start", "goal", "players", "throw_number", "first_throw", "doubles", "occupied"
]


class Node:
    def children(self) -> Iterator[Node]:
        for field in fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            for item in value if type(value) is tuple else (value,):
                if isinstance(item, Node):
                    yield item

    def descendants(self) -> Iterator[Node]:
        """This node and all below it."""
        todo = [self]
        while todo:
            node = todo.pop()
            yield node
            todo.extend(node.children())


# Expressions


@dataclass(frozen=True)
class Constant(Node):
    value: int | bool


@dataclass(frozen=True)
class Term(Node):
    name: TermName


@dataclass(frozen=True)
class Dice(Node):
    count: int
    faces: range | tuple[int, ...]
    span: Span


@dataclass(frozen=True)
class SquareOf(Node):
    group: int


@dataclass(frozen=True)
class CounterValue(Node):
    counter: int


@dataclass(frozen=True)
class Unary(Node):
    operator: Literal["-", "not"]
    operand: Expression


@dataclass(frozen=True)
class Arithmetic(Node):
    """A flat run of operators of one precedence, so that a long sum is not a deep tree."""

    operands: tuple[Expression, ...]
    operators: tuple[str, ...]
    span: Span


@dataclass(frozen=True)
class Compare(Node):
    left: Expression
    operator: str
    right: Expression
    span: Span


@dataclass(frozen=True)
class Combine(Node):
    operator: Literal["and", "or", "min", "max"]
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Either(Node):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True)
class Rolled(Node):
    faces: tuple[Expression, ...]
    span: Span


@dataclass(frozen=True)
class At(Node):
    groups: tuple[int, ...]


@dataclass(frozen=True)
class About(Node):
    what: Literal["count", "position"]
    who: Who


@dataclass(frozen=True)
class Ask(Node):
    """`text` is a choice; `deck` gives a question instead."""

    text: str
    deck: int | None
    percent: int


Expression = (
    Constant | Term | Dice | SquareOf | CounterValue | Unary | Arithmetic | Compare | Combine | Either
    | Rolled | At | About | Ask
)  # fmt: skip

UNKNOWN = Constant(0)  # stands in for a part with a reported mistake; never in a board that loaded


# Actions


@dataclass(frozen=True)
class Seek(Node):
    way: Literal["next", "previous", "nearest"]
    group: int


@dataclass(frozen=True)
class Go(Node):
    """To the first of `targets` that exists."""

    walking: bool
    targets: tuple[Seek | Expression, ...]
    or_stay: bool
    span: Span


@dataclass(frozen=True)
class Walk(Node):
    way: Literal["advance", "back", "continue"]
    steps: Expression
    span: Span


@dataclass(frozen=True)
class Simple(Node):
    verb: Literal["land", "stay", "roll_again", "retire"]
    span: Span


@dataclass(frozen=True)
class Skip(Node):
    turns: Expression


@dataclass(frozen=True)
class Wait(Node):
    until: Literal["lands", "passes"]
    turns: Expression | None


@dataclass(frozen=True)
class Release(Node):
    who: Who


@dataclass(frozen=True)
class Swap(Node):
    who: Who


@dataclass(frozen=True)
class Draw(Node):
    deck: int
    span: Span


@dataclass(frozen=True)
class Change(Node):
    verb: Literal["gain", "lose", "set"]
    counter: int
    amount: Expression


@dataclass(frozen=True)
class Say(Node):
    text: str


Action = Go | Walk | Simple | Skip | Wait | Release | Swap | Draw | Change | Say
MOVES = (Go, Walk, Swap, Draw)  # the actions that may move a piece, besides `land`


# Sentences


@dataclass(frozen=True)
class Clause(Node):
    """The part of a chain that has one subject."""

    who: Who
    actions: tuple[Action, ...]


@dataclass(frozen=True)
class If(Node):
    condition: Expression
    then: Sentence
    otherwise: Sentence | None


@dataclass(frozen=True)
class Block(Node):
    sentences: tuple[Sentence, ...]


Sentence = Clause | If | Block
