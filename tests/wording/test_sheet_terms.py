"""What stands before each item of a rule sheet."""

import pytest
from support import cli

from trucha_dsl.wording.catalogue import catalogue


@pytest.mark.parametrize(("form", "term"), [("text", "* Départ\u00a0: "), ("markdown", "- **Départ\u00a0:** ")])
def test_french_puts_a_space_before_a_colon(form, term):
    assert term in cli(f"rules jeu_de_l_oie --lang fr --format {form}").out
    assert catalogue("es")("colon") == ":"


def test_an_option_with_no_text_has_the_number_that_the_narration_gives_it():
    assert "Option 2: Move forward 4 squares" in cli("rules snail_race").out
    assert "takes option 2" in cli('play snail_race --script "card5 choice2"').out
