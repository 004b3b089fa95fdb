"""Expressions. The mover has thrown 2 from square 8 to square 10; the others stand on 10 and 20."""

import pytest
from support import codes, land, load, on_10, play

from trucha_dsl import Game

COUNTERS = "counters: {x: {min: -1000000000, max: 1000000000}, coins: {start: 4}}"
SQUARES = "inn: {at: 19}, wood: {at: 9-11}"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 3 - 2", 5),
        ("100 / 5 / 2", 10),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("-7 mod 3", 2),
        ("7 mod -3", -2),
        ("2 * 7 mod 4", 2),
        ("- -here", 10),
        ("roll", 2),
        ("here", 10),
        ("origin", 8),
        ("start", 0),
        ("goal", 30),
        ("players", 3),
        ("inn", 19),
        ("coins", 4),
        ("throw_number", 1),
        ("count(others)", 2),
        ("count(occupants)", 1),
        ("position(leader)", 20),
        ("position(others)", 10),
        ("min(3, 1, 2)", 1),
        ("max(3, here)", 10),
        ("(if roll == 2 then 5 else 1 / 0)", 5),
    ],
)
def test_numbers(expression, value):
    assert land(f"set x to {expression}", "", (10, 20), COUNTERS, SQUARES)["counters"]["x"][0] == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("true", True),
        ("1 + 1 == 2", True),
        ("1 != 1", False),
        ("2 < 2", False),
        ("2 <= 2", True),
        ("2 > 2", False),
        ("2 >= 2", True),
        ("not 1 == 2", True),
        ("not false and false", False),
        ("true or true and false", True),
        ("true or 1 / 0 == 1", True),
        ("false and 1 / 0 == 1", False),
        ("occupied", True),
        ("doubles", False),
        ("first_throw", False),
        ("at(inn)", False),
        ("at(inn, wood)", True),
    ],
)
def test_truth(condition, holds):
    assert land(f"if {condition} then skip 1", "", (10, 20), squares=SQUARES)["skips"][0] == holds


@pytest.mark.parametrize(
    ("effect", "code"),
    [
        ("advance true", "mixed-types"),
        ("if 1 then stay", "mixed-types"),
        ("if true == 1 then stay", "mixed-types"),
        ("advance (if true then 1 else false)", "mixed-types"),
        ("if 1 < 2 < 3 then stay", "effect-syntax"),
        ("advance if true then 1 else 2", "effect-syntax"),
        ("goto wood", "wrong-kind"),
    ],
)
def test_what_an_expression_cannot_be(effect, code):
    assert codes(on_10(effect, squares=SQUARES)) == [code]


def test_evaluation_is_left_to_right():
    assert land("advance d6 - d4", "6 1")["positions"] == [15, 0]


def test_a_side_throw_leaves_roll_as_it_is():
    assert land("advance 2d6 + 1d[0, -1]; if not doubles then advance roll", "3+3 -1")["positions"] == [17, 0]


def test_position_of_nobody_is_the_movers():
    assert land("advance position(occupants)")["positions"] == [20, 0]


def test_origin_and_first_throw_belong_to_the_throw_not_the_turn():
    text = "rules: {r: {when: after_move, effect: if first_throw then roll again else goto origin}}"
    assert play(text, "3 4 2")["positions"] == [3, 2]


def test_throw_number_counts_a_turns_throws_up_to_10():
    text = (
        "counters: {n: {}}\nrules: {r: {when: after_move, effect: set n to throw_number; if roll == 1 then roll again}}"
    )
    assert play(text, "1 1 2 2")["counters"]["n"] == [3, 1]
    assert play(text, "1 " * 14)["counters"]["n"] == [10, 0]


@pytest.mark.parametrize(
    ("condition", "dice", "holds"),
    [
        ("rolled(5, 4)", "4+5", True),
        ("rolled(5, 4)", "3+6", False),
        ("rolled(6)", "6+1", True),
        ("rolled(6, 6)", "6+1", False),
        ("rolled(6, 6)", "6+6", True),
        ("doubles", "2+2", True),
        ("doubles", "2+3", False),
        ("doubles", "2+2+3", False),
    ],
)
def test_the_faces_thrown(condition, dice, holds):
    text = f"dice: {dice.count('+') + 1}d6\nrules: {{r: {{when: after_move, if: '{condition}', effect: skip 1}}}}"
    assert play(text, dice)["skips"][0] == holds


@pytest.mark.parametrize("term", ["roll == 6", "rolled(6)", "doubles"])
def test_dice_cannot_depend_on_the_throw(term):
    assert codes(f"dice: if {term} then 1d6 else 2d6") == ["bad-dice"]


@pytest.mark.parametrize(("chance", "share"), [("", 0.5), (", 70%", 0.7), (", 0%", 0), (", 100%", 1)])
def test_with_nobody_there_yes_has_its_chance(chance, share):
    game = Game(load(f"rules:\n  r:\n    when: instead_of_move\n    effect: if ask('?'{chance}) then stay"), seed=2)
    answers = [game.throw()[-1]["yes"] for _ in range(1000)]
    assert sum(answers) / 1000 == pytest.approx(share, abs=0.05 if 0 < share < 1 else 0)
