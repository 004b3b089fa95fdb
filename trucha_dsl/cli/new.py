"""`trucha-dsl new`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from trucha_dsl import resources
from trucha_dsl.cli import common, output
from trucha_dsl.diagnostics import InvalidBoard, Misuse, one_of
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.loading.files import SUFFIXES
from trucha_dsl.saving import save
from trucha_dsl.wording.shell import command_line
from trucha_dsl.wording.templates import SCHEMA_FILE, fresh_board, variant_board


@common.command
@click.argument("file", type=click.Path(readable=False))
@click.option("--from", "parent", metavar="BOARD", shell_complete=common.complete_board)
@common.with_option
def new(file: str, parent: str | None, options: Sequence[str]) -> None:
    words, path = output.messages(), Path(file)
    if os.path.lexists(path):
        raise Misuse("exists", path=file)
    if path.suffix.lower() not in SUFFIXES:
        raise Misuse("suffix", path=file, suffixes=one_of(SUFFIXES))
    if parent is None and options:
        raise Misuse("missing", flag="--from")
    if parent is None:
        text = fresh_board(path, words)
    else:
        source = common.open_board(parent)
        text = variant_board(path, _reference(source.path, path), source.board(options), words)
    schema = path.parent / SCHEMA_FILE
    files = {path: text}
    if not os.path.lexists(schema):
        files[schema] = resources.SCHEMA.read_text(encoding="utf-8")
    save(files, overwrite=False, make_folders=True)
    try:
        BoardFile(path).board()  # the parent may be out of the new file's reach
    except InvalidBoard:
        for each in files:
            each.unlink()
        raise
    output.say(words("cli.wrote", path=file))
    if schema in files:
        output.say(words("cli.wrote-schema", path=schema))
    output.say(words("cli.next"))
    for command in ("validate", "play"):
        output.say(f"  {command_line(command, file)}")


def _reference(parent: Path, child: Path) -> str:
    """What the child must write after `extends`."""
    if parent.parent == resources.BOARDS:
        return parent.stem
    try:
        return Path(os.path.relpath(parent, child.parent)).as_posix()
    except ValueError:
        raise Misuse("other-drive", path=child, parent=parent) from None
