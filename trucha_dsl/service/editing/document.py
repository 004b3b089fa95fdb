"""One state of one file in an editor. Make another when any text changes."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from trucha_dsl.diagnostics import InvalidBoard, Source
from trucha_dsl.loading.board_file import BoardFile, Resolution
from trucha_dsl.loading.dialects.dialect import dialect
from trucha_dsl.loading.files import read_source
from trucha_dsl.loading.workspace import Workspace
from trucha_dsl.service.editing.spelling import Spelling


class Document:
    def __init__(self, path: Path, workspace: Workspace) -> None:
        self.path, self.workspace = path, workspace

    @cached_property
    def file(self) -> BoardFile:
        return BoardFile(self.path, self.workspace)

    @cached_property
    def resolution(self) -> Resolution:
        return self.file.resolution()

    @cached_property
    def source(self) -> Source:
        return self.file.draft.tree.span.source

    @cached_property
    def text(self) -> str:
        """With plain line ends, and no byte order mark. Empty if the file is not text."""
        try:
            return self.source.saved or read_source(self.path, self.workspace).saved
        except InvalidBoard:
            return ""

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(dialect(self.source.dialect), dialect(self.source.accepts), self.resolution.names)

    def with_text(self, text: str) -> Document:
        """As it would be with another text. The workspace is left as it is."""
        workspace = self.workspace.copy()
        workspace.put(self.path, text)
        return Document(self.path, workspace)
