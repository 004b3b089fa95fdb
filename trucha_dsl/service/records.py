"""A game that plays itself, told a throw at a time: a long one has more events than fit in memory."""

import json
from collections.abc import Callable, Iterator

from trucha_dsl.engine.events import Event
from trucha_dsl.engine.playthrough import Playthrough


def throws(game: Playthrough, to_the_end: bool) -> Iterator[list[Event]]:
    """The events so far, and then those of each throw. The game forgets them."""
    yield game.events.copy()
    while to_the_end and game.can_throw:
        game.events.clear()
        yield game.throw()


def summary_json(start: Callable[[], Playthrough], to_the_end: bool) -> Iterator[str]:
    """The summary as JSON, in pieces. The game is played twice: its result, or its fault, comes before its events."""
    game = start()
    for _ in throws(game, to_the_end):
        pass
    yield json.dumps(game.standing() | {"events": []}).removesuffix("]}")
    separator = ""
    for events in filter(None, throws(start(), to_the_end)):
        yield separator + json.dumps([event.record() for event in events])[1:-1]
        separator = ", "
    yield "]}"
