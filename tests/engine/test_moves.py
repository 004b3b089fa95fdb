"""Walking, jumping, landing and waiting."""

import pytest
from support import land, play

WELL = "squares:\n  5: wait until another {}\n"


@pytest.mark.parametrize(("overshoot", "end"), [("bounce", 27), ("stay", 28), ("finish", 30), ("wrap", 3)])
def test_overshoot(overshoot, end):
    assert play(f"overshoot: {overshoot}", "5", (28, 0))["positions"] == [end, 0]


@pytest.mark.parametrize("start", [0, 1])
def test_walking_backward_stops_at_start(start):
    assert land("back 50", others=(1,), rest=f"start: {start}")["positions"] == [start, 1]
    assert land("advance 100", others=(1,), rest=f"start: {start}")["positions"] == [start, 1]


def test_only_a_walk_past_the_goal_wraps():
    wrap = {"rest": "overshoot: wrap", "squares": "low: {at: 2}, high: {at: 20}"}
    assert land("advance 85", **wrap)["positions"] == [5, 0]
    assert land("back 15", **wrap)["positions"] == [0, 0]
    assert land("goto next low or stay", **wrap)["positions"] == [10, 0]
    assert land("goto previous high or stay", **wrap)["positions"] == [10, 0]


def test_square_0_is_like_any_other():
    assert land("goto 0 and land", squares="0: skip 3")["skips"] == [3, 0]


def test_nothing_chains_without_land():
    for move in ("goto 12", "advance 2", "advance to 12"):
        assert land(move, squares="12: skip 1")["skips"] == [0, 0]
        assert land(f"{move} and land", squares="12: skip 1")["skips"] == [1, 0]


def test_land_needs_a_movement_since_the_last_landing():
    assert land("skip 1 and land")["skips"] == [1, 0]
    assert land("goto 12 and land and land", squares="12: skip 1")["skips"] == [1, 0]


def test_another_pieces_movement_does_not_let_the_mover_land():
    assert land("skip 1; others advance 1; land")["skips"] == [1, 0]


def test_a_cancelled_or_empty_walk_is_no_movement():
    assert play("overshoot: stay\nsquares: {28: skip 1}", "5", (28, 0))["skips"] == [0, 0]
    assert play("dice: 1d[0]\nsquares: {5: skip 1}", "0", (5, 0))["skips"] == [0, 0]
    assert land("skip 1; advance 0 and advance to 10 and land")["skips"] == [1, 0]


def test_a_cancelled_or_empty_walk_sets_no_direction():
    assert land("back 1; advance 0; advance 99; continue 2", rest="overshoot: stay")["positions"] == [7, 0]


def test_a_jump_to_the_pieces_own_square_is_a_movement():
    summary = land("gain 1 c; if c < 3 then goto here and land", rest="counters: {c: {}}")
    assert summary["counters"] == {"c": [3, 0]}


@pytest.mark.parametrize(
    ("until", "effect", "waits"),
    [
        ("lands", "advance to 5", False),
        ("lands", "goto 5", False),
        ("lands", "goto 5 and goto 20", False),
        ("lands", "back 7", True),
        ("passes", "back 7", False),
        ("passes", "goto 5", False),
        ("passes", "goto 3", True),
        ("passes", "back 4", True),
    ],
)
def test_what_ends_a_wait(until, effect, waits):
    assert play(WELL.format(until) + f"  10: {effect}", "5 2", (0, 8))["waiting"] == [waits, False]


def test_walking_off_a_square_does_not_pass_it():
    assert play(WELL.format("passes"), "5 2", (0, 5))["waiting"] == [True, False]


def test_both_legs_of_a_bounce_or_a_wrap_pass():
    assert play("squares: {27: wait until another passes}", "1 6", (26, 29))["waiting"] == [False, False]
    assert play("overshoot: wrap\nsquares: {2: wait until another passes}", "2 6", (0, 29))["waiting"] == [False, False]


def test_a_piece_moved_by_someone_else_frees_too():
    assert play(WELL.format("lands") + "  10: next_player goto 5", "5 2", (0, 8, 1))["waiting"] == [False] * 3


def test_the_newcomer_frees_the_waiter_and_is_then_held():
    assert play(WELL.format("lands"), "5 5")["waiting"] == [False, True]


@pytest.mark.parametrize("move", ["goto 7", "advance 2"])
def test_a_piece_that_is_moved_stops_waiting_but_still_owes(move):
    summary = play(f"squares: {{5: skip 2 and wait until another lands, 1: others {move}}}", "5 1")
    assert (summary["positions"], summary["waiting"], summary["skips"]) == ([7, 1], [False, False], [2, 0])


def test_a_new_wait_replaces_the_old():
    assert land("wait until another passes; wait until another lands", "6", (7,))["waiting"] == [True, False]
    assert land("wait until another lands; wait 1 turn or until another lands", "1 1 3")["positions"] == [13, 2]
    assert land("wait 1 turn or until another lands; wait until another lands", "1 1 3")["positions"] == [10, 5]
