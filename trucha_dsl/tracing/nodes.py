"""The kinds of node in a decision tree, and the columns of its table."""

from typing import NamedTuple

from trucha_dsl.engine.expressions import Fault

# Kinds, with the meaning of columns A to D.
READ = 0  # slot; the answer is its value
WHERE = 1  # first slot, seats as bits, low, high; the answer is the seats in range, as bits
BEST = 2  # first slot, seats as bits, sign; the answer is a seat
CHANCE = 3  # distribution, its first ticket, its number of tickets (0 if too many); the answer is an outcome
PUT = 4  # slot, value
ADD = 5  # slot, amount, low, high
CALL = 6  # the subroutine's ENTER node
ENTER = 7
RETURN = 8
END = 9  # leaf, seats passed, ending, whether it was a throw

# Columns. A node's children are edges[BASE + answer - LOW], for SIZE answers; edges[BASE + SIZE] is MISSING.
KIND, A, B, C, D, BASE, LOW, SIZE = range(8)
MISSING = 0

# Endings: a winning seat, counted from the mover, or `players` plus one of the last three.
GOES_ON = -1
BLOCKED, FAULT, ENDLESS = range(3)

Operation = tuple[int, int, int, int, int]


class Leaf(NamedTuple):
    """What a path through one step showed."""

    landings: tuple[int, ...]
    rules: tuple[str, ...]
    words: int
    fault: Fault | None
