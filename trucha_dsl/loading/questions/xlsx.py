"""Excel's workbooks. Only this module imports openpyxl, and only an .xlsx file imports this module."""

import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path

from trucha_dsl.diagnostics import InvalidBoard, Source, Span
from trucha_dsl.loading.questions.cell_formats import shown
from trucha_dsl.loading.questions.conventions import Conventions
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model import limits


def xlsx_sheets(source: Source, data: bytes, words: Conventions) -> Iterator[Sheet]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and features that are not read
        with redirect_stdout(None):  # it prints of a damaged style, which would spoil our JSON
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        cells_left = limits.SHEET_CELLS
        for page in book.worksheets:
            sheet = Sheet(source, page.title, pasted=_pasted_rows(page), hidden=page.sheet_state != "visible")
            page.reset_dimensions()  # some programs write them wrongly
            for row, cells in enumerate(page.iter_rows()):
                cells_left -= len(cells) + 1
                if cells_left < 0:
                    raise InvalidBoard.at(Span(source), "limit.cells", limit=limits.SHEET_CELLS)
                if cells:
                    sheet.add(row, ["" if cell.value is None else _text(cell, words) for cell in cells])
            yield sheet


def _text(cell: Any, words: Conventions) -> str:
    return shown(cell.value, "" if isinstance(cell.value, str) else cell.number_format or "General", words)


def _pasted_rows(page: Any) -> set[int]:
    """A workbook that is opened only for reading does not load its pictures."""
    archive, relations = page.parent._archive, get_rels_path(page._worksheet_path)
    if relations not in archive.namelist():
        return set()
    drawings = {each.target for each in get_dependents(archive, relations) if each.Type.endswith("/drawing")}
    anchors = (anchor for drawing in drawings for anchor in ElementTree.fromstring(archive.read(drawing)))
    return {int(anchor.findtext("{*}from/{*}row", "0")) for anchor in anchors if anchor.find("{*}pic") is not None}
