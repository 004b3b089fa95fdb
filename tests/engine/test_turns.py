"""The steps of a turn, rules, and how a game ends."""

from support import land, load, play

from trucha_dsl import Game


def test_seats_play_in_order():
    summary = play("", "1 2 3 4", (0, 0, 0))
    assert (summary["positions"], summary["turn"], summary["turns"]) == ([5, 2, 3], 2, 4)


def test_an_owed_turn_is_missed_paid_and_counted():
    summary = land("skip 2", "1 1")
    assert (summary["positions"], summary["skips"], summary["turns"], summary["turn"]) == ([10, 2], [1, 0], 4, 1)


def test_an_owed_turn_and_a_timed_wait_run_down_together():
    summary = land("skip 2 and wait 2 turns or until another lands", "1 1 1 5")
    assert summary["positions"] == [15, 3]


def test_only_the_first_instead_of_move_rule_that_holds_runs_and_nothing_lands():
    text = """
        squares: {2: skip 1, 20: skip 1}
        rules:
          a: {when: instead_of_move, if: roll == 1, effect: goto 10}
          b: {when: instead_of_move, if: roll <= 2, effect: goto 20}
    """
    summary = play(text, "1 2 3", (0, 0, 0))
    assert (summary["positions"], summary["skips"]) == ([10, 20, 3], [0, 0, 0])


def test_every_after_move_rule_is_tested_when_its_place_is_reached():
    text = """
        squares: {1: goto 5}
        rules:
          early: {when: after_move, if: here == 10, effect: skip 1}
          a: {when: after_move, if: here == 5, effect: goto 10}
          b: {when: after_move, if: here == 10, effect: advance 1}
    """
    summary = play(text, "1")
    assert (summary["positions"], summary["skips"]) == ([11, 0], [0, 0])


def test_after_move_rules_follow_an_instead_of_move_rule_but_not_a_missed_turn():
    text = "rules: {a: {when: instead_of_move, effect: skip 1}, b: {when: after_move, effect: advance 1}}"
    assert play(text, "5 5", (0,))["positions"] == [2]


def test_a_piece_on_the_goal_wins():
    summary = play("", "2", (28, 0))
    assert (summary["status"], summary["winner"], summary["turn"]) == ("won", 1, None)


def test_the_mover_wins_first_then_the_others_in_playing_order():
    assert play("squares: {2: everyone goto goal}", "1 2", (0, 0, 0))["winner"] == 2
    assert play("squares: {2: others goto goal}", "1 2", (0, 0, 0))["winner"] == 3


def test_the_goals_effect_sends_away_only_a_piece_that_lands_there():
    text = "squares: {30: goto 1, 2: goto 30}"
    assert play(text, "2", (28, 0))["positions"] == [1, 0]
    assert play(text, "2")["winner"] == 1


def test_a_game_is_blocked_when_all_wait_with_no_limit():
    text = "squares: {'1, 2': wait until another lands, 3: wait 5 turns or until another lands, 4: retire}"
    assert play(text, "1")["status"] == "unfinished"
    assert play(text, "1 2")["status"] == "blocked"
    assert play(text, "1 3")["status"] == "unfinished"
    assert play(text, "4 1")["status"] == "blocked"
    assert play(text, "4 4")["status"] == "blocked"


def test_a_win_comes_before_a_block():
    assert play("squares: {30: wait until another lands}", "1", (29,))["status"] == "won"


def test_roll_again_goes_on_with_the_same_turn():
    summary = land("roll again", "3")
    assert (summary["positions"], summary["turns"], summary["turn"]) == ([13, 0], 1, 2)


def test_saying_roll_again_twice_gives_one():
    assert land("roll again; roll again", "1 1")["positions"] == [11, 1]


def test_roll_again_is_lost_by_one_who_owes_waits_or_has_retired():
    for effect in ("skip 1", "wait until another lands", "retire"):
        assert land(f"roll again; {effect}")["turn"] == 2


def test_a_game_that_cannot_end_but_is_not_blocked_stays_unfinished():
    game = Game(load("rules: {r: {when: instead_of_move, effect: stay}}"), max_throws=50)
    while not game.over:
        game.throw()
    assert (game.summary()["status"], game.summary()["turns"]) == ("unfinished", 50)


def test_dice_may_depend_on_the_game():
    text = "dice: if here >= 20 then 1d6 else if here >= 10 then 3d2 else 2d6"
    assert play(text, "6 1+2+2 6+6", (20, 10, 0))["positions"] == [26, 15, 12]
