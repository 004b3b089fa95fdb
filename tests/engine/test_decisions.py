"""`wants` and `choose`."""

import pytest
from support import codes, land, load, on_10

from trucha_dsl import BoardError, Game, UsageError
from trucha_dsl.engine.seeds import Stream

REWARD = """
counters: {coins: {}}
decisions:
  reward:
    - {text: Move on, if: here < 20, effect: advance 2}
    - {text: Hinder the leader, if: coins > 1, effect: lose 2 coins and leader back 3}
    - effect: gain 1 coins
"""


def test_the_word_is_the_items_place_in_the_whole_list():
    assert land("choose reward", "choice3", rest=REWARD)["counters"] == {"coins": [1, 0]}
    summary = land("choose reward", "choice2", (15,), REWARD, counters={"coins": 2})
    assert (summary["positions"], summary["counters"]) == ([10, 12], {"coins": [0, 2]})


def test_an_item_that_is_not_open_cannot_be_chosen():
    game = Game(load(on_10("choose reward", REWARD)), positions=[8, 0])
    with pytest.raises(UsageError, match="choice1 or choice3"):
        game.replay("2 choice2")


def test_one_open_item_takes_no_word_and_none_does_nothing():
    assert land("goto 25 and choose reward", rest=REWARD)["counters"] == {"coins": [1, 0]}
    assert land("choose d", rest="decisions: {d: [{if: false, effect: back 1}]}")["positions"] == [10, 0]


@pytest.mark.parametrize("seed", range(6))
def test_a_seed_picks_evenly_among_the_open_items(seed):
    game = Game(load(on_10("choose reward", REWARD)), positions=[8, 0], seed=seed)
    game.throw("2")
    assert game.summary()["script"] == "2 " + ("choice1", "choice3")[Stream(seed, 0, 1).below(2)]


def test_wants_has_the_words_and_seeds_of_ask():
    scripts = []
    for word in ("ask", "wants"):
        game = Game(load(f"squares: {{1-29: 'if {word}(\"?\", 80%) then advance 1'}}"), seed=3)
        while not game.over:
            game.throw()
        scripts.append(game.summary()["script"])
    assert scripts[0] == scripts[1] and "yes" in scripts[0]


def test_a_choose_counts_toward_the_chain():
    game = Game(load(on_10("choose d", "decisions: {d: [effect: choose d]}")), positions=[8, 0])
    with pytest.raises(BoardError, match="endless-chain"):
        game.throw("2")


@pytest.mark.parametrize("test", ["d6 > 1", "ask('?')", "wants('?')", "count(chosen) > 0"])
def test_whether_an_item_is_open_takes_no_word(test):
    assert codes(on_10("choose d", f'decisions: {{d: [{{if: "{test}", effect: stay}}]}}')) == ["wrong-kind"]


@pytest.mark.parametrize(
    ("effect", "rest", "code"),
    [
        ("others choose d", "", "wrong-subject"),
        ("choose d; choose e", "", "unknown-name"),
        ("choose d", "counters: {d: {}}", "repeated-name"),
        ("stay", "", "unused"),
    ],
)
def test_mistakes(effect, rest, code):
    assert codes(on_10(effect, "decisions: {d: [effect: stay]}\n" + rest)) == [code]
