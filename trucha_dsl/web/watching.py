"""Following a board's files as they are edited, and keeping the last version that loaded."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from trucha_dsl.diagnostics import Finding, InvalidBoard, Misuse
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.model.board import Board

_MOST_EDITIONS = 64
Options = tuple[str, ...]


class Edition(NamedTuple):
    board: Board
    options: dict[str, str]  # every one that can be ticked, with its description
    stamp: str  # of the files when this board was read
    checked: str  # and when they were last tried
    problems: list[Finding]  # what keeps the files from loading now


class Watched:
    def __init__(self, file: BoardFile, options: Options) -> None:
        self.path = file.path
        self._file = self._good_file = file
        self._pictures: set[Path] = set()
        self._editions: dict[Options, Edition] = {}
        self._lock = Lock()
        self._seen = self._states(file.paths)
        self.stamp = self._stamp()
        self.default_options = self.edition(options).board.switched_on

    def refresh(self) -> str:
        """Read the files again if they have changed; returns their stamp."""
        with self._lock:
            now = self._states(self._seen)
            if now != self._seen:
                self._file = BoardFile(self.path)
                # A file that was read keeps the state it had before, so that a save during reading is noticed.
                self._seen = {path: now.get(path) for path in self._states([*self._file.paths, *self._pictures])}
                self.stamp = self._stamp()
            return self.stamp

    def known(self, options: Options) -> Edition | None:
        """What `edition` would give, if that takes no work."""
        edition = self._editions.get(options)
        return edition if edition and edition.checked == self.stamp else None

    def edition(self, options: Options) -> Edition:
        """Raises Misuse or InvalidBoard if no version of the files has ever loaded with these options."""
        with self._lock:
            if known := self.known(options):
                return known
            earlier = self._editions.get(options)
            try:
                edition = self._read(self._file, options, self.stamp)
                self._good_file = self._file
            except InvalidBoard as invalid:
                good = earlier or self._read(self._good_file, options, "")
                edition = good._replace(checked=self.stamp, problems=invalid.findings)
            except Misuse:
                self._editions.pop(options, None)
                raise
            self._pictures |= {group.image.path for group in edition.board.groups if group.image}
            self._seen = self._states(self._pictures) | self._seen
            if not earlier and len(self._editions) >= _MOST_EDITIONS:
                del self._editions[next(iter(self._editions))]
            self._editions[options] = edition
            return edition

    def _read(self, file: BoardFile, options: Options, stamp: str) -> Edition:
        return Edition(file.board(options), file.draft.descriptions(), stamp, self.stamp, [])

    def _states(self, paths: Iterable[Path]) -> dict[Path, object]:
        """The board's folder is among them, since a missing parent or picture may turn up there."""
        return {path: _state(path) for path in (self.path.parent, *paths)}

    def _stamp(self) -> str:
        return hashlib.sha256(repr(self._seen).encode(errors="replace")).hexdigest()[:16]


def _state(path: Path) -> object:
    try:
        if path.is_dir():
            return sorted(name for name in os.listdir(path) if not name.startswith(".") and not name.endswith("~"))
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
