"""Which files `validate` is to check."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.loading.document.schema import board_schema
from trucha_dsl.loading.files import SUFFIXES, boards_beside, read_source
from trucha_dsl.model.names import did_you_mean

_NOT_SEARCHED = ("node_modules", "site-packages", "__pycache__")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_BOARD_KEY = re.compile(r"\b(goal|squares|extends|dice|overshoot|casillas|meta|dados?)\W?\s*:", re.IGNORECASE)
_TOP_KEY = re.compile(r"^([\w-]+) *:", re.MULTILINE)


def find_files(name: str) -> tuple[list[Path], list[Path]]:
    """The boards at a path, and the other YAML files under it."""
    if os.path.isfile(name):
        return [Path(name)], []
    if not os.path.isdir(name):
        help = did_you_mean(name, boards_beside(name))
        raise Misuse("not-a-file" if os.path.exists(name) else "no-file", help, path=name)
    found = {path: _is_board(path) for path in _yaml_files(name)}
    if not any(found.values()):
        raise Misuse("no-boards", path=name)
    return [path for path in found if found[path]], [path for path in found if not found[path]]


def _yaml_files(top: str) -> Iterator[Path]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if _is_searched(Path(folder, name)))
        for name in sorted(files):
            if name.lower().endswith(SUFFIXES) and not name.startswith(".") and os.path.isfile(Path(folder, name)):
                yield Path(folder, name)


def _is_searched(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)
    return not (folder.name.startswith(".") or folder.name in _NOT_SEARCHED or is_environment)


def _is_board(path: Path) -> bool:
    """When in doubt it is one, so that a broken board is never passed over."""
    try:
        text = read_source(path).text
    except InvalidBoard:
        return True
    foreign = (key for key in _TOP_KEY.findall(text) if key.lower() not in board_schema()["properties"])
    return bool(_BOARD_KEY.search(text)) or next(foreign, None) is None
