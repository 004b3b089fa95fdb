"""`trucha-dsl show`."""

from collections.abc import Sequence
from pathlib import Path

from trucha_dsl.cli import common, output
from trucha_dsl.loading.files import SUFFIXES
from trucha_dsl.loading.flattening import flatten


@common.command
@common.board_argument
@common.with_option
@common.dialect_option
@common.save_option
def show(board: str, options: Sequence[str], dialect: str, destination: str | None) -> None:
    common.require_suffix(destination, *SUFFIXES)
    text = flatten(common.open_board(board), options, Path(destination).parent if destination else None, dialect)
    output.say_file(text, destination, overwrite=False)  # a board that is there may be somebody's work
