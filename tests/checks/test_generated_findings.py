"""What `validate` says of a board is true of its play."""

import pytest
from generated import boards, tries
from hypothesis import given
from support import load, write

import trucha_dsl
from trucha_dsl import BoardError, Game

# One board for each kind of finding that comes with a script.
SHOWN = {
    "off-board": "squares: {8: goto here * 4}",
    "missing-or": "squares: {a: {at: 2}, 13: if roll == 1 then goto next a}",
    "division-by-zero": "squares: {6: advance 6 / count(occupants)}",
    "number-too-large": "squares: {6: skip here * 1000000000}",
    "walk-too-long": "squares: {6: advance here * 10000}",
    "endless-chain": "squares: {3: goto 20 and land, 20: goto 3 and land}",
    "long-chain": "squares: {3: draw d}\ndecks: {d: [{effect: draw d}, {text: stop}]}",
    "can-block": "squares: {10: wait until another lands, 20: wait until another lands}",
    "never-ends": "dice: 2d6\novershoot: stay",
}


def assert_the_script_shows(finding, board):
    game = Game(board, finding.players, seed=0)
    if finding.code == "can-block":
        game.replay(finding.script)
        assert game.summary()["status"] == "blocked"
    elif finding.code == "never-ends":
        for seed in range(5):
            game = Game(board, finding.players, seed=seed)
            game.replay(finding.script)
            for _ in range(40):
                game.throw()
            assert not game.over
    else:
        with pytest.raises(BoardError) as raised:
            game.replay(finding.script)
        (fault,) = raised.value.diagnostics
        code = "endless-chain" if finding.code == "long-chain" else finding.code
        assert (fault.code, fault.line, fault.column) == (code, finding.line, finding.column)


@pytest.mark.parametrize("code", SHOWN)
def test_the_script_of_a_finding_shows_it(code):
    path = write(SHOWN[code])
    (finding,) = trucha_dsl.validate(path)
    assert finding.code == code
    assert_the_script_shows(finding, trucha_dsl.load(path))


@tries(15)
@given(boards())
def test_no_script_is_false_and_no_fault_is_missed(text):
    board = load(text)
    findings = trucha_dsl.validate("board.yaml", players=1)
    for each in findings:
        if each.script is not None:
            assert_the_script_shows(each, board)
    if not any(each.severity == "error" or each.code in ("search-incomplete", "long-chain") for each in findings):
        assert trucha_dsl.analyze(board, 1).faulty == 0
