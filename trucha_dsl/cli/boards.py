"""`trucha-dsl boards`."""

import textwrap

from trucha_dsl import resources
from trucha_dsl.cli import common, output
from trucha_dsl.loading.board_file import BoardFile


@common.command
def boards() -> None:
    told: set[object] = set()
    for name, path in resources.bundled_boards().items():
        board = BoardFile(path).board()
        output.say(f"{output.paint(f'{name:<25}', '1')}{board.name} [{board.language}]")
        if inherited := [option.name for option in board.options if option in told]:
            output.say(textwrap.fill(", ".join(inherited), 79, initial_indent="  --with ", subsequent_indent=" " * 9))
        for option in board.options:
            if option not in told:
                flag = f"  --with {option.name}".ljust(29)
                output.say(textwrap.fill(option.description, 79, initial_indent=flag, subsequent_indent=" " * 29))
        told.update(board.options)
