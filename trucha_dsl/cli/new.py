"""`trucha-dsl new`."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from trucha_dsl import resources
from trucha_dsl.cli import common, output
from trucha_dsl.diagnostics import InvalidBoard, Misuse, one_of
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.loading.files import SUFFIXES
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
        is_bundled = source.path.parent == resources.BOARDS
        extends = source.path.stem if is_bundled else Path(os.path.relpath(source.path, path.parent)).as_posix()
        text = variant_board(path, extends, source.board(options), words)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, text)
    except OSError as error:
        raise Misuse("unwritable", path=file, reason=error) from None
    try:
        BoardFile(path).board()  # the parent may be out of the new file's reach
    except InvalidBoard:
        path.unlink()
        raise
    output.say(words("cli.wrote", path=file))
    with suppress(OSError):
        _create(path.parent / SCHEMA_FILE, resources.SCHEMA.read_text(encoding="utf-8"))
        output.say(words("cli.wrote-schema", path=path.parent / SCHEMA_FILE))
    output.say(words("cli.next"))
    for command in ("validate", "play"):
        output.say(words.show(f"  trucha-dsl {command} {shlex.quote(file)}"))


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
