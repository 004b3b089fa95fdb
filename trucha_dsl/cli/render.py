"""`trucha-dsl render`."""

from collections.abc import Sequence
from pathlib import Path

import click

from trucha_dsl.cli import common, output
from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.drawing.poster import board_svg
from trucha_dsl.loading.workspace import Workspace
from trucha_dsl.saving import save


@common.command
@common.board_argument
@click.option("-o", "--output", "file", metavar="FILE", type=click.Path(readable=False))
@common.with_option
@click.option("--paper", type=common.choice("a4", "a3", "letter"))
@click.option("--tile", is_flag=True)
@click.option("--sheets", type=common.whole(1, 64))
def render(
    board: str, file: str | None, options: Sequence[str], paper: str | None, tile: bool, sheets: int | None
) -> None:
    if file is None:
        raise Misuse("output")
    messages, suffix = output.messages(), Path(file).suffix.lower()
    common.require_suffix(file, ".svg", ".pdf")
    if suffix == ".svg" and (paper or tile or sheets):
        raise Misuse("pdf-only")
    loaded, findings = common.open_board(board).resolve(options)
    if loaded is None:
        raise InvalidBoard(findings.errors)
    output.report(findings, error=True)  # a warning may mean lost text, which is best known before printing
    if any(group.image and group.image.path == Workspace().real(Path(file)) for group in loaded.groups):
        raise Misuse("is-picture", path=file)
    if suffix == ".svg":
        save({Path(file): board_svg(loaded, output.narration(loaded))})
    else:
        common.require_extra("print")
        from trucha_dsl.drawing.pdf import game_pdf

        printed = game_pdf(loaded, output.narration(loaded), paper or "a4", tile, sheets)
        save({Path(file): printed.data})
        if printed.missing:
            listed = [f"{each} (U+{ord(each):04X})" for each in printed.missing[:8]] + ["…"] * (
                len(printed.missing) > 8
            )
            output.say(messages("cli.no-glyph", characters=", ".join(listed)), error=True)
    output.say(messages("cli.wrote", path=file))
