"""What a program written against the first release sends and reads. It knows nothing of prompts."""

import pytest

from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.service.entry import Service

BOARD = """
name: Quiz
goal: 20
squares:
  2: if ask(q) then advance 1d6
  3: chosen back 1
decks: {q: [{text: Why, answer: So}]}
"""


@pytest.fixture
def service(tmp_path):
    (path := tmp_path / "quiz.yaml").write_text(BOARD, encoding="utf-8")
    return Service(BoardFile(path))


@pytest.fixture
def game(service):
    def move(**data):
        status, reply = service.handle("game", data)
        assert status == 200, reply
        return reply

    return move


def test_the_board_has_its_centres_and_words(service):
    board = service.handle("board", {})[1]
    assert sorted(board["centres"]) == list(range(21)) and len(set(board["centres"].values())) == 21
    for square, (x, y, width, height) in board["spots"].items():
        assert abs(complex(*board["centres"][square]) - complex(x, y)) < max(width, height)
    assert {"language", "waits", "retired", "throw-real"} < set(board["words"]) and "{n}" in board["words"]["owes"]


def test_a_throw_that_is_due_has_not_begun(game):
    fresh, thrown = game(), game(action="throw", word="1")
    assert (fresh["turns"], fresh["event_count"], fresh["events"], fresh["need"]) == (0, 0, [], None)
    assert [each["type"] for each in thrown["events"]] == ["began", "threw", "walked", "landed"]
    assert (thrown["turns"], thrown["event_count"], thrown["turn"]) == (1, 4, 2)
    assert game(script="1", action="throw", word="4", since=4)["events"][0] == {"type": "began", "seat": 2}


def test_need_holds_a_question_until_it_is_answered(game):
    for word in ("", "perhaps"):
        reply = game(script="2", action="throw", word=word)
        assert (reply["script"], reply["need"]["text"], reply["need"]["answer"]) == ("2", "Why", "So")
        assert [each["word"] for each in reply["need"]["choices"]] == ["yes", "no"]
    pick = game(players=["a", "b", "c"], script="3")["need"]
    assert [(each["word"], each["label"], each["seat"]) for each in pick["choices"]] == [
        ("seat2", "b", 2), ("seat3", "c", 3),
    ]  # fmt: skip


def test_real_dice_are_asked_for_and_never_thrown(game):
    for script in ("", "2 yes"):
        reply = game(script=script, action="throw", real_dice=True)
        assert reply["script"] == script and reply["need"]["heading"] == "Player 1" and not reply["need"]["choices"]


def test_the_computers_throw_may_be_given_and_taken_back(game):
    assert game(computer=[1], action="throw", word="5")["positions"] == [5, 0]
    assert game(computer=[1], script="5", action="undo")["script"] == ""


def test_the_page_must_name_the_prompt(service):
    assert service.handle("game", {"prompt": "", "action": "throw"})[0] == 422
