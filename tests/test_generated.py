"""The generator of boards, on which the property tests rest."""

from generated import boards, random_board
from hypothesis import find
from support import load

from trucha_dsl.model import effects


def test_the_generator_uses_the_whole_language():
    used = [node for seed in range(40) for node in load(random_board(seed)).nodes]
    assert set(map(type, used)) == set(effects.Node.__subclasses__())
    assert {node.name for node in used if isinstance(node, effects.Term)} == set(effects.TermName.__args__)
    assert {node.who for node in used if isinstance(node, effects.Clause)} == set(effects.Who.__args__)


def test_a_failing_board_shrinks_to_what_makes_it_fail():
    smallest = find(boards(), lambda text: "retire" in text)
    actions = [node for node in load(smallest).nodes if isinstance(node, effects.Action)]
    assert sorted(type(each).__name__ for each in actions) == ["Retire", "Stay", "Stay", "Stay", "Stay", "Walk"]
