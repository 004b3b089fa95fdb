"""A question between braces, with its question mark unquoted."""

from support import load


def test_a_question_mark_needs_no_quotes(each_yaml_parser):
    board = load("""
name: Water
goal: 9
squares: {3: if ask(water) then advance 1}
decks:
  water:
    - {text: What are clouds made of?, choices: [Smoke, Droplets], answer: Droplets, explanation: Vapour condenses.}
    - {text: ¿Llueve? ¿O nieva?, choices: [¿Sí?, No?], answer: No?}
""")
    clouds, rain = board.decks[0].cards
    assert (clouds.text, clouds.choices) == ("What are clouds made of?", ("Smoke", "Droplets"))
    assert (rain.text, rain.choices, rain.answer) == ("¿Llueve? ¿O nieva?", ("¿Sí?", "No?"), "No?")
