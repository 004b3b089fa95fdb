"""`show` loses nothing of any board."""

from generated import boards, played, seeds, tries
from hypothesis import given
from support import cli, write

import trucha_dsl


@tries(15)
@given(boards(), seeds)
def test_what_show_prints_plays_the_same_games(text, seed):
    shown = write(cli(["show", write(text)]).out, "shown.yaml")
    games = (played(trucha_dsl.load(path), 3, seed).summary() for path in ("board.yaml", shown))
    assert next(games) == next(games)
