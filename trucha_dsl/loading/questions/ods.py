"""LibreOffice's spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, iterparse

from trucha_dsl.diagnostics import InvalidBoard, Source
from trucha_dsl.loading.questions.sheet import Sheet, tidy
from trucha_dsl.model import limits

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def ods_sheets(source: Source, content: bytes) -> Iterator[Sheet]:
    sheet, row = Sheet(source), 0
    hiding_styles = set()
    for event, element in iterparse(BytesIO(content), ("start", "end")):
        if element.tag == f"{_STYLE}style" and element.find(f"*[@{_TABLE}display='false']") is not None:
            hiding_styles.add(element.get(f"{_STYLE}name", ""))
        elif element.tag == f"{_TABLE}table" and event == "start":
            sheet, row = Sheet(source, element.get(f"{_TABLE}name", "")), 0
            sheet.hidden = element.get(f"{_TABLE}style-name") in hiding_styles
        elif element.tag == f"{_TABLE}table":
            yield sheet
        elif element.tag == f"{_TABLE}table-row" and event == "end":
            cells, repeats = _cells(element, sheet, row), _repeats(element, "rows")
            # An empty row is repeated a million times to fill the sheet. One with text soon meets the limit.
            for copy in range(repeats if cells else 0):
                sheet.add(row + copy, cells)
            if element.find(".//{*}image") is not None:
                sheet.pasted.add(row)
            row += repeats
            element.clear()


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", "1")))


def _cells(element: Element, sheet: Sheet, row: int) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in element:
        paragraphs = [_text(paragraph) for paragraph in cell.findall(f"{_TEXT}p")]
        text = tidy("\n".join(paragraphs) if paragraphs else cell.get(f"{_OFFICE}value", ""))
        end = column + _repeats(cell, "columns")
        if text and end > limits.SHEET_COLUMNS:
            raise InvalidBoard.at(sheet.span(row, min(column, 1 << 14)), "limit.columns", limit=limits.SHEET_COLUMNS)
        if text:
            cells += [""] * (column - len(cells)) + [text] * (end - column)
        column = end
    return cells


def _text(element: Element) -> str:
    inner = (_BLANKS.get(child.tag, "") + _text(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
