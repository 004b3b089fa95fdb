"""A game that plays itself, told a throw at a time: a long one has more events than fit in memory."""

import json
import zlib
from collections.abc import Iterator

from trucha_dsl.engine.events import Event
from trucha_dsl.engine.playthrough import Playthrough


def throws(game: Playthrough, to_the_end: bool) -> Iterator[list[Event]]:
    """The events so far, and then those of each throw. The game forgets them."""
    yield game.events.copy()
    while to_the_end and game.can_throw:
        game.events.clear()
        yield game.throw()


def summary_json(game: Playthrough, to_the_end: bool) -> Iterator[str]:
    """The summary as JSON, in pieces. The events come after the result, so they wait for it, compressed."""
    texts = (json.dumps([event.record() for event in events]) for events in throws(game, to_the_end) if events)
    waiting = [zlib.compress(text[1:-1].encode()) for text in texts]
    yield json.dumps(game.standing() | {"events": []}).removesuffix("]}")
    for index, packed in enumerate(waiting):
        yield (", " if index else "") + zlib.decompress(packed).decode()
    yield "]}"
