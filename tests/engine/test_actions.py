"""Sentences and actions. `land(effect)` throws a 2 from square 8 onto square 10."""

import pytest
from support import codes, land, load, on_10, play

from trucha_dsl import Game

STARS = "star: {at: [4, 10, 16, 25]}, far: {at: [3, 12]}, inn: {at: 19}"
COINS = "counters: {coins: {start: 5, min: 2, max: 9}, pool: {shared: true}}"
DECK = "decks: {luck: [{text: Go, effect: advance 2, copies: 3}, {text: Stop}]}"
QUIZ = "decks: {quiz: [{text: a, answer: A}, {text: b, answer: B}, {text: c, answer: C}]}"


@pytest.mark.parametrize(
    ("effect", "square"),
    [
        ("goto 20", 20),
        ("go to 20", 20),
        ("goto inn", 19),
        ("goto inn + 2", 21),
        ("advance to 20", 20),
        ("advance to 3", 3),
        ("advance 3", 13),
        ("advance 3 squares", 13),
        ("advance 1 square", 11),
        ("back 3", 7),
        ("go back 3 squares", 7),
        ("advance -3", 7),
        ("back -3", 13),
        ("continue 3", 13),
        ("back 1 and continue 3", 6),
        ("advance 22 and continue 3", 25),
        ("goto 5 and continue 3", 8),
        ("stay", 10),
        ("goto next star", 16),
        ("goto previous star", 4),
        ("goto nearest far", 12),
        ("goto nearest star", 4),
        ("goto previous inn or 7", 7),
        ("goto previous inn or next star", 16),
        ("goto previous inn or stay", 10),
        ("goto next star or 1 / 0", 16),
        ("advance 1; advance 2", 13),
        ("advance 1\nadvance 2", 13),
        ("{advance 1; {advance 2}}", 13),
        ("if true then advance 1 and advance 2", 13),
        ("if false then advance 1 and advance 2", 10),
        ("if false then advance 1; advance 2", 12),
        ("if false then {advance 1; advance 2} else if true then back 1 else back 2", 9),
        ("if false\nor true\nthen\nadvance 1\nand\nadvance 2\nelse\nstay", 13),
        ("goto previous inn\nor\n7", 7),
    ],
)
def test_where_an_effect_leaves_the_mover(effect, square):
    assert land(effect, squares=STARS)["positions"] == [square, 0]


def test_continue_goes_forward_if_there_was_no_walk_in_this_throw():
    text = "rules: {r: {when: instead_of_move, effect: continue roll and back 1 and roll again}}"
    assert play(text, "5 5")["positions"] == [8, 0]


def test_leaving_out_a_needed_or_is_an_error():
    assert codes(on_10("goto previous inn", squares=STARS)) == ["missing-or"]


@pytest.mark.parametrize("quoted", ['"a; b"', "'a; b'", "“a; b”", "«a; b»"])
def test_say_takes_any_quotes(quoted):
    assert land(f"say {quoted}")["events"][-1] == {"type": "said", "seat": 1, "text": "a; b"}


@pytest.mark.parametrize(
    ("effect", "owed"),
    [
        ("skip 2", 2),
        ("skip 1 turn", 1),
        ("lose 2 turns", 2),
        ("skip 1 and skip 2", 3),
        ("skip 60 and skip 60", 99),
        ("skip 2 and skip -1 and skip 0", 2),
    ],
)
def test_skip(effect, owed):
    assert land(effect)["skips"] == [owed, 0]


@pytest.mark.parametrize(("turns", "missed"), [(0, 0), (-1, 0), (1, 1), (3, 3), (500, 99)])
def test_a_timed_wait(turns, missed):
    assert land(f"wait {turns} turns or until another lands", "1", others=())["turns"] == 2 + missed


def test_release_ends_waits_and_owed_turns():
    summary = play("squares: {1: skip 3 and wait until another lands, 2: release others}", "1 2")
    assert (summary["skips"], summary["waiting"]) == ([0, 0], [False, False])


def test_swap_exchanges_with_each_in_turn():
    assert land("swap with others", others=(3, 20))["positions"] == [20, 10, 3]


def test_swap_skips_anyone_on_the_movers_square():
    assert land("skip 1; swap with others and land", others=(10,))["skips"] == [1, 0]


def test_a_swap_is_two_jumps():
    text = "squares: {5: wait until another passes, 10: swap with previous_player and land, 2: skip 4}"
    summary = play(text, "5 1 2", (0, 0, 8))
    assert (summary["positions"], summary["waiting"]) == ([5, 10, 1], [True, False, False])


def test_a_retired_seat_keeps_its_square_and_counters_and_begins_no_turn():
    summary = land("gain 1 coins and skip 2 and wait until another lands and retire", "1 1", rest=COINS)
    assert (summary["retired"], summary["skips"], summary["waiting"]) == ([True, False], [0, 0], [False, False])
    assert (summary["positions"], summary["counters"]["coins"], summary["turns"]) == ([10, 2], [6, 5], 3)


def test_the_last_player_must_still_reach_the_goal():
    assert land("others retire")["status"] == "unfinished"


def test_after_retire_the_throw_goes_on_with_me_nobody():
    rules = "rules: {r: {when: after_move, effect: everyone advance 2}}"
    assert land("retire and advance 5; others advance 1 + count(me)", rest=rules)["positions"] == [10, 3]


def test_a_retired_piece_does_not_win():
    assert land("goto goal and retire")["status"] == "unfinished"


def test_counters_are_clamped_at_every_change():
    assert land("gain 2 coins", rest=COINS)["counters"]["coins"] == [7, 5]
    assert land("gain 99 coins and lose 1 coins", rest=COINS)["counters"]["coins"] == [8, 5]
    assert land("lose 99 coins and gain 1 coins", rest=COINS)["counters"]["coins"] == [3, 5]
    assert land("set coins to 50; others set coins to 0", rest=COINS)["counters"]["coins"] == [9, 2]


def test_a_shared_counter_changes_once_for_each_subject():
    assert land("everyone gain 2 pool", others=(0, 0), rest=COINS)["counters"]["pool"] == 6


def test_draw_shows_a_card_and_runs_it_and_the_deck_stays_full():
    summary = land("draw luck and draw luck and draw luck", "card1 card2 card1", rest=DECK)
    assert summary["positions"] == [14, 0]
    assert [event["text"] for event in summary["events"] if event["type"] == "drew"] == ["Go", "Stop", "Go"]


def test_copies_weigh_a_card():
    game = Game(load(DECK + "\nrules: {r: {when: instead_of_move, effect: draw luck and goto 0}}"), seed=1)
    drawn = [event["card"] for _ in range(800) for event in game.throw() if event["type"] == "drew"]
    assert drawn.count(1) / 800 == pytest.approx(3 / 4, abs=0.05)


def test_questions_are_shuffled_and_none_repeats_until_all_are_seen():
    game = Game(load(QUIZ + "\nrules: {r: {when: instead_of_move, if: ask(quiz), effect: stay}}\ngoal: 999"), seed=1)
    asked = [(each["text"], each["answer"]) for _ in range(30) for each in game.throw() if each["type"] == "asked"]
    rounds = [tuple(asked[first : first + 3]) for first in range(0, 30, 3)]
    assert all(sorted(each) == [("a", "A"), ("b", "B"), ("c", "C")] for each in rounds)
    assert len(set(rounds)) > 1


def test_questions_are_asked_and_cards_are_drawn():
    assert codes(on_10("draw quiz", QUIZ)) == codes(on_10("if ask(luck) then stay", DECK)) == ["wrong-kind"]
