"""The author's own words, and how a patch meets them."""

import pytest
from support import load, write

PARENT = """
author: The class
license: CC0
notes: [One., Two.]
squares: {inn: {at: 9, effect: skip 1, text: Sleep.}}
rules: {six: {when: after_move, if: roll == 6, effect: roll again, text: Again!}}
decks: {luck: {label: Luck, cards: [text: a]}}
"""


def child(text):
    write(PARENT, "parent.yaml")
    return load(f"extends: parent\n{text}")


def test_a_child_inherits_notes_but_no_author_or_license():
    board = child("")
    assert (board.author, board.license, board.notes) == ("", "", ("One.", "Two."))


@pytest.mark.parametrize(
    ("patch", "texts"),
    [
        ("squares: {inn: skip 2}", (None, "Again!")),
        ("squares: {inn: {effect: skip 2, text: Snore.}}", ("Snore.", "Again!")),
        ("squares: {inn: {at: 8, effect: skip 1}}", ("Sleep.", "Again!")),
        ("rules: {six: {if: roll == 5}}", ("Sleep.", None)),
        ("rules: {six: {if: null}}", ("Sleep.", None)),
    ],
)
def test_a_change_of_meaning_drops_the_inherited_text(patch, texts):
    board = child(patch)
    assert (board.groups[0].text, board.rules[0].text) == texts


def test_an_option_drops_it_too():
    assert load(PARENT + "options: {o: {change: {squares: {inn: stay}}}}", ["o"]).groups[0].text is None


def test_a_list_replaces_only_a_decks_cards():
    (deck,) = child("decks: {luck: [text: b]}").decks
    assert (deck.label, [card.text for card in deck.cards]) == ("Luck", ["b"])
