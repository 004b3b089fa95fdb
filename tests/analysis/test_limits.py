"""Long games, large games, and what is claimed about them."""

import pytest
from support import cli, load

import trucha_dsl
from trucha_dsl.analysis import memory
from trucha_dsl.analysis.sampled import figures as sampled


def test_the_cap_rises_while_games_get_further():
    """A lap takes 5 throws, so each game takes 2,500: more than the first cap."""
    lap = "{when: after_move, if: here == 5, effect: gain 1 laps; if laps == 500 then goto goal else goto start}"
    board = load(f"goal: 6\ndice: 1d[1]\ncounters: {{laps: {{max: 500}}}}\nrules: {{lap: {lap}}}")
    found = trucha_dsl.analyze(board, 1, method="simulate", games=2)
    assert (found.win, found.turns["mean"]) == ((1,), 2500)


def test_the_cap_stays_where_games_get_nowhere():
    found = trucha_dsl.analyze(load("goal: 20\nsquares: {10-15: goto start}"), 1, method="simulate", games=2)
    assert (found.endless, found.max_throws) == (1, 2000)


def test_a_slow_board_gets_fewer_games_and_a_wider_margin(monkeypatch):
    monkeypatch.setattr(sampled, "_DEFAULT_WORK", 0.5)
    found = trucha_dsl.analyze(load("goal: 10000\ndice: 2d6"), 3)
    assert found.games < 10 and found.error > 0.3 and found.endless == 0


def test_the_error_bounds_a_game_of_many_turns():
    """From square 1, a turn wins with chance 1/600 and loses with 1/1200, by a fault."""
    effect = "if d400 == 1 then {if d3 < 3 then goto goal else goto here - 5}"
    board = load(f"goal: 3\ndice: 1d[1]\nrules: {{slow: {{when: instead_of_move, if: here == 1, effect: '{effect}'}}}}")
    found = trucha_dsl.analyze(board, 1, method="exact")
    assert abs(found.win[0] - 2 / 3) <= found.error < 1e-9 and found.turns["mean"] == pytest.approx(401)


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_throws_and_asks_are_counted(method):
    """A throw to square 1, an ask, and another throw, in one turn."""
    board = load("goal: 2\ndice: 1d[1]\nsquares:\n  1: if ask('?', 100%) then roll again")
    assert trucha_dsl.analyze(board, method=method, games=9).per_game == {"turns": 1, "throws": 2, "asks": 1}


def test_what_will_not_fit_in_memory_is_refused_before_it_starts(monkeypatch):
    monkeypatch.setattr(memory, "free", lambda: 500_000_000)
    ran = cli("analyze oca --players 5 --method exact")
    assert ran.status == 2 and "500 MB are free" in ran.err and "--method simulate" in ran.err
