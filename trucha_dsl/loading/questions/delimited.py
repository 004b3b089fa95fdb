"""CSV and tab-separated text. Python's `csv` does not tell where a cell stands, and unquotes half a cell."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from trucha_dsl.diagnostics import InvalidBoard, Source, Span
from trucha_dsl.loading.questions.headers import is_header
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model import limits

_SEPARATORS = "\t;|,"  # of two that fit as well, the one less likely to be part of a sentence comes first
_DECLARED = re.compile(r'\s*"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)
_SAMPLE = 60
_LONGEST_ROW = 1 << 14  # a spreadsheet has no more columns


def read_delimited(source: Source) -> Sheet:
    """Cells pasted from a spreadsheet are such a text too."""
    text = source.text
    declared = _DECLARED.match(text)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _fit(text, each))
    sheet = Sheet(source)
    for row, cells in _rows(text, separator, declared.end() if declared else 0):
        sheet.bounds[row] = [cell.span("cell") for cell in cells]
        sheet.add(row, [_unquoted(cell) for cell in cells])
        if row not in sheet.rows:
            del sheet.bounds[row]
        if len(cells) > _LONGEST_ROW:
            raise InvalidBoard.at(Span(source, *cells[0].span()), "limit.columns", limit=limits.SHEET_COLUMNS)
    return sheet


def _rows(text: str, separator: str, start: int = 0) -> Iterator[tuple[int, list[re.Match[str]]]]:
    """Quotes count only around a whole cell, so `"Platero y yo" es de…` keeps its own."""
    mark = re.escape(separator)
    empty_rows = re.compile(rf"(?:[ {mark}]*+\n)*+")
    cell = re.compile(rf'(?P<cell> *+=?"(?P<quoted>(?:[^"]|"")*+)" *|[^{mark}\n]*)(?P<end>{mark}|\n|\Z)')
    row = 0
    while start < len(text):
        skipped = empty_rows.match(text, start)[0]  # type: ignore[index]
        row += skipped.count("\n")
        cells = []
        for match in islice(cell.finditer(text, start + len(skipped)), _LONGEST_ROW + 1):
            cells.append(match)
            if match["end"] != separator:
                break
        yield row, cells
        row, start = row + 1, cells[-1].end()


def _unquoted(cell: re.Match[str]) -> str:
    return cell["cell"] if cell["quoted"] is None else cell["quoted"].replace('""', '"')


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """Whether it gives a header, and how many of the first rows it cuts alike and between quotes."""
    rows = [cells for _, cells in islice(_rows(text, separator), _SAMPLE)]
    if any(is_header([_unquoted(cell) for cell in cells[: limits.SHEET_COLUMNS]]) for cells in rows):
        return True, 0
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    # A tab is never part of a sentence, so rows of different lengths do not speak against it.
    alike = widths.total() if separator == "\t" else max(widths.values(), default=0)
    return False, alike - sum(any(_is_cut_in_quotes(cell) for cell in cells) for cells in rows)


def _is_cut_in_quotes(cell: re.Match[str]) -> bool:
    return cell["quoted"] is None and cell["cell"].startswith('"') and cell["cell"].count('"') % 2 == 1
