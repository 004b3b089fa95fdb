"""What the resolver keeps for an editor."""

from support import BUNDLED, ROOT, write

from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.model import effects


def test_every_written_node_has_its_place():
    for name in BUNDLED:
        board = BoardFile(ROOT / "boards" / f"{name}.yaml").board()
        assert all(node.span.text for node in board.nodes), name


def test_a_nodes_span_is_its_own_text():
    board = BoardFile(write("squares: {3: if not (roll > 2) then others back -d6 and skip 1}")).board()
    assert {node.span.text for node in board.groups[0].effect.descendants()} == {
        "if not (roll > 2) then others back -d6 and skip 1", "not (roll > 2)", "roll > 2", "roll", "2",
        "others back -d6 and skip 1", "back -d6", "-d6", "d6", "skip 1", "1",
    }  # fmt: skip


def test_names_and_sound_sentences_survive_mistakes():
    text = "squares:\n  Cárcel: {at: 9}\n  3: goto carcel; skip turn; if at(CÁRCEL) then goto nowhere"
    board, names, findings = BoardFile(write(text)).resolution()
    symbol = names.symbols["carcel"]
    assert [each.code for each in findings] == ["effect-syntax", "unknown-name"]
    assert (symbol.declared.line, [use.text for use in symbol.uses]) == (2, ["carcel", "CÁRCEL"])
    assert [type(each) for each in board.groups[1].effect.sentences] == [effects.Clause, effects.If]
