"""Whatever worked in the first release gives the same result, but for new fields."""

import json

import pytest
from format1 import address, games, program
from format1.games import differences, recorded
from support import cli, needs_chromium


@pytest.fixture(autouse=True)
def among_the_boards(in_an_empty_folder, monkeypatch):
    monkeypatch.chdir(games.BOARDS)


@pytest.mark.parametrize("board", sorted({case["board"] for case in recorded("games")["games"]}))
def test_a_seed_gives_the_same_game(board):
    assert list(games.check(board)) == []


@pytest.mark.parametrize("case", recorded("commands")["commands"], ids=lambda case: case["command"])
def test_a_command_prints_the_same_json(case):
    ran = cli(case["command"])
    assert ran.status == case["status"], ran.err
    assert list(differences(case["lines"], [json.loads(line) for line in ran.out.splitlines()])) == []


@pytest.mark.parametrize("part", program.PARTS)
def test_a_program_gets_the_same_answers(part):
    answers = json.loads(json.dumps(program.PARTS[part]()))
    assert list(differences(recorded("program")[part], answers)) == []


@needs_chromium
def test_a_bookmark_opens_the_same_game():
    case = recorded("address")
    with address.opened(case["board"], case["fragment"]) as page:
        address.wait_for_pieces(page, case["positions"])
        assert list(differences(address.fields(f"#{case['fragment']}"), address.fields(page.url))) == []


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}, True),
        ("<str>", "other words", True),
        (0.5, 0.5 + 1e-10, True),
        (0.5, 0.5 + 1e-7, False),
        ("<str>", None, False),
        ({"a": None}, {}, False),
        ([1], [1, 2], False),
        (1, True, False),
        ({"counters": {}}, {"counters": {"coins": 0}}, False),
    ],
)
def test_the_comparison_allows_new_fields_and_nothing_else(old, new, allowed):
    assert (list(differences(old, new)) == []) == allowed
