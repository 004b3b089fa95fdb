"""Walking, jumping and waiting: what happens to one piece, and to those that it meets."""

from trucha_dsl.engine.events import Freed, Held, Jumped, Overshot, Walked
from trucha_dsl.engine.state import FREE, ME, PASS_FREES, SKIPS, SQUARE, WAIT_LEFT, WAITS_ON, Door
from trucha_dsl.model.effects import Wait


def walk(door: Door, seat: int, steps: int) -> int:
    """Returns the direction in which the walk ended, or 0 if it was no movement."""
    board = door.board
    origin = door.get(SQUARE, seat)
    beyond = origin + steps - board.goal
    to_goal = [(origin + 1, board.goal)] if origin < board.goal else []
    if beyond <= 0 or board.overshoot == "finish":
        to = min(max(origin + steps, board.start), board.goal)
        if to == origin:
            return 0
        direction = 1 if to > origin else -1
        walked = Walked(seat, origin, to, ((origin + direction, to),), "forward" if to > origin else "backward")
    elif board.overshoot == "bounce":
        to, direction = max(board.goal - beyond, board.start), -1
        walked = Walked(seat, origin, to, (*to_goal, (board.goal - 1, to)), "bounce")
    elif board.overshoot == "wrap":
        to, direction = (beyond - 1) % board.goal + 1, 1
        # One whole lap passes every square, so it stands for any number of them.
        lap = [(1, board.goal)] if beyond > board.goal else []
        walked = Walked(seat, origin, to, (*to_goal, *lap, (1, to)), "wrap")
    else:
        door.tell(Overshot(seat, origin))
        return 0
    door.tell(walked)
    _stop(door, seat, to)
    for leg in walked.legs:
        _free_others(door, seat, PASS_FREES, min(leg), max(leg))
    return direction


def walk_to(door: Door, seat: int, square: int) -> int:
    return walk(door, seat, square - door.get(SQUARE, seat))


def jump(door: Door, seat: int, square: int) -> None:
    door.tell(Jumped(seat, square))
    _stop(door, seat, square)


def hold(door: Door, seat: int, wait: Wait, turns: int | None) -> None:
    square = door.get(SQUARE, seat)
    door.put(WAITS_ON, seat, square)
    door.put(PASS_FREES, seat, square if wait.until == "passes" else FREE)
    door.put(WAIT_LEFT, seat, turns or 0)
    door.tell(Held(seat, square, wait.until, turns))


def release(door: Door, seat: int) -> None:
    if is_held(door, seat):
        end_wait(door, seat)
        door.put(SKIPS, seat, 0)
        door.tell(Freed(seat, "release", ME))


def is_held(door: Door, seat: int) -> bool:
    return bool(door.get(SKIPS, seat)) or is_waiting(door, seat)


def is_waiting(door: Door, seat: int) -> bool:
    return bool(door.where(WAITS_ON, (seat,), 0, door.board.goal))


def end_wait(door: Door, seat: int) -> None:
    door.put(WAITS_ON, seat, FREE)
    door.put(PASS_FREES, seat, FREE)
    door.put(WAIT_LEFT, seat, 0)


def _stop(door: Door, seat: int, square: int) -> None:
    door.put(SQUARE, seat, square)
    if is_waiting(door, seat):
        end_wait(door, seat)
        door.tell(Freed(seat, "moved"))
    _free_others(door, seat, WAITS_ON, square, square)


def _free_others(door: Door, seat: int, field: int, low: int, high: int) -> None:
    others = [other for other in range(door.players) if other != seat]
    for waiter in door.where(field, others, low, high):
        end_wait(door, waiter)
        door.tell(Freed(waiter, "lands" if field == WAITS_ON else "passes", seat))
