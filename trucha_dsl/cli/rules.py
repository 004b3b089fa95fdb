"""`trucha-dsl rules`."""

from collections.abc import Sequence

from trucha_dsl.cli import common, output
from trucha_dsl.wording import sheet


@common.command
@common.board_argument
@common.with_option
@common.format_option("text", "markdown")
def rules(board: str, options: Sequence[str], output_format: str) -> None:
    loaded = common.open_board(board).board(options)
    made = sheet.rule_sheet(loaded, output.narration(loaded))
    if output_format == "markdown":
        output.say_file(sheet.as_markdown(made) + "\n")
    else:
        output.say(sheet.as_text(made))
