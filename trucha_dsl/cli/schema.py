"""`trucha-dsl schema`."""

from trucha_dsl import resources
from trucha_dsl.cli import common, output


@common.command
@common.save_option
def schema(destination: str | None) -> None:
    common.require_suffix(destination, ".json")
    output.say_file(resources.SCHEMA.read_text(encoding="utf-8"), destination)
