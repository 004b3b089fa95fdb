"""`trucha-dsl show`."""

from collections.abc import Sequence

from trucha_dsl.cli import common, output
from trucha_dsl.loading.flattening import flatten


@common.command
@common.board_argument
@common.with_option
def show(board: str, options: Sequence[str]) -> None:
    output.say_file(flatten(common.open_board(board), options))
