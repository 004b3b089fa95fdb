"""Everything that is left to chance or choice, and the outcomes that each can have."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple, assert_never

from trucha_dsl.model.board import Deck
from trucha_dsl.model.effects import Ask, Dice


class Pick(NamedTuple):
    """The mover picks one of these seats."""

    seats: tuple[int, ...]


Chance = Dice | Deck | Ask | Pick
Outcome = tuple[int, ...]  # the faces; else one number: a card's index, 1 for yes, or a seat


def draw(chance: Chance, below: Callable[[int], int]) -> Outcome:
    """One outcome, given a source of uniform numbers. Seeds depend on every detail of this."""
    match chance:
        case Dice(count, faces):
            return tuple(faces[below(len(faces))] for _ in range(count))
        case Deck():
            ticket = below(sum(card.copies for card in chance.cards))
            index = 0
            while (ticket := ticket - chance.cards[index].copies) >= 0:
                index += 1
            return (index,)
        case Ask():
            return (int(below(100) < chance.percent),)
        case Pick(seats):
            return (seats[below(len(seats))],)
    assert_never(chance)


def weighted_outcomes(chance: Chance, most: int) -> list[tuple[Outcome, int]] | None:
    """Every outcome with its weight, which may be 0; None for dice with more than `most`."""
    match chance:
        case Dice(count, faces):
            return _dice_outcomes(count, faces, most)
        case Deck():
            return [((index,), card.copies) for index, card in enumerate(chance.cards)]
        case Ask():
            return [((1,), chance.percent), ((0,), 100 - chance.percent)]
        case Pick(seats):
            return [((seat,), 1) for seat in seats]
    assert_never(chance)


def _dice_outcomes(count: int, faces: Sequence[int], most: int) -> list[tuple[Outcome, int]] | None:
    sides = Counter(faces)
    if comb(len(sides) + count - 1, count) > most:
        return None
    outcomes = []
    for shown in combinations_with_replacement(sides, count):
        orders = factorial(count) // prod(factorial(times) for times in Counter(shown).values())
        outcomes.append((shown, orders * prod(sides[face] for face in shown)))
    return outcomes
