"""The game route as first released, for programs written against it. Their requests have no `prompt`."""

from typing import Any

from trucha_dsl.engine.events import Began
from trucha_dsl.service import views
from trucha_dsl.service.requests import BadRequest, Move
from trucha_dsl.service.table import Table


def play(move: Move, table: Table) -> dict[str, Any]:
    """A word is for whatever comes next, even in the computer's turn. What is not answered is asked again."""
    if move.action == "undo":
        table.undo(even_the_computer=True)
    if move.action != "throw":
        return _view(table, move.since)
    if (prompt := table.prompt) is None:
        raise BadRequest(409, "over")
    if not prompt.is_for_computer:
        awaits_dice = prompt.dice and move.real_dice and not move.word
        awaits_choice = prompt.choices and move.word not in [each.word for each in prompt.choices]
        if awaits_dice or awaits_choice:
            return views.game_view(table, move.since) | {"need": prompt.record()}
    table.answer(move.word, move.real_dice, even_the_computer=True)
    return _view(table, move.since)


def _view(table: Table, since: int) -> dict[str, Any]:
    """`need` is what a throw under way waits for. A throw that is merely due has not begun."""
    view, prompt = views.game_view(table, since), table.prompt
    view["need"] = None
    if prompt and not prompt.is_for_computer and (prompt.choices or not prompt.begins):
        return view | {"need": prompt.record()}
    if prompt and table.events and isinstance(table.events[-1], Began):
        return view | {"turns": table.game.turns, "event_count": len(table.events) - 1, "events": view["events"][:-1]}
    return view
