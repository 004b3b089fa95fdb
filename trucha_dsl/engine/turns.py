"""One step of a game: a throw or a missed turn. The numbers are those of "A turn" in the reference."""

from typing import NamedTuple

from trucha_dsl.engine import events, moves
from trucha_dsl.engine.actions import Throw
from trucha_dsl.engine.state import HAS_THROWN, ME, RETIRED, SKIPS, SQUARE, THROW_NUMBER, WAIT_LEFT, GameState
from trucha_dsl.model import effects as tree
from trucha_dsl.model.board import Rule


class Step(NamedTuple):
    """`passes` is how many seats further on play goes: 0 if the same turn goes on."""

    threw: bool
    passes: int = 0
    winner: int | None = None
    blocked: bool = False


def step(game: GameState) -> Step:
    game.tell(events.Began(ME))
    if moves.is_held(game, ME):  # 1
        _miss(game)
        return Step(threw=False, passes=_next_seat(game))
    board, throw = game.board, Throw(game)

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
    game.put(HAS_THROWN, ME, 1)

    for seat in throw.playing(game.where(SQUARE, range(game.players), board.goal, board.goal)):  # 5
        game.tell(events.Won(seat))
        return Step(threw=True, winner=seat)
    if all(_out_for_good(game, seat) for seat in range(game.players)):  # 6
        game.tell(events.Blocked(ME))
        return Step(threw=True, blocked=True)
    if throw.again and not moves.is_held(game, ME) and not game.get(RETIRED, ME):  # 7
        game.add(THROW_NUMBER, ME, 1)
        game.tell(events.Again(ME))
        return Step(threw=True)
    game.put(THROW_NUMBER, ME, 1)
    return Step(threw=True, passes=_next_seat(game))


def _miss(game: GameState) -> None:
    waiting = moves.is_waiting(game, ME)
    game.tell(events.Missed(ME, "wait" if waiting else "skip"))
    game.add(SKIPS, ME, -1)
    if waiting and (left := game.get(WAIT_LEFT, ME)):
        game.put(WAIT_LEFT, ME, left - 1)
        if left == 1:
            moves.end_wait(game, ME)
            game.tell(events.Freed(ME, "time"))


def _apply(rule: Rule, throw: Throw) -> bool:
    if rule.condition is not None and not throw.value(rule.condition):
        return False
    throw.game.tell(events.RuleApplied(ME, rule.name))
    throw.run(rule.effect)
    return True


def _out_for_good(game: GameState, seat: int) -> bool:
    if game.get(RETIRED, seat):
        return True
    return moves.is_waiting(game, seat) and bool(game.where(WAIT_LEFT, (seat,), 0, 0))


def _next_seat(game: GameState) -> int:
    return next((seat for seat in range(1, game.players) if not game.get(RETIRED, seat)), game.players)
