"""`analyze`, against published figures and sums worked by hand."""

import json
import re

import pytest
from support import cli, load, on_10, write

import trucha_dsl
from trucha_dsl.analysis import methods
from trucha_dsl.analysis.sampled import figures as sampled


def exact(name, players, options=()):
    return trucha_dsl.analyze(trucha_dsl.load(name, options), players, method="exact")


def test_chutes_and_ladders():
    """Althoen, King and Schilling (1993) for the mean; VanderPlas (2017) for the rest."""
    found = exact("chutes_and_ladders", 1)
    shortest = next(turns for turns, share in enumerate(found.lengths) if share)
    assert found.turns["mean"] == pytest.approx(39.2251223, abs=1e-7)
    assert (found.turns["median"], found.lengths.index(max(found.lengths)), shortest) == (32, 22, 7)
    assert found.lengths[7] == pytest.approx(0.00151105967, abs=1e-11)


@pytest.mark.parametrize(
    ("name", "win", "blocked", "mean", "within"),
    [
        ("ganzenbord", (0.393625137, 0.379985312), 0.226389551, None, 1e-9),  # Storm
        ("ganzenbord", (0.3459598, 0.3328994, 0.3211408), 0, None, 1e-6),
        ("trucha_1dado", (0.510561243, 0.489438757), 0, 38.7334353, 1e-9),  # a separate solver of the language
        ("trucha_2dados", (0.473784226, 0.451242680), 0.074973094, 23.9110551, 1e-9),
    ],
)
def test_figures_from_other_solvers(name, win, blocked, mean, within):
    found = exact(name, len(win))
    assert (*found.win, found.blocked) == pytest.approx((*win, blocked), abs=within)
    assert mean is None or found.turns["mean"] == pytest.approx(mean, abs=1e-7)
    assert found.error < 1e-9 and found.endless == 0


def test_a_coin_tossing_race():
    """Whoever throws a 2 first wins: seat 1 with 1/2 + 1/8 + … = 2/3, after 2 turns on average."""
    found = trucha_dsl.analyze(load("goal: 2\ndice: 1d[0, 2]"))
    assert (*found.win, found.turns["mean"], found.landings[2]) == pytest.approx((2 / 3, 1 / 3, 2, 1))
    assert (found.turns["median"], found.turns["p90"], found.turns["p99"]) == (1, 4, 7)


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_endless_games_are_left_out_of_the_length(method):
    """A first 2 wins; after a first 1, the only die left is a 0."""
    found = trucha_dsl.analyze(load("goal: 2\ndice: if here == 0 then 1d2 else 1d[0]"), 1, method=method, games=400)
    assert found.endless == pytest.approx(0.5, abs=found.error) and found.turns["mean"] == pytest.approx(1)


def test_sampling_does_not_claim_that_a_game_never_ends():
    out = cli("analyze oca --method simulate --games 50 --max-throws 2").out
    assert "within 2 throws" in out and "comes to an end" not in out


def test_a_counter_that_changes_nothing_adds_no_states():
    plain, scored = (trucha_dsl.analyze(load(on_10(effect, "counters: {c: {}}"))) for effect in ("stay", "gain 1 c"))
    assert plain.states == scored.states


def test_a_seed_gives_one_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(sampled, "_WORTH_MORE_CORES", 0)
    board = trucha_dsl.load("trucha_2dados")
    one, three, other = (
        methods.analyze(board, 3, "simulate", games=3000, seed=seed, jobs=jobs)
        for seed, jobs in ((5, 1), (5, 3), (6, 1))
    )
    assert one == three and one.win != other.win


def test_auto_samples_past_the_budget_and_exact_refuses():
    found = cli("analyze oca --players 6 --games 500 --seed 3 --format json").json
    assert (found["method"], found["games"], found["seed"]) == ("simulate", 500, 3)
    assert found["error"] == pytest.approx(1.96 * (1 / 6 * 5 / 6 / 500) ** 0.5, rel=0.25)
    ran = cli("analyze oca --players 3 --method exact --max-states 5000")
    assert ran.status == 2 and "--max-states" in ran.err


def test_json_is_one_object_a_line():
    write("goal: 9\noptions: {far: {change: {goal: 12}}}")
    lines = [
        json.loads(line)
        for line in cli("analyze board.yaml --players 1-2 --each-option --format json").out.splitlines()
    ]
    assert [(each["with"], each["players"]) for each in lines] == [([], 1), ([], 2), (["far"], 1), (["far"], 2)]
    assert {"board", "method", "win", "blocked", "endless", "error", "turns", "landings"} <= lines[0].keys()
    assert list(lines[0]["turns"]) == ["mean", "median", "p90", "p99"]


def test_one_study_has_a_histogram_and_plain_sentences():
    out = cli("analyze trucha_2dados").out
    assert "47.38%" in out and "Mean 23.9" in out and "█" in out and "1 game in 13" in out


@pytest.mark.parametrize("language", ["en", "es"])
def test_several_studies_share_one_table(language):
    out = cli(f"analyze trucha_1dado trucha_2dados --players 1-2 --lang {language}").out
    assert len(re.findall(r"^  De trucha a trucha .*exacto?$", out, re.MULTILINE)) == 4


def test_a_fault_is_counted_and_fails_the_command():
    write("goal: 9\nsquares: {1: goto here - 5}")
    ran = cli("analyze board.yaml --players 1 --format json")
    assert ran.status == 1 and ran.json["faulty"] == pytest.approx(1 / 6) and "validate" in ran.err
