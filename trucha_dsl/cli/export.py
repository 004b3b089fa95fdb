"""`trucha-dsl export`."""

from collections.abc import Sequence
from pathlib import Path

import click

from trucha_dsl.analysis.methods import analyze
from trucha_dsl.analysis.result import Analysis
from trucha_dsl.checks.discovery import find_files
from trucha_dsl.cli import common, output
from trucha_dsl.cli.extras import require_extra
from trucha_dsl.diagnostics import Misuse
from trucha_dsl.drawing.kit.contents import make_kit
from trucha_dsl.exporting import fetching, gallery, packing
from trucha_dsl.exporting.game import GamePage
from trucha_dsl.exporting.parts import Parts
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.resources import cache_folder
from trucha_dsl.saving import save
from trucha_dsl.wording.catalogue import catalogue, user_language

_PLAYERS_WITH_FIGURES = (2, 3, 4)


@common.command
@common.board_argument
@click.option("-o", "--output", "export_to", metavar="PATH", type=click.Path(readable=False))
@common.with_option
@click.option("--no-figures", is_flag=True)
def export(board: str, export_to: str | None, options: Sequence[str], no_figures: bool) -> None:
    if not export_to:
        raise Misuse("export-output")
    players = () if no_figures else _PLAYERS_WITH_FIGURES
    if Path(board).is_dir():
        _export_gallery(board, Path(export_to), options, players)
        return
    common.require_suffix(export_to, ".html")
    page = _page(common.open_board(board), options)
    html = page.html(_parts(), _figures(page, players))
    save({Path(export_to): html})
    words = output.messages()
    output.say(words("cli.exported", path=export_to, size=words.number(len(html.encode()) / 1e6, 1)))


def _export_gallery(folder: str, site: Path, options: Sequence[str], players: Sequence[int]) -> None:
    index = site / gallery.INDEX
    if site.suffix.lower() == ".html" or site.is_file():
        raise Misuse("gallery-output", folder=folder, path=site)
    if index.is_file() and gallery.MARK.encode() not in index.read_bytes():
        raise Misuse("other-index", path=index)
    require_extra("print")
    from trucha_dsl.drawing.kit.pdf import kit_pdf

    pages = {path: _page(BoardFile(path), options) for path in find_files(folder)[0]}
    parts, exhibits = _parts(), []
    for path, page in pages.items():
        output.say(output.messages()("cli.exporting", path=path), error=True)
        pdf, _ = kit_pdf(make_kit(page.board, page.words))
        exhibits.append(gallery.Exhibit(path, page, _figures(page, players), pdf))
    files = gallery.gallery_files(parts, exhibits, catalogue(output.chosen_language() or user_language()))
    save({site / name: content for name, content in files.items()}, make_folders=True)
    output.say(output.messages()("cli.exported-gallery", n=len(exhibits), path=index))


def _page(file: BoardFile, options: Sequence[str]) -> GamePage:
    common.load_and_warn(file, options)
    page = GamePage(file, options, output.chosen_language())
    for name in page.workbooks:
        output.say(output.messages()("cli.whole-workbook", name=name), error=True)
    return page


def announce_first_packing() -> None:
    if not (cache_folder() / "parts").is_dir():
        fetching.node_program("npm")
        output.say(output.messages()("cli.first-export", path=cache_folder()), error=True)


def _parts() -> Parts:
    announce_first_packing()
    return packing.game_parts()


def _figures(page: GamePage, players: Sequence[int]) -> list[Analysis]:
    return [analyze(page.board, count) for count in players]
