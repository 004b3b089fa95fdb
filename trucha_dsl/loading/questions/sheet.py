"""Rows of text, wherever they came from, in which every cell has a place."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from trucha_dsl.diagnostics import Cell, InvalidBoard, Source, Span
from trucha_dsl.model import limits

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff\ufffe\uffff]")


@dataclass
class Sheet:
    """Rows and columns count from 0."""

    source: Source
    title: str = ""
    rows: dict[int, list[str]] = field(default_factory=dict)  # only those with text
    pasted: set[int] = field(default_factory=set)  # the rows that a picture lies on
    hidden: bool = False
    bounds: dict[int, list[tuple[int, int]]] = field(default_factory=dict)  # of each cell, if the source is text

    @staticmethod
    def of(rows: Iterable[Sequence[str]], name: str = "") -> "Sheet":
        sheet = Sheet(Source(name))
        for row, cells in enumerate(rows):
            sheet.add(row, cells)
        return sheet

    def add(self, row: int, cells: Sequence[str]) -> None:
        texts = [tidy(cell) if cell else "" for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        if not texts:
            return
        self.rows[row] = texts
        if len(self.rows) > limits.SHEET_ROWS:
            raise InvalidBoard.at(self.span(row, 0), "limit.questions", limit=limits.QUESTIONS)
        if len(texts) > limits.SHEET_COLUMNS:
            raise InvalidBoard.at(self.span(row, len(texts) - 1), "limit.columns", limit=limits.SHEET_COLUMNS)
        longest = max(texts, key=len)
        if len(longest) > limits.CELL_LENGTH:
            raise InvalidBoard.at(self.span(row, texts.index(longest)), "limit.cell", limit=limits.CELL_LENGTH)

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column] if column is not None and column < len(cells) else ""

    @property
    def table(self) -> dict[int, list[str]]:
        """The rows with more than one cell of text, and so not titles."""
        return {row: cells for row, cells in self.rows.items() if sum(map(bool, cells)) > 1}

    def span(self, row: int, column: int) -> Span:
        bounds = self.bounds.get(row, [(0, 0)])
        start, end = bounds[column] if column < len(bounds) else (bounds[-1][1], bounds[-1][1])
        file = self.source
        cell = Cell(file.name, file.text, sheet=self.title, row=row + 1, column=column + 1, file=file)
        return Span(cell, start, end)


def tidy(text: str) -> str:
    """As it is seen: its lines kept, without spare blanks or invisible characters."""
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()
