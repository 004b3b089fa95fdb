"""The catalogues, and the rule sheet."""

import re

import pytest
from support import cli, on_10, write

from trucha_dsl.wording.catalogue import catalogue, languages


def blanks(template):
    return set(re.findall(r"\{(\w+)", template.replace("{{", "")))


@pytest.mark.parametrize("language", [each for each in languages() if each != "en"])
def test_a_catalogue_has_every_entry_with_the_same_blanks(language):
    english, other = catalogue("en"), catalogue(language)
    wanted, given = english.players | (english.authors if other.authors else {}), other.players | other.authors
    assert given.keys() == wanted.keys()
    assert other.grammar.data.keys() == english.grammar.data.keys()
    # A language need not pick a form where English does.
    differences = {key: blanks(text) ^ blanks(given[key]) for key, text in wanted.items()}
    assert [key for key, names in differences.items() if names - {"n", "who", "gender", "thrown"}] == []


def test_the_sheet_has_every_rule_of_the_trucha_sheet():
    sheet = cli("rules trucha_2dados --format markdown").out
    for rule in [
        r"primera tirada.*un 5 y un 4.*\(53\)",
        r"primera tirada.*un 3 y un 6.*\(26\)",
        r"trucha \(casillas 5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54 y 59\).*siguiente.*vuelve a tirar",
        r"puente \(casillas 6, 12, 25 y 35\).*posada \(19\) y pierde un turno",
        r"posada \(casilla 19\).*Pierde un turno",
        r"pozo \(casilla 31\).*caiga allí otro",
        r"laberinto \(casilla 42\).*Vuelve a la casilla 30",
        r"cárcel \(casilla 56\).*caiga allí otro",
        r"dados \(casillas 26 y 53\).*número de tu casilla",
        r"trucha muerta \(casilla 58\).*Vuelve a la casilla 1\.",
        r"casilla 60 o más adelante, tira un dado",
        r"Alameda \(63\).*puntos justos.*retrocede",
    ]:
        assert re.search(rule, sheet), rule


def test_the_sheet_follows_options():
    assert "Avanza 9 casillas" in cli("rules trucha_1dado --with dados_pintados").out


@pytest.mark.parametrize(
    ("effect", "english", "spanish"),
    [
        ("goto 21", "Jump to square 21.", "Salta a la casilla 21."),
        ("goto 3", "Jump back to square 3.", "Vuelve a la casilla 3."),
        (
            "back 8 and goto 3",
            "Move back 8 squares and jump to square 3.",
            "Retrocede 8 casillas y salta a la casilla 3.",
        ),
        ("if not at(well) then stay", "If you are not on el pozo (20),", "Si no estás en el pozo (20),"),
        ("goto well", "Jump to el pozo (20).", "Salta al pozo (20)."),
        ("others back 1", "The other players move back one square.", "Los demás jugadores retroceden una casilla."),
        (
            "if not doubles then skip 2",
            "If you do not throw doubles, miss 2 turns.",
            "Si no sacas dobles, pierde 2 turnos.",
        ),
    ],
)
def test_effects_in_words(effect, english, spanish):
    write(on_10(effect, squares="well: {at: 20, label: el pozo}"))
    assert english in cli("rules board.yaml --format markdown").out
    assert spanish in cli("rules board.yaml --format markdown --lang es").out


def test_markdown_leaves_a_boards_text_as_text():
    write("name: <b>*x*</b> [a](b)")
    assert cli("rules board.yaml --format markdown").out.startswith(r"# \<b\>\*x\*\</b\> \[a\](b)")
