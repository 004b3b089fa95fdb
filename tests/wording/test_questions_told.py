"""The narration of a board that asks before every throw."""

from support import cli, write


def test_the_rule_is_not_named_after_every_question():
    write("""
        rules: {quiz: {when: before_throw, effect: if not ask(q) then end turn}}
        decks: {q: [{text: Why, answer: So}]}
    """)
    told = cli('play board.yaml --script "no yes 3"').out
    assert told.count("Why") == 2 and "quiz" not in told
