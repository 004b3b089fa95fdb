"""The quick look at a file agrees with jsonschema, so it changes nothing that is reported."""

import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from support import BUNDLED

from trucha_dsl.loading.document.fitting import plainly_fits
from trucha_dsl.loading.document.schema import board_schema

VALUES = [None, True, False, 0, 1, -1, 13, 10**7, -(10**7), 0.5, "", "es", "all", "ring", "x y", [], {}, {"x": 1}]
VALUES += [[each] for each in VALUES] + [[1] * 2000, {"x": {}}]


def parts(schema):
    yield schema
    below = [*schema.get("properties", {}).values(), schema.get("items"), schema.get("additionalProperties")]
    for each in below:
        if isinstance(each, dict):
            yield from parts(each)


def test_it_agrees_on_every_part_of_the_schema():
    for schema in {repr(each): each for each in parts(board_schema())}.values():
        judge = Draft202012Validator(schema)
        for value in [*VALUES, *schema.get("examples", ()), *({key: 1} for key in schema.get("properties", ()))]:
            assert plainly_fits(value, schema) == judge.is_valid(value), (value, schema)


@pytest.mark.parametrize("schema", [{"multipleOf": 2}, {"if": {"type": "integer"}, "then": False}])
def test_a_keyword_that_it_does_not_know_is_left_to_jsonschema(schema):
    assert not plainly_fits(3, schema)


def test_good_boards_load_without_jsonschema():
    code = f"import sys, trucha_dsl; [*map(trucha_dsl.load, {BUNDLED})]; sys.exit('jsonschema' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
