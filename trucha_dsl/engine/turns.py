"""One step of a game: a throw or a missed turn. The numbers are those of "A turn" in the reference."""

from typing import NamedTuple

from trucha_dsl.engine import events, moves
from trucha_dsl.engine.actions import Throw
from trucha_dsl.engine.state import HAS_THROWN, ME, RETIRED, SKIPS, SQUARE, THROW_NUMBER, WAIT_LEFT, Door
from trucha_dsl.model import effects as tree
from trucha_dsl.model.board import Rule


class Step(NamedTuple):
    """`passes` is how many seats further on play goes: 0 if the same turn goes on."""

    threw: bool
    passes: int = 0
    winner: int | None = None
    blocked: bool = False


def step(door: Door) -> Step:
    door.tell(events.Began(ME))
    if moves.is_held(door, ME):  # 1
        _miss(door)
        return Step(threw=False, passes=_next_seat(door))
    board, throw = door.board, Throw(door)

    dice = board.dice  # 2
    while isinstance(dice, tree.Either):
        dice = dice.then if throw.value(dice.condition) else dice.otherwise
    assert isinstance(dice, tree.Dice)
    throw.faces = throw.throw(dice, side=False)

    if not any(_apply(rule, throw) for rule in board.rules if rule.when == "instead_of_move"):  # 3
        throw.walk((ME,), sum(throw.faces), dice.span)
        throw.run(throw.land(dice.span))
    for rule in board.rules:  # 4
        if rule.when == "after_move":
            _apply(rule, throw)
    door.put(HAS_THROWN, ME, 1)

    for seat in throw.playing(door.where(SQUARE, range(door.players), board.goal, board.goal)):  # 5
        door.tell(events.Won(seat))
        return Step(threw=True, winner=seat)
    if all(_out_for_good(door, seat) for seat in range(door.players)):  # 6
        door.tell(events.Blocked(ME))
        return Step(threw=True, blocked=True)
    if throw.again and not moves.is_held(door, ME) and not door.get(RETIRED, ME):  # 7
        door.add(THROW_NUMBER, ME, 1)
        door.tell(events.Again(ME))
        return Step(threw=True)
    door.put(THROW_NUMBER, ME, 1)
    return Step(threw=True, passes=_next_seat(door))


def _miss(door: Door) -> None:
    waiting = moves.is_waiting(door, ME)
    door.tell(events.Missed(ME, "wait" if waiting else "skip"))
    door.add(SKIPS, ME, -1)
    if waiting and (left := door.get(WAIT_LEFT, ME)):
        door.put(WAIT_LEFT, ME, left - 1)
        if left == 1:
            moves.end_wait(door, ME)
            door.tell(events.Freed(ME, "time"))


def _apply(rule: Rule, throw: Throw) -> bool:
    if rule.condition is not None and not throw.value(rule.condition):
        return False
    throw.door.tell(events.RuleApplied(ME, rule.name))
    throw.run(rule.effect)
    return True


def _out_for_good(door: Door, seat: int) -> bool:
    if door.get(RETIRED, seat):
        return True
    return moves.is_waiting(door, seat) and bool(door.where(WAIT_LEFT, (seat,), 0, 0))


def _next_seat(door: Door) -> int:
    return next((seat for seat in range(1, door.players) if not door.get(RETIRED, seat)), door.players)
