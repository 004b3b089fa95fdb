"""Where a square sends the piece that lands on it, as far as that is the same in every game."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from trucha_dsl.engine.actions import Throw
from trucha_dsl.engine.expressions import Fault
from trucha_dsl.engine.play_state import PlayState
from trucha_dsl.engine.state import ME, SQUARE
from trucha_dsl.model import effects as tree
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Trait

_MOST_WAYS = 8
Way = tuple[tree.Action, ...]


class Leads(NamedTuple):
    squares: tuple[int, ...]
    certain: bool  # false if an `if` or the state of the game can lead elsewhere


def leads(board: Board) -> dict[int, Leads]:
    """For each square that leads to a known other. What a `land` there sets off is not followed."""
    found = {}
    for group in board.groups:
        ways = list(islice(_ways([group.effect]), _MOST_WAYS + 1))
        moves = list(dict.fromkeys(map(_moves, ways)))
        for square in group.squares if len(ways) <= _MOST_WAYS and any(moves) else ():
            ends = dict.fromkeys(None if each is None else _end(board, square, each) for each in moves)
            if others := tuple(end for end in ends if end is not None and end != square):
                found[square] = Leads(others, len(ends) == 1)
    return found


def _ways(sentences: list[tree.Sentence | None]) -> Iterator[Way]:
    """What the mover does, for each way through the `if`s."""
    todo: list[tuple[Way, list[tree.Sentence | None]]] = [((), sentences)]
    while todo:
        done, rest = todo.pop()
        match rest:
            case []:
                yield done
            case [tree.Block(inner), *later]:
                todo.append((done, [*inner, *later]))
            case [tree.If(_, then, otherwise), *later]:
                todo += [(done, [otherwise, *later]), (done, [then, *later])]
            case [tree.Clause("me" | "everyone", actions), *later]:
                todo.append((done + actions, later))
            case [_, *later]:
                todo.append((done, later))


def _moves(way: Way) -> Way | None:
    """Those up to the first landing; None if they depend on the game."""
    before = takewhile(lambda action: not isinstance(action, tree.Land), way)
    moves = tuple(action for action in before if Trait.MOVES in action.traits)
    return None if any(move.has(Trait.VARIES) for move in moves) else moves


def _end(board: Board, square: int, moves: Way) -> int | None:
    game = PlayState(board, 1, lambda _: ())
    game.put(SQUARE, ME, square)
    try:
        Throw(game).run(tree.Clause("me", moves))
    except Fault:
        return None
    return game.get(SQUARE, ME)
