"""Who starts, and playing on for places."""

import pytest
from support import load, play

import trucha_dsl
from trucha_dsl import Game
from trucha_dsl.engine.seeds import Stream


def test_the_roll_off_is_one_word_and_begins_no_turn():
    game = Game(load("first: roll_off"), 3, max_throws=2)
    game.replay("seat3")
    assert (game.summary()["turn"], game.summary()["turns"]) == (3, 0)
    game.replay("5 2")
    assert (game.summary()["positions"], game.summary()["turns"], game.over) == ([2, 0, 5], 2, True)
    assert [game.undo() for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize("seed", range(4))
def test_a_seed_picks_the_first_seat_evenly(seed):
    game = Game(load("first: roll_off"), 4, seed=seed)
    assert game.throw() == [{"type": "rolled_off", "seat": Stream(seed, 0, 0).below(4) + 1}]


@pytest.mark.parametrize("start", [{"players": 1}, {"positions": [0, 0]}])
def test_no_roll_off(start):
    game = Game(load("first: roll_off"), **start)
    game.replay("3")
    assert game.summary()["positions"][0] == 3


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_a_roll_off_evens_the_chances_and_takes_no_turn(method):
    """Whoever starts wins at once."""
    found = trucha_dsl.analyze(load("first: roll_off\ngoal: 2\ndice: 1d[2]"), 3, method=method, games=3000)
    assert found.win == pytest.approx([1 / 3] * 3, abs=2 * found.error)
    assert (found.turns["mean"], found.turns["p99"]) == pytest.approx((1, 1))


def outcome(text, script, positions):
    summary = play(text, script, positions)
    return summary["status"], summary["winner"], summary["places"]


def test_with_one_place_the_winner_has_it():
    assert outcome("", "1 1", (0, 29)) == ("won", 2, [None, 1])


def test_play_goes_on_while_places_remain():
    assert outcome("places: 2", "1 1", (0, 29, 29, 0)) == ("unfinished", None, [None, 1, None, None])
    assert outcome("places: 2", "1 1 1", (0, 29, 29, 0)) == ("won", 2, [None, 1, 2, None])
    summary = play("places: all", "1 1 1 1", (29, 0, 0))
    assert (summary["positions"], summary["retired"]) == ([30, 2, 1], [False] * 3)


def test_pieces_that_arrive_together_take_places_from_the_mover_on():
    text = "places: 2\nsquares: {5: everyone goto goal}"
    assert outcome(text, "1 5", (0, 0, 0)) == ("won", 2, [None, 1, 2])


def test_the_last_player_takes_the_next_place_even_while_waiting():
    text = "places: all\nsquares: {5: wait until another lands, 6: retire}"
    assert outcome(text, "5 1", (0, 29)) == ("won", 2, [2, 1])
    assert outcome(text, "1 6", (29, 0, 0)) == ("won", 1, [1, None, 2])


def test_a_game_that_would_block_is_won_only_once_a_place_is_given():
    text = "places: all\nsquares: {5-6: wait until another lands}"
    assert outcome(text, "1 5 6", (29, 0, 0)) == ("won", 1, [1, None, None])
    assert outcome(text, "5 6", (0, 0)) == ("blocked", None, [None, None])


def test_win_is_the_chance_of_first_place():
    """Whoever first throws a 2 is first, however long the rest play on: 4/7, 2/7 and 1/7."""
    found = trucha_dsl.analyze(load("places: all\ngoal: 2\ndice: 1d[0, 2]"), 3)
    assert found.win == pytest.approx((4 / 7, 2 / 7, 1 / 7))
