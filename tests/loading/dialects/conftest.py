"""A dialect has nothing to do with the YAML parser, so its tests run with one."""

import pytest


@pytest.fixture(autouse=True)
def yaml_parser():
    pass
