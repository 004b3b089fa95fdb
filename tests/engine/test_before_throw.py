"""Rules that run before the throw, `end turn`, and turns without dice."""

import pytest
from support import codes, land, load, play

from trucha_dsl import Game


def before(effect, rest=""):
    return f"rules:\n  first: {{when: before_throw, effect: '{effect}'}}\n{rest}"


def test_a_wrong_answer_leaves_the_throw_out():
    summary = play(before('if not ask("?") then end turn'), "no yes 4")
    assert (summary["positions"], summary["turn"], summary["turns"]) == ([0, 4], 1, 2)


@pytest.mark.parametrize("effect", ["end turn", "skip 1", "wait until another lands", "retire", "goto goal"])
def test_what_leaves_the_throw_out(effect):
    summary = play(before(f'if ask("?") then {effect}'), "yes")
    assert "threw" not in [event["type"] for event in summary["events"]]


def test_all_that_hold_run_in_order_and_after_move_runs_as_ever():
    rules = """  second: {when: before_throw, if: here == 2, effect: end turn and advance 1}
  last: {when: after_move, effect: advance 10 + roll + highest}"""
    assert play(before("advance d2", rules), "2")["positions"] == [13, 0]


def test_they_belong_to_the_throw():
    text = before("back 2", "squares: {11: goto origin and continue 1}")
    assert play(text, "3", (10, 0))["positions"] == [11, 0]  # the dice's walk was the last, and went forward
    assert play(before("advance 2", "dice: none\nsquares: {2: goto d2}"), "1")["positions"] == [1, 0]


def test_a_throw_that_is_left_out_still_counts():
    text = before("if first_throw then end turn")
    assert play(text, "3")["positions"] == [3, 0] and play(text, "3")["turns"] == 3
    game = Game(load(before("end turn")), max_throws=3)
    assert [game.throw() and game.over for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("effect", ["roll again; end turn; advance 1", "end turn; roll again; advance 1"])
def test_end_turn_cancels_roll_again_and_the_effect_goes_on(effect):
    summary = land(effect)
    assert (summary["positions"], summary["turn"]) == ([11, 0], 2)


def test_a_turn_can_be_a_card():
    text = "dice: none\nrules: {r: {when: instead_of_move, effect: draw pile}}\ndecks: {pile: [effect: advance 4]}"
    assert play(text, "card1 card1 card1")["positions"] == [8, 4]


def test_none_as_a_branch_takes_no_word_and_can_be_undone():
    game = Game(load("dice: if here == 2 then none else 1d6\nrules: {r: {when: after_move, effect: advance 1}}"), 1)
    game.replay("1 4")
    seen = [game.summary()["positions"]]
    while game.undo():
        seen.append(game.summary()["positions"])
    assert seen == [[8], [3], [2], [0]]


def test_lowest_and_highest():
    text = "dice: 3d6\nrules: {r: {when: instead_of_move, effect: goto 4 * highest + lowest}}"
    assert play(text, "3+5+2")["positions"] == [22, 0]


def test_a_square_set_off_before_the_throw_sees_no_dice():
    square = "squares: {5: if not doubles and not rolled(0) then goto 20 + roll + lowest + highest + d1 and end turn}"
    assert play(before("goto 5 and land", square), "1")["positions"] == [21, 0]


@pytest.mark.parametrize("test", ["roll > 1", "lowest > 1", "highest > 1", "doubles", "rolled(1)"])
def test_the_dice_cannot_be_spoken_of_before_they_are_thrown(test):
    assert codes(before(f"if {test} then stay")) == ["bad-dice"]
    assert codes(f"rules: {{r: {{when: before_throw, if: {test}, effect: stay}}}}") == ["bad-dice"]
    assert codes(f"dice: if {test} then 1d6 else none") == ["bad-dice"]


def test_only_the_mover_ends_the_turn():
    assert codes(before("others end turn")) == ["wrong-subject"]
