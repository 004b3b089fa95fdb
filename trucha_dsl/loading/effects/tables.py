"""Keeping Lark's tables between runs: working them out takes longer than playing a game."""

import hashlib
import io
import sys
from collections.abc import Callable
from contextlib import suppress

import lark

from trucha_dsl import resources
from trucha_dsl.diagnostics import Misuse
from trucha_dsl.saving import save


def kept(build: Callable[[], lark.Lark], recipe: bytes) -> lark.Lark:
    """`recipe` is all that the parser is made from. A cache that cannot be read or written only costs time."""
    name = "parser-" + hashlib.sha256(f"{lark.__version__} {sys.version}".encode() + recipe).hexdigest()[:20]
    with suppress(Exception):  # a damaged pickle can raise anything
        return lark.Lark.load(io.BytesIO((resources.cache_folder() / name).read_bytes()))
    parser, tables = build(), io.BytesIO()
    parser.save(tables)
    with suppress(Misuse, RuntimeError):  # the latter if there is no home folder
        save({resources.cache_folder() / name: tables.getvalue()}, make_folders=True)
    return parser
