"""`trucha-dsl schema`."""

from trucha_dsl import resources
from trucha_dsl.cli import common, output


@common.command
def schema() -> None:
    output.say_file(resources.SCHEMA.read_text(encoding="utf-8"))
