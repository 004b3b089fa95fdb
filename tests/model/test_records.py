import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

from trucha_dsl.model.records import Frozen, Record


class Left(Frozen):
    steps: int
    note: str = field(default="", compare=False, repr=False)


class Right(Frozen):
    steps: int


class Tally(Record):
    count: int = 0


def test_they_are_equal_by_kind_and_compared_fields():
    assert {Left(1, "a"), Left(1, "b"), Left(2), Right(1)} == {Left(1), Left(2), Right(1)}
    assert Left(1) != Right(1) and Tally(1) == Tally(1) != Tally()
    assert repr(Left(1, "a")) == "Left(steps=1)"


@pytest.mark.parametrize("name", ["steps", "note", "other"])
def test_a_frozen_one_is_copied_and_never_changed(name):
    with pytest.raises(FrozenInstanceError):
        setattr(Left(1), name, 2)
    assert pickle.loads(pickle.dumps(replace(Left(1), steps=2))) == Left(2)
